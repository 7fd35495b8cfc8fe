"""The shuffle, the commitment and the receipts are what docs/record.md says they are."""

import hmac
import io
import json
import re
import struct
from collections import Counter
from itertools import permutations
from pathlib import Path
from random import Random
from typing import get_args

import attrs
import forgery
import pytest
from nodejs import node
from vectors import RECEIPT, RECORD, SHUFFLES, VALUES

from cardgolf.engine import Plugins, standard_pack
from cardgolf.engine.games import EVENTS, Host, audit, read_records
from cardgolf.engine.table import shuffle
from cardgolf.engine.table.effects import Effect
from cardgolf.engine.table.values import Part
from cardgolf.engine.table.zones import Zone
from cardgolf.eventstore import canonical, parse

SEED = VALUES["seed"]


def audited(text, receipt):
    (report,) = audit(read_records(io.BytesIO(text.encode()), "record"), Plugins(), [receipt])
    return report


def test_the_seed_gives_the_documented_values():
    key = shuffle.derive(SEED, "shuffle")
    words = struct.unpack(">16H", hmac.digest(key, b"1:0:0", "sha256"))
    assert shuffle.commitment(SEED) == VALUES["commitment"]
    assert key.hex() == VALUES["key with no entropy"]
    assert " ".join(map(str, words[:4])) == VALUES["first words of 1:0:0 under that key"]
    assert shuffle.seed_from("golf") == VALUES["seed for --seed golf"]
    assert canonical(parse(VALUES["some JSON"])) == VALUES["its JCS"]


@pytest.mark.parametrize(("entropy", "round", "number", "stack", "result"), SHUFFLES)
def test_a_shuffle_is_the_documented_one_however_the_cards_lay(
    entropy, round, number, stack, result
):
    shuffler = shuffle.Shuffler(SEED, entropy, stack)
    assert shuffler.shuffled(result, round, number) == result
    assert shuffler.shuffled(result[::-1], round, number) == result


def test_the_documented_record_audits_against_its_receipt_but_for_its_toy_rules():
    report = audited(RECORD, RECEIPT)
    assert report.fault is None
    assert "every shuffle against the seed" in report.verified
    assert "the receipt, up to version 3" in report.verified
    assert report.unverified == ("the moves and scores: no plugin for low is loaded",)


def test_the_page_names_every_event_effect_and_field():
    page = (Path(__file__).parents[3] / "docs/record.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| `(\w+)` \|(.*)", page, re.MULTILINE))

    def unnamed(cls, text):
        fields = attrs.fields_dict(cls) if attrs.has(cls) else cls.__annotations__
        return set(fields) - set(re.findall(r"`(\w+)\??`", text))

    for effect in get_args(Effect):
        assert unnamed(effect, rows[effect.__name__.lower()]) == {"kind"}
    for name, event in EVENTS.items():
        assert unnamed(event, page if name == "started" else rows[name]) <= {"time", "effects"}
    assert not unnamed(Zone, rows["zones"]) | unnamed(Part, rows["scored"])


def test_a_pile_too_large_for_the_shuffle_is_refused():
    with pytest.raises(ValueError, match="65,536"):
        shuffle.Shuffler(SEED).shuffled(["AS"] * 65537, 1, 0)


def ours(cards, trial):
    return shuffle.Shuffler(shuffle.seed_from(str(trial))).shuffled(cards, 1, 0)


def picking_from_the_whole_pile(cards, trial):
    rng, pile = Random(trial), list(cards)
    for index in range(len(pile)):
        pick = rng.randrange(len(pile))
        pile[index], pile[pick] = pile[pick], pile[index]
    return pile


def keeping_the_modulo_bias_of_six_bits(cards, trial):
    rng, pile = Random(trial), list(cards)
    for last in range(len(pile) - 1, 0, -1):
        pick = rng.getrandbits(6) % (last + 1)
        pile[last], pile[pick] = pile[pick], pile[last]
    return pile


def fits(chi_square, freedom):
    """Within the central 99.98% of the distribution, by Wilson and Hilferty's approximation."""
    variance = 2 / (9 * freedom)
    return abs((chi_square / freedom) ** (1 / 3) - 1 + variance) < 3.72 * variance**0.5


def orders_are_uniform(shuffler, trials=12_000):
    orders = list(permutations("abcde"))
    seen = Counter(tuple(shuffler("abcde", trial)) for trial in range(trials))
    expected = trials / len(orders)
    return fits(sum((seen[order] - expected) ** 2 for order in orders) / expected, len(orders) - 1)


def places_are_uniform(shuffler, trials=5_200):
    pack = standard_pack()
    seen = Counter(pair for trial in range(trials) for pair in enumerate(shuffler(pack, trial)))
    expected = trials / 52
    total = sum((seen[place, card] - expected) ** 2 for place in range(52) for card in pack)
    # Each trial fills every row and column once, which inflates the sum by 52/51.
    return fits(total / expected * 51 / 52, 51 * 51)


def test_every_order_of_five_cards_is_as_likely():
    assert orders_are_uniform(ours)
    assert not orders_are_uniform(picking_from_the_whole_pile)


def test_every_card_of_a_pack_is_as_likely_in_every_place():
    assert places_are_uniform(ours)
    assert not places_are_uniform(picking_from_the_whole_pile)
    assert not places_are_uniform(keeping_the_modulo_bias_of_six_bits)


@pytest.mark.parametrize("variant", ["scat", "schwimmen"])
def test_a_record_that_javascript_has_saved_again_audits_clean(tmp_path, variant):
    rng = Random(1)
    with Host(tmp_path / "games.db") as host:
        names = ["Олена", "李雷", "ليلى", "Zoe\u0308 🂡", 'A "B" \\ C', None]
        game = forgery.start(host, variant, names, rng)
        game = host.join(game.id, "Ἀθηνᾶ", "\u2028\x7f\x1f𝄞")
        *_, (_, game) = forgery.play(host, game, rng)
        events, receipt = forgery.events_of(host, game), host.view(game, 0).receipt
    assert variant != "scat" or events[0]["data"]["options"]["triple"] == 30.5
    lines = [json.dumps(event) for event in events]
    saved = node("answer(given.map((line) => JSON.stringify(JSON.parse(line))))", lines)
    assert saved != lines
    assert audited("\n".join(saved), receipt).status == "verified"
