"""`check` passes a sound game, and names what is wrong with each broken one."""

import itertools
from random import Random

import pytest
import toys
from toys import finished, toy_plugins

from cardgolf.engine import HAND, STOCK, Offer, Part, Tap, say
from cardgolf.engine.games import Host, audit, export
from cardgolf.engine.testing import check

CLOCK = itertools.count()


def also(more):
    """The toy's `play`, and then something that it should not do."""

    def play(table, move):
        mover = table.turn
        toys.play(table, move)
        more(table, move, mover)

    return play


def deal_noting_the_stock(table):
    toys.deal(table)
    table.notes["next"] = table.top(STOCK)


def moves_that_note(table):
    table.notes["asked"] = True
    return toys.moves(table)


def score_that_deals(table):
    table.deal(STOCK, HAND[0], min(1, table.count(STOCK)))
    return [0] * table.players


def bury(table, move):
    if move == "draw":
        return toys.play(table, move)
    table.move(HAND[table.turn], STOCK, move.split()[1], slot=1)
    return table.end_turn()


def bury_spelled(table, move):
    """The engine cannot tell that `#5` names a card."""
    bury(table, move.replace("#", ""))


def bury_and(more):
    def play(table, move):
        bury(table, move)
        more(table, move.split()[-1])

    return play


def grab(table, move):
    """Both seats reach for the stock at once, so it matters who is first."""
    table.draw(HAND[table.mover])
    if not grabbing(table):
        table.end_round()


def grabbing(table):
    return [seat for seat in table.seats if table.count(HAND[seat]) < 3]


def deal_with_the_stock_sorted(table):
    toys.deal(table)
    for card in sorted(table.cards(STOCK)):
        table.move(STOCK, STOCK, card)


def play_relying_on_that(table, move):
    assert table.history[1:] or table.cards(STOCK) == sorted(table.cards(STOCK))
    toys.play(table, move)


BROKEN = {
    "not deterministic": {"play": also(lambda t, *_: t.notes.update(time=next(CLOCK)))},
    "same seed gives another deal": {"deal": lambda t: t.deal(STOCK, HAND[0], next(CLOCK) % 2)},
    "cards are not conserved": {"deal": lambda t: (toys.deal(t), t.knowledge.zones[STOCK].pop(0))},
    "does not end": {"play": lambda: None},
    "listed move 'jump' does not work": {"moves": lambda table: [*toys.moves(table), "jump"]},
    "printed and parsed": {"moves": lambda table: ["draw", "Draw"]},
    "`possible_moves` does not list": {"possible_moves": lambda: ["draw"]},
    "`moves` must only look": {"moves": moves_that_note},
    "`score` must only look": {"score": score_that_deals},
    "replay differs from the live game in its first": {
        "play": also(lambda t, *_: setattr(t, "first", 1))
    },
    "cannot be played out": {"deal": deal_with_the_stock_sorted, "play": play_relying_on_that},
    "leaks: seat 0's moves": {
        "moves": lambda t: toys.moves(t) if t.history else [f"peek {t.top(STOCK)}"],
        "play": lambda t, move: move.startswith("peek") or toys.play(t, move),
    },
    "leaks: seat 0's prompt": {"prompt": lambda t: say("Next: {cards}", cards=t.cards(STOCK)[-1:])},
    "'s status": {"status": lambda table: " ".join(table.cards(HAND[1]))},
    "public state: after the deal, the notes": {"deal": deal_noting_the_stock},
    "the notes and counters, {'best'": {
        "play": also(lambda t, _, mover: t.notes.update(best=max(t.cards(HAND[mover]))))
    },
    "its text would tell": {
        "moves": lambda table: [move.replace(" ", " #") for move in toys.moves(table)],
        "play": bury_spelled,
    },
    "its narration would tell": {"play": bury_and(lambda t, card: t.tell(f"Away with {card}!"))},
    "but its narration": {
        "play": bury_and(lambda t, card: t.tell(say("Away: {card}", card=card), face_up=True))
    },
    "its notes or awards would tell": {"play": bury_and(lambda t, card: t.notes.update(last=card))},
    "after 'draw', the narration": {"play": also(lambda t, *_: t.tell(str(t.cards(STOCK)[-1:])))},
    "'s refusals": {"why_not": lambda table: f"The stock has a {table.cards(STOCK)[-1:]} on top."},
    "'s offers": {"offer": lambda table, move: Offer(f"{move}, before {table.cards(STOCK)[-1:]}")},
    "order of simultaneous moves matters": {
        "waiting": grabbing,
        "play": grab,
        "moves": lambda: ["draw"],
    },
    "must give a list, not a set": {"moves": lambda table: set(toys.moves(table))},
    "`appraise` must give": {"appraise": lambda: {"draw": 0}},
    "which has no such card": {"offer": lambda move: Offer(move, [Tap(HAND[0], 9)])},
}


def test_a_game_with_faces_of_its_own_passes_plays_and_audits():
    plugins = toy_plugins()
    assert check("toy", plugins, games=2) >= 8
    host = Host(":memory:", plugins)
    game = host.play_bots(host.start("toy", ["bot:medium", "bot:random"]).id)
    view = host.view(game, 0)
    assert view.totals[view.winners[0]] == max(view.totals)
    assert [r.status for r in audit([(game.id, host.store.read(game.id))], plugins)] == ["verified"]


@pytest.mark.parametrize("message", BROKEN)
def test_a_broken_game_fails_with_the_cause_the_seed_and_the_moves(message):
    hooks = {name: _named(name, hook) for name, hook in BROKEN[message].items()}
    with pytest.raises(AssertionError) as failed:
        check("toy", toy_plugins(**hooks))
    cause, seed, moves = str(failed.value).splitlines()
    assert message in cause
    assert "cardgolf play toy --seed check-" in seed
    assert moves.startswith("Moves: ")


def _named(name, hook):
    """pluggy goes by an argument's name, and the lambdas above shorten `table` to `t`."""
    if hook.__code__.co_varnames[:1] != ("t",):
        return hook
    return (lambda table, move: hook(table, move)) if name == "play" else lambda table: hook(table)


def test_a_rules_change_that_breaks_a_recorded_game_needs_a_new_version(tmp_path):
    host = Host(":memory:", toy_plugins())
    game = finished(host, host.start("toy", ["A", "B"]), Random(0))
    (record := tmp_path / "toy.jsonl").write_text("".join(export(host.store.read(game.id))))
    changed = {"worth": lambda cards: [Part((1,), 99)]}
    with pytest.raises(AssertionError, match=r"no longer audits.*raise the variant's `version`"):
        check("toy", toy_plugins(**changed), records=[record])
    assert check("toy", toy_plugins({"version": 2}, **changed), records=[record])


def test_a_card_may_go_face_down_from_a_hand():
    assert check("toy", toy_plugins(play=bury))


def test_a_pick_from_a_hand_that_all_know_to_be_twins_is_no_leak():
    def deal(table):
        for seat in table.seats:
            for _ in range(3):
                table.move(STOCK, HAND[seat], "5", face_up=True)
            table.hide(HAND[seat])

    assert check("toy", toy_plugins(deal=deal, play=bury, pack=lambda: [*"01234", *"5" * 9]))
