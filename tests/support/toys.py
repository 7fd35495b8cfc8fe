"""Throwaway games for testing the engine, and random play for any game."""

from types import SimpleNamespace

from attrs import evolve, frozen

from cardgolf import engine
from cardgolf.engine import DISCARD, HAND, STOCK, Part, Plugins, Variant, hookimpl
from cardgolf.engine.testing.probes import any_move

CLASSICS = (
    *("hearts", "spades", "euchre", "cribbage", "president"),
    *("crazy-eights", "go-fish", "scopa", "holdem", "klondike"),
)
GAMES = (
    "golf4",
    "golf6",
    "scat",
    "golf9",
    "cambio",
    "schwimmen",
    "golf8",
    *CLASSICS,
)


@frozen
class Options(engine.Options):
    rounds: int = engine.option(2, "Rounds")
    turn_limit: int = engine.option(12, "Turns", 1, 99)


TOY = Variant(
    name="toy",
    title="Toy",
    rules="Draw a number and throw one away; the highest hand wins.",
    players=range(2, 4),
    zones=[engine.pile(STOCK), engine.pile(DISCARD, "all"), engine.hand()],
    options=Options,
    goal="high",
)


def deal(table):
    for seat in table.seats:
        table.deal(STOCK, HAND[seat], 2)


def moves(table):
    held = table.cards(HAND[table.turn])
    return [f"discard {card}" for card in dict.fromkeys(held)] if len(held) > 2 else ["draw"]


def play(table, move):
    if move == "draw":
        table.draw(HAND[table.turn])
    else:
        table.move(HAND[table.turn], DISCARD, move.split()[1])
        table.end_turn()


def toy(about=None, **changes):
    """A plugin with a pack of its own faces. A hook given as None is left out."""
    hooks = {
        "variant": lambda: evolve(TOY, **(about or {})),
        "pack": lambda: [str(number) for number in range(-2, 6)] * 2,
        "deal": deal,
        "moves": moves,
        "play": play,
        "worth": lambda cards: [Part((n,), int(card)) for n, card in enumerate(cards, 1)],
    } | changes
    marked = {name: hookimpl(hook) for name, hook in hooks.items() if hook}
    return SimpleNamespace(__name__="toy", **marked)


def cheat():
    """Lay one to three cards as the rank that is due, and the others may doubt it."""
    laid = engine.each_seat("laid")
    choice = engine.kit.Choice("lay", laid, 3, least=1)

    def play(table, move):
        notes = table.notes
        if move == "doubt":
            claim = table.cards(DISCARD)[-notes["claimed"] :]
            table.show(DISCARD, claim)
            lied = any(card[0] != "A23456"[(notes["due"] - 1) % 6] for card in claim)
            table.deal(DISCARD, HAND[notes["by"] if lied else table.mover], table.count(DISCARD))
        elif move != "decline":
            if cards := choice.play(table, move):
                table.deal(laid[table.mover], DISCARD, len(cards))
                notes.update(claimed=len(cards), by=table.mover, due=notes.get("due", 0) + 1)
                table.hold_open()
            return
        if not table.count(HAND[notes["by"]]):
            table.award(notes["by"], 1, "Out")
            table.end_round()
        table.end_turn()

    zones = [engine.pile(STOCK), engine.pile(DISCARD), engine.hand(), engine.hand(laid)]
    return toy(
        {"name": "cheat", "zones": zones, "players": range(3, 4)},
        pack=lambda: [rank + suit for rank in "A23456" for suit in "SH"],
        deal=lambda table: engine.kit.deal_hands(table),
        moves=lambda table: choice.moves(table),
        play=play,
        offer=lambda table, move: choice.offer(table, move),
        interruptions=lambda table: ["doubt"] * table.held_open,
        worth=None,
    )


def toy_plugins(about=None, **changes):
    return Plugins(toy(about, **changes))


def play_randomly(host, game, rng, limit=None):
    """Yield the game after each random move."""
    while game.turn is not None and limit != 0:
        game = host.move(game.id, *any_move(game.match(host.plugins), rng))
        limit = limit and limit - 1
        yield game


def finished(host, game, rng):
    return [game, *play_randomly(host, game, rng)][-1]


def random_setup(plugins, rng):
    """Any game, with any number of players that it allows and some options changed."""
    while True:
        variant = plugins.variant(rng.choice(GAMES))
        options = {}
        for info in variant.option_infos():
            if info.name in ("rounds", "lives", "target"):
                options[info.name] = rng.randint(1, 2)
            elif info.choices:
                options[info.name] = rng.choice(info.choices)
            elif rng.random() < 0.3:
                low, high = int(info.low or 0), int(info.high or 0)
                flag = info.type == "bool"
                options[info.name] = not info.default if flag else rng.randint(low, min(high, 12))
        players = rng.choice(variant.players)
        try:
            plugins.rules(variant.name, players, options)
        except engine.Refusal:
            continue
        return variant.name, [f"P{seat}" for seat in range(players)], options


def nearest(plugins, variant, players):
    """The number of players that a game takes which is nearest to `players`."""
    return min(plugins.variant(variant).players, key=lambda count: abs(count - players))


def brief(plugins, variant):
    """Options for as short a game as will finish a round."""
    infos = plugins.variant(variant).option_infos()
    return {it.name: it.low for it in infos if it.name in ("rounds", "lives", "target", "hands")}
