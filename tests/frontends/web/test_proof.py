"""The browser's proof, run under Node against real games. Browser tests cover its screen."""

import hashlib
import hmac
import json
import shutil
from copy import deepcopy
from pathlib import Path
from random import Random

import forgery
import pytest
import rfc8785
from forgery import changed, rehashed, text_of
from nodejs import node
from vectors import RECEIPT, RECORD, SHUFFLES, VALUES

from cardgolf import frontends
from cardgolf.engine.games import Host, to_json
from cardgolf.engine.table import shuffle

TOPICS = ["record", "commitment", "entropy", "shuffles", "receipts", "cards", "moves"]

# A case is a game's id, what its browser did and saw, a kind of storage, and records to check.
BROWSER = """
    import { check } from "./check.js";
    import { SeenLog } from "./seen-log.js";

    const t = (text, values = {}) =>
        text.split("|").at(values.count === 1 ? 0 : -1).replace(/{(\\w+)}/g, (_, k) => values[k]);
    const refuse = async () => { throw new Error("refused"); };
    function storageThat(kind) {
        const held = [];
        const load = async () => [...held], append = async (_, lines) => held.push(...lines);
        const works = { held, load, append };
        const forbidden = { load: refuse, append: refuse };
        return { works, full: { load, append: refuse }, forbidden }[kind];
    }
    async function visit({ game, steps, storage, records, kept: pasted }) {
        const kept = storageThat(storage);
        let log = new SeenLog(game, kept);
        for (const [step, ...rest] of steps) {
            if (step === "reload" || step === "damage") await log.read();
            if (step === "reload") log = new SeenLog(game, kept);
            else if (step === "damage") kept.held.splice(0, Infinity, "{oops", "null");
            else if (step === "entropy") {
                const [commitment, entropy] = rest;
                crypto.getRandomValues = () => Buffer.from(entropy, "hex");
                log.entropy(commitment);
            } else log[step](...rest);
        }
        const seen = await log.read(), { stored, receipt } = seen;
        const evidence = { ...seen, kept: pasted };
        return records.map((r) => ({ ...check(r, evidence, t), stored, last: receipt }));
    }
"""


@pytest.fixture(scope="module")
def js(tmp_path_factory):
    folder = tmp_path_factory.mktemp("proof") / "proof"
    shutil.copytree(Path(frontends.__file__).with_name("web") / "page/proof", folder)
    (folder / "package.json").write_text('{"type": "module"}')
    return lambda script, given=None: node(script, given, folder)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with Host(tmp_path_factory.mktemp("proof") / "games.db") as host:
        yield host


class Visit:
    """A game that a browser joins and plays to the end. `joins` are in order; True is its own."""

    def __init__(self, host, variant, joins=(True,), patience=0, look_first=True, **more):
        rng = Random(variant)
        others = [None] * len(joins) or ["Bob"]
        game = forgery.start(host, variant, ["Zoë", *others], rng, **more)
        self.steps, seat = [], 0
        for ours in joins:
            entropy = rng.randbytes(32).hex()
            if ours:
                self.steps += [["saw", to_json(host.view(game, None))]] * look_first
                self.steps.append(["entropy", game.commitment, entropy])
            game = host.join(game.id, "Тарас", entropy)
            seat = game.last_seat if ours else seat
        self.steps.append(["saw", view := to_json(host.view(game, seat))])
        for move, later in forgery.play(host, game, rng, patience):
            if view["turn"] == seat:
                self.steps.append(["played", {"version": view["version"], "seat": seat}, move])
            self.steps.append(["saw", view := to_json(host.view(later, seat))])
        self.id, self.events = game.id, forgery.events_of(host, game)

    def case(self, *records, steps=None, storage="works"):
        records = [r if isinstance(r, str) else text_of(r) for r in records or [self.events]]
        steps = self.steps if steps is None else steps
        return {"game": self.id, "steps": steps, "storage": storage, "records": records}


@pytest.fixture(scope="module")
def visits(host):
    return {name: Visit(host, name, patience=100 * (name == "golf4")) for name in forgery.OPTIONS}


@pytest.fixture(scope="module")
def visit(host):
    return Visit(host, "golf4")


@pytest.fixture(scope="module")
def prove(js):
    script = BROWSER + "answer((await Promise.all(given.map(visit))).flat());"
    return lambda *cases: js(script, cases)


def having(status, proof):
    found = proof["findings"][:-1]
    return {finding["topic"]: finding["text"] for finding in found if finding["status"] == status}


def views_in(steps):
    return [step[1] for step in steps if step[0] == "saw"]


def test_a_field_that_cannot_be_used_fails_the_record_at_its_event(visit, prove):
    versions, records = zip(*forgery.bad_fields(visit.events), strict=True)
    assert [having("failed", proof) for proof in prove(visit.case(*records))] == [
        {"record": f"The record is damaged or altered at event {version}."} for version in versions
    ]


def test_sha256_and_hmac_are_right_at_every_length_around_a_block(js):
    texts = [Random(size).randbytes(size) for size in [*range(140), 5000]]
    script = """
        import { fromHex, hmac, sha256, toHex } from "./sha256.js";
        answer(given.map(fromHex).map((b) => [toHex(sha256(b)), toHex(hmac(b, b.slice(1)))]));
    """
    assert js(script, [text.hex() for text in texts]) == [
        [hashlib.sha256(text).hexdigest(), hmac.digest(text, text[1:], "sha256").hex()]
        for text in texts
    ]


def test_canonical_json_is_rfc_8785(js):
    texts = [
        VALUES["some JSON"],
        '{"10": 1, "9": [], "\\ufb33": {}, "😀": "\\u2028:\\"", "": 1e-6}',
    ]
    script = """
        import { canonical, parse } from "./canonical.js";
        answer(given.map((text) => canonical(parse(text))));
    """
    assert js(script, texts) == [VALUES["its JCS"], rfc8785.dumps(json.loads(texts[1])).decode()]


def test_the_shuffle_is_the_documented_one_for_faces_in_any_script(js):
    odd = shuffle.Shuffler(VALUES["seed"]).shuffled(["🂡", "\ufb33", "-2", "10", "9", "é"], 1, 0)
    cases = [*SHUFFLES, ([], 1, 0, [], odd)]
    script = """
        import { shuffled, shuffleKey } from "./shuffle.js";
        answer(given.cases.map(([entropy, round, number, stack, cards]) =>
            shuffled(shuffleKey(given.seed, entropy), cards, round, number, stack)));
    """
    assert js(script, {"seed": VALUES["seed"], "cases": cases}) == [case[-1] for case in cases]


def test_the_documented_record_holds_against_its_receipt(prove):
    view = {"version": 3, "over": True, "commitment": VALUES["commitment"], "receipt": RECEIPT}
    view |= {"zones": [], "results": [], "totals": [4, 1], "winners": [1]}
    view["last"] = json.loads(RECORD.splitlines()[-1])["data"]
    case = {"game": RECEIPT[:16], "steps": [["saw", view]], "storage": "works", "records": [RECORD]}
    (proof,) = prove(case | {"kept": RECEIPT})
    assert list(having("proved", proof)) == ["record", "shuffles", "kept"]
    assert not having("failed", proof)


def test_an_honest_game_of_every_variant_is_proved_but_for_its_rules(visits, prove):
    proofs = prove(*(visit.case() for visit in visits.values()))
    for visit, proof in zip(visits.values(), proofs, strict=True):
        assert (proof["status"], list(having("proved", proof))) == ("proved", TOPICS)
        assert proof["findings"][-1]["status"] == "unchecked"
        assert "audit" in proof["findings"][-1]["text"]
        assert proof["last"] == views_in(visit.steps)[-1]["receipt"]


def test_a_grid_may_keep_its_rows(visit, prove):
    (proof,) = prove(visit.case(forgery.with_rows(visit.events), steps=[]))
    assert list(having("proved", proof)) == ["record", "shuffles"]


def test_a_card_changed_in_the_record_fails_even_with_nothing_seen(visits, prove):
    cases, expected = [], []
    for visit in visits["golf4"], visits["schwimmen"]:
        for kind, version, forged in forgery.forged_cards(visit.events):
            cases.append(visit.case(forged, steps=[]))
            expected.append((kind, f"The cards at event {version} do not follow from the seed."))
    for (kind, text), proof in zip(expected, prove(*cases), strict=True):
        assert (proof["status"], having("failed", proof)) == ("failed", {"shuffles": text}), kind
    assert {"dealt", "shuffled", "moved", "exchanged", "shown", "scored"} <= dict(expected).keys()


def test_a_record_that_is_damaged_or_of_another_game_fails_where_it_breaks(visit, visits, prove):
    events, text = visit.events, text_of(visit.events)
    broken = [
        (5, changed(events, 5, time="2020-01-01T00:00:00Z")),
        (4, events[:3] + events[4:]),
        (len(events), text[:-20]),
        (2, text.replace('"seat": 1', '"seat": 0, "seat": 1', 1)),
        (3, rehashed(changed(events, 3, effects=None))),
        (1, rehashed(changed(events, 1, seed=7))),
        (1, visits["scat"].events),
        *((1, junk) for junk in ("", "null", "<html>", "[" * 100_000)),
    ]
    proofs = prove(visit.case(*(record for _, record in broken)))
    assert [having("failed", proof) for proof in proofs] == [
        {"record": f"The record is damaged or altered at event {version}."} for version, _ in broken
    ]


def test_no_field_of_any_shape_makes_the_check_throw_or_pass(visit, prove):
    records = [
        rehashed(changed(visit.events, version, **{key: junk}))
        for version in (1, 2, len(visit.events))
        for key, value in visit.events[version - 1]["data"].items()
        for junk in (None, [None], "x")
        if junk != value
    ]
    assert {proof["status"] for proof in prove(visit.case(*records))} == {"failed"}


def test_a_rewrite_with_its_hashes_recomputed_fails_the_receipts(visit, prove):
    rewritten = rehashed(changed(visit.events, 5, time="2020-01-01T00:00:00Z"))
    altered, cut = prove(visit.case(rewritten, visit.events[:-1]))
    assert having("failed", altered) == {
        "receipts": "The record is not the one that your receipt for event 5 vouches for."
    }
    assert {"record", "receipts"} <= having("failed", cut).keys()


def test_a_newer_format_is_not_vouched_for(visit, prove):
    (proof,) = prove(visit.case(rehashed(changed(visit.events, 1, format=99))))
    assert (proof["status"], having("proved", proof)) == ("unchecked", {})


def lie_about(cards):
    index = next(index for index, card in enumerate(cards) if card)
    cards[index] = next(card for card in ("7H", "8H", "9H", "TH", "JH") if card not in cards)


def zone_of(view, name):
    return next(zone["cards"] for zone in view["zones"] if zone["zone"] == name)


def lie_in_an_animation(views):
    effects = (effect for view in views[2:] for effect in view["last"]["effects"])
    lie_about(next(e["cards"] for e in effects if e["kind"] == "moved" and any(e["cards"])))


LIES = {
    "a card of a grid": ("golf4", "cards", lambda v: lie_about(zone_of(v[1], "grid/1"))),
    "a card of a hand": ("scat", "cards", lambda v: lie_about(zone_of(v[1], "hand/1"))),
    "the order of a grid": ("golf4", "cards", lambda v: zone_of(v[1], "grid/1").reverse()),
    "a card in motion": ("golf6", "cards", lie_in_an_animation),
    "a showdown": ("cambio", "cards", lambda v: lie_about(v[-1]["results"][0]["cards"][0])),
    "a closing table": (
        "golf4",
        "cards",
        lambda v: lie_about(zone_of(v[-1]["results"][0], "grid/0")),
    ),
    "a score": ("scat", "cards", lambda v: v[-1]["results"][0].update(scores=[9, 9])),
    "a total": ("scat", "cards", lambda v: v[-1].update(totals=[9, 9])),
    "the winner": ("scat", "cards", lambda v: v[-1].update(winners=[0, 1])),
    "a rival's move": ("golf4", "moves", lambda v: v[2]["last"].update(move="knock")),
    "the commitment": ("golf4", "commitment", lambda v: v[0].update(commitment="0" * 64)),
    "an early receipt": ("golf4", "receipts", lambda v: v[0].update(receipt=v[1]["receipt"])),
}


@pytest.mark.parametrize("lie", LIES)
def test_showing_what_is_not_recorded_fails(visits, prove, lie):
    variant, topic, tell = LIES[lie]
    steps = deepcopy(visits[variant].steps)
    tell(views_in(steps))
    (proof,) = prove(visits[variant].case(steps=steps))
    assert (proof["status"], list(having("failed", proof))) == ("failed", [topic])


def test_a_true_view_does_not_erase_a_false_one_of_the_same_version(visit, prove):
    false = deepcopy(views_in(visit.steps)[1])
    lie_about(zone_of(false, "grid/1"))
    (proof,) = prove(visit.case(steps=[*visit.steps[:2], ["saw", false], *visit.steps[2:]]))
    assert list(having("failed", proof)) == ["cards"]


@pytest.mark.parametrize(("step", "topic"), [("played", "moves"), ("entropy", "entropy")])
def test_recording_something_else_than_the_browser_sent_fails(visit, prove, step, topic):
    steps = [[*s[:2], "00"] if s[0] == step else s for s in visit.steps]
    (proof,) = prove(visit.case(steps=steps))
    assert list(having("failed", proof)) == [topic]


@pytest.mark.parametrize(
    ("joins", "look_first", "status"),
    [
        ((True,), False, "proved"),
        ((False, True), True, "proved"),
        ((False, True), False, "unchecked"),
        ((True, False), True, "unchecked"),
        ((False,), True, "unchecked"),
    ],
)
def test_nobody_chose_the_cards_only_if_all_other_entropy_was_tied_down_first(
    host, prove, joins, look_first, status
):
    (proof,) = prove(Visit(host, "golf4", joins, look_first=look_first).case())
    assert proof["status"] == status
    assert list(having("unchecked", proof)) == ["entropy"] * (status == "unchecked")


def test_a_stacked_game_is_not_called_fair_and_fails_if_the_browser_joined(host, visit, prove):
    top = visit.events[1]["data"]["effects"][0]["cards"][::-1]
    smuggled = rehashed(changed(visit.events, 1, stack=top))
    open_stack, hidden_stack = prove(
        Visit(host, "golf4", (), stack=["KS", "JK"]).case(),
        visit.case(smuggled, steps=[step for step in visit.steps if step[0] == "entropy"]),
    )
    assert "stacked" in having("unchecked", open_stack)["entropy"]
    assert not having("failed", open_stack)
    assert list(having("failed", hidden_stack)) == ["entropy"]


def test_what_was_first_seen_late_proves_only_what_it_can(visit, prove):
    late, after, left = prove(
        visit.case(steps=visit.steps[10:]),
        visit.case(steps=visit.steps[-1:]),
        visit.case(steps=visit.steps[:10]),
    )
    assert list(having("unchecked", late)) == ["commitment", "entropy"]
    assert list(having("proved", after)) == ["record", "shuffles"]
    assert list(having("unchecked", left)) == ["receipts"]


@pytest.mark.parametrize("storage", ["works", "forbidden", "full"])
def test_without_storage_the_proof_lasts_until_a_reload(visit, prove, storage):
    reloading = [*visit.steps[:10], ["reload"], *visit.steps[10:]]
    steady, reloaded = prove(
        visit.case(storage=storage), visit.case(steps=reloading, storage=storage)
    )
    assert (steady["status"], steady["stored"]) == ("proved", storage == "works")
    assert reloaded["status"] == ("proved" if storage == "works" else "unchecked")


def test_damaged_storage_is_not_blamed_on_the_server(visit, prove):
    (proof,) = prove(visit.case(steps=[*visit.steps, ["damage"], ["reload"]]))
    assert proof["status"] == "unchecked"


def test_two_tabs_keep_each_others_entries_and_a_reload_stores_nothing_twice(js):
    script = """
        const kept = storageThat("works"), view = { version: 1, seat: 0 };
        for (const move of ["draw", "knock", "draw"]) {
            const tab = new SeenLog("game", kept);
            tab.played(view, move);
            await tab.read();
        }
        const { entries } = await new SeenLog("game", kept).read();
        const fresh = [0, 1].map(() => new SeenLog("game", storageThat("works")).entropy(""));
        answer([entries.map((entry) => entry.move), kept.held.length, fresh]);
    """
    moves, lines, (one, other) = js(BROWSER + script)
    assert (moves, lines) == (["draw", "knock"], 2)
    assert one != other
    assert len(one) == 64
