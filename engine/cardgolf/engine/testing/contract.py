"""Seeded random games that hold a variant to the engine's contract."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import cycle, zip_longest
from pathlib import Path
from random import Random

from cardgolf.engine.games import Host, audit, log, read_records
from cardgolf.engine.language import read_catalogue
from cardgolf.engine.match import Match
from cardgolf.engine.plugins.loader import Plugins
from cardgolf.engine.refusals import Refusal
from cardgolf.engine.rules.options import GENERAL, UNBOUNDED
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.rules.variant import Variant
from cardgolf.engine.testing import probes
from cardgolf.engine.testing.probes import Breach

Setup = tuple[int, dict[str, object]]

_READ_ONLY = (
    *("moves", "score", "dealt_in", "winners", "waiting"),
    *("prompt", "status", "offer", "why_not"),
)
_PROBED, _STORED = 25, 400
"""In a thorough check: about how many positions of each game are probed, and most moves stored."""
_QUICK = 6
"""A quick check shares the work of this many such games among all its set-ups."""
_THOROUGH = 4  # games for each set-up
_SHOWN = 200  # moves in a failure, at most


def check(
    variant: str,
    plugins: Plugins | None = None,
    *,
    games: int = 1,
    records: Iterable[str | os.PathLike[str]] = (),
    thorough: bool = False,
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> int:
    """Play `games` random games at each player count and option, and audit `records`.

    Returns how many games were played. Raises an AssertionError that says what is wrong, with
    the seed and the moves that show it.
    """
    plugins = plugins or Plugins()
    if variant not in plugins.variants and variant in plugins.problems:
        raise AssertionError(plugins.problems[variant])
    name, played, decided = plugins.variant(variant).name, 0, False
    if ignored := plugins.unmarked(name):
        raise AssertionError(
            f"{name} fails the check: `{ignored[0]}` has a hook's name and no `@hookimpl`, so the"
            " game is played without it. Mark it, or give it another name."
        )
    _check_catalogues(plugins.variants[name])
    setups = [*_setups(plugins, plugins.variants[name])]
    effort = 1 if thorough else min(_QUICK / len(setups), 1)
    setups *= games * (_THOROUGH if thorough else 1)
    for players, options in setups:
        progress(played, len(setups))
        seed, moves = f"check-{played}", list[str]()
        try:
            match = _check_game(plugins, name, (players, options), seed, moves, effort)
        except (Breach, Refusal) as error:
            flags = "".join(f" --option {key}={value}" for key, value in options.items())
            seats = "".join(f" --seat P{seat}" for seat in range(players))
            listed = ", ".join(map(str, moves[:_SHOWN])) + ", ..." * (len(moves) > _SHOWN)
            advice = " Where several move, see that hooks use `table.mover`." * (
                isinstance(error, Breach)
                and players > 1
                and any(word in str(error) for word in ("leaks", "order"))
                and plugins.rules(name, players, options).hooks.several_movers
            )
            if "turn_limit" in options:
                advice += " The turn limit can end a round at any turn, and `showdown` then runs."
            raise AssertionError(
                f"{name} fails the check: {str(error).rstrip('.')}.{advice}\n"
                f"To see it: cardgolf play {name} --seed {seed}{seats}{flags}\n"
                f"Moves: {listed or 'none'}"
            ) from error.__cause__
        played += 1
        decided |= any(match.table.totals) or len(match.winners) < players
    if not decided:
        raise AssertionError(
            f"{name} fails the check: nobody ever scores or loses. Give it `worth` or `score`, or"
            " call `table.award` or `table.end_game`."
        )
    progress(played, len(setups))
    for path in map(Path, records):
        _check_records(plugins, path)
    return played


def _setups(plugins: Plugins, variant: Variant) -> Iterator[Setup]:
    """Each player count and preset, and each option at its bounds and beside its default."""
    infos = variant.option_infos()
    changes: list[dict[str, object]] = [{"preset": preset} for preset in variant.presets]
    together: dict[tuple[str, int], dict[str, object]] = {}
    for info in infos:
        values: Iterable[object] = info.choices or (True, False)
        if isinstance(info.default, int | float) and info.type != "bool":
            bounds = [bound for bound in (info.low, info.high) if bound is not None]
            lengthy = info.name in ("rounds", "lives", "turn_limit")
            modest = bounds[:1] if lengthy else [b for b in bounds if abs(b) != UNBOUNDED]
            values = dict.fromkeys([*modest, info.default + 1])
        each = [{info.name: value} for value in values if value != info.default]
        if info.group in ("", GENERAL) or info.type in ("bool", "choice"):
            changes += each
        else:  # a group's numbers change together, or twenty house rules would take sixty games
            for place, change in enumerate(each):
                together.setdefault((info.group, place), {}).update(change)
    changes += together.values()
    short: dict[str, object] = {i.name: 2 for i in infos if i.name in ("rounds", "lives")}

    def allowed(players: int, options: dict[str, object]) -> bool:
        try:
            plugins.rules(variant.name, players, options)
        except Refusal as refusal:
            return refusal.code != "bad_request"
        return True

    yield variant.players[0], {}
    for players in variant.players:
        fitting = (short | change for change in ({}, *changes) if allowed(players, short | change))
        yield players, next(fitting, {})
    for change, players in zip(changes, cycle(variant.players)):
        for count in players, variant.players[0]:
            if allowed(count, short | change):
                yield count, short | change
                break


def _check_game(
    plugins: Plugins, name: str, setup: Setup, seed: str, moves: list[str], effort: float
) -> Match:
    """Leaves in `moves` those that led to any failure."""
    (players, options), rng, probing = setup, Random(seed), Random(f"probes:{seed}")
    rules = plugins.rules(name, players, options)
    guarded = plugins.rules(name, players, options)
    hooks = guarded.hooks.by_name
    hooks |= {hook: probes.read_only(hook, hooks[hook]) for hook in _READ_ONLY if hook in hooks}
    match = Match(guarded, seed)
    with Host(":memory:", plugins) as host:
        names = [f"P{seat}" for seat in range(players)]
        game = host.start(name, names, options, seed)
        if any(
            probes.state(Match(match.rules, seed).table) != probes.state(match.table)
            for _ in range(3)
        ):
            raise Breach("it is not deterministic: the same seed gives another deal")
        probes.probe_deal(match, game.last.effects, probing)
        positions = _positions_to_probe(rules, seed, effort)
        while match.moves and len(moves) <= max(positions):
            if not isinstance(match.moves, list | tuple):
                raise Breach(f"`moves` must give a list, not a {type(match.moves).__name__}")
            probes.probe_cards(match)
            if unlike := probes.differences(probes.state(match.table), probes.state(game.table)):
                raise Breach(
                    f"a replay differs from the live game in its {unlike}: change the table only"
                    " through its verbs, `turn` and `notes`"
                )
            seat, move = probes.any_move(match, rng)
            if len(moves) == max(positions) // 2 or (effort == 1 and len(moves) in positions):
                probes.probe_appraisal(match)
            if len(moves) in positions:
                probes.probe_position(match, rules, probing)
                probes.probe_move(match, seat, move, probing)
                probes.probe_order(match, seat, move, probing)
            moves.append(move if seat == match.table.turn else f"{move} (seat {seat})")
            match.play(move, seat)
            game = host.move(game.id, seat, move)
        log(host.store.read(game.id), 0)
        (report,) = audit([(game.id, host.store.read(game.id))], plugins)
        if fault := report.fault:
            raise Breach(f"it is not deterministic: played again, it differs in {fault.what}")
    return probes.play_out(match, rules, rng, moves, one_round=False)


def _positions_to_probe(rules: Rules, seed: str, effort: float) -> set[int]:
    """By the number of moves before each. The game is played ahead, so that the last move of a
    round is among them, and so is a move of each kind."""
    match, rng, kinds = Match(rules, seed), Random(seed), dict[str, list[int]]()
    with suppress(Refusal, TypeError):  # the game itself will say what is wrong
        for number in range(round(_STORED * max(effort, 0.25))):
            if not match.moves:
                break
            (seat, move), rounds = probes.any_move(match, rng), len(match.results)
            kinds.setdefault(str(move).partition(" ")[0], []).append(number)
            match.play(move, seat)
            if len(match.results) > rounds:
                kinds.setdefault("", []).append(number)
    for numbers in kinds.values():
        rng.shuffle(numbers)
    in_turn = [n for row in zip_longest(*kinds.values()) for n in row if n is not None]
    return {0, *in_turn[: max(round(_PROBED * effort), len(kinds))]}


def _check_catalogues(variant: Variant) -> None:
    for path in sorted(Path(variant.catalogues).glob("??.json")) if variant.catalogues else ():
        try:
            read_catalogue(path)
        except (OSError, ValueError) as error:
            raise AssertionError(f"The catalogue {path} cannot be used: {error}.") from None


def _check_records(plugins: Plugins, path: Path) -> None:
    with path.open("rb") as file:
        for report in audit(read_records(file, str(path)), plugins):
            if fault := report.fault:
                raise AssertionError(
                    f"The recorded game {report.game} in {path} no longer audits: at version"
                    f" {fault.version}, {fault.what} is now {fault.expected} and was {fault.found}."
                    " If the rules were meant to change, raise the variant's `version`."
                )
