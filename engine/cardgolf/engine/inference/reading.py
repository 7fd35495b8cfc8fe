"""One seat's reading of a round. It goes on from where it stopped, as the round does."""

from collections import defaultdict
from contextlib import suppress

from attrs import evolve

from cardgolf.engine.inference.clues import Clues, Veto
from cardgolf.engine.inference.following import seen
from cardgolf.engine.inference.possible import Possible
from cardgolf.engine.inference.trials import Blanked, Call, Trial
from cardgolf.engine.refusals import PLUGIN_FAILURES
from cardgolf.engine.rules.rules import Rules
from cardgolf.engine.table.effects import Effect, halved
from cardgolf.engine.table.shuffle import Shuffler
from cardgolf.engine.table.table import Table

_SETTLED = 40
"""A deal that picks its cards is tried until this many in a row have sent none anywhere new."""


class Reading:
    """It plays the round again from its deal, since a table does not keep how it stood before."""

    def __init__(self, rules: Rules, table: Table, seat: int) -> None:
        self._rules, self._seat = rules, seat
        self._table = _undealt(rules, table, table.shuffler)
        self._possible = Possible(table.layout, seat, rules.pack)
        self._vetoes: dict[tuple[str, bool], Veto] = {}
        """For each hand, the last look at it in its owner's move, and in another's."""
        self._clues: Clues | None = None
        effects = self._read("deal", rules.hand_size, is_open=True)
        picks = [it for it in halved(effects) if it["kind"] == "moved" and "source_slot" in it]
        if any(None in seen(it, table.layout, seat) for it in picks):
            self._study_the_deal(table)

    def leads_to(self, table: Table) -> bool:
        return table.history[: len(self._table.history)] == self._table.history

    def clues(self, table: Table) -> Clues:
        """Raises ValueError unless the round's moves lead to this very table."""
        ours, seat = self._table, self._seat
        for number in range(len(ours.history), len(table.history)):
            (ours.mover, move), self._clues = table.history[number], None
            self._read("play", move, not table.is_secret(number, seat))
        if any(ours.cards(zone) != table.cards(zone) for zone in table.layout.zones):
            raise ValueError("the cards are not as the moves left them")
        if self._clues is None:
            barred, vetoes = self._possible.barred(ours.knowledge), [*self._vetoes.values()]
            self._clues = Clues(seat, len(table.history), barred, vetoes)
        return self._clues

    def _read(self, hook: str, argument: object, is_open: bool) -> list[Effect]:
        """Make the deal or a move, and learn from it. A secret move's text cannot be tried."""
        table, call = self._table, Call(self._rules, self._seat, hook, argument)
        before, effects = table.copy(), list[Effect]()
        before.history = table.history_for(1 << self._seat, self._rules.pack)
        if hook == "play":
            table.history.append((table.mover, str(argument)))
        outcome = call.make(table, effects)
        table.settle_secret()
        trials, faces = list[Trial](), list[str]()
        if is_open:
            blanked = Blanked(before, effects, self._seat)
            faces = blanked.faces
            if hook == "play":
                trials += blanked.trials(evolve(call, hook="moves"), True)
                before.history.append(table.history[-1])
            trials += blanked.trials(call, outcome)
        for number, effect in enumerate([*effects, None]):
            for trial in trials:
                if trial.look.effects == number:
                    self._learn(trial, faces)
            if effect:
                self._possible.follow(effect)
                self._follow_vetoes(effect)
        return effects

    def _learn(self, trial: Trial, faces: list[str]) -> None:
        if finding := trial.finding(faces):
            self._possible.narrow(trial.zone, trial.known, *finding)
        if trial.call.hook != "moves" and trial.zone in self._table.layout.hands:
            is_own = self._table.layout.owners[trial.zone] == self._table.mover
            self._vetoes[trial.zone, is_own or trial.call.hook == "deal"] = Veto(trial)

    def _follow_vetoes(self, effect: Effect) -> None:
        """One holds for as long as the seat can tell how the hand has changed."""
        for moved in halved([effect]) if self._vetoes else ():
            if moved["kind"] == "moved":
                faces = seen(moved, self._table.layout, self._seat)
                for key, veto in [*self._vetoes.items()]:
                    if key[0] in (moved["source"], moved["target"]) and None in faces:
                        del self._vetoes[key]
                    elif key[0] == moved["source"] != moved["target"]:
                        self._vetoes[key] = evolve(veto, gone=[*veto.gone, *map(str, faces)])
                    elif key[0] == moved["target"] != moved["source"]:
                        self._vetoes[key] = evolve(veto, came=[*veto.came, *map(str, faces)])

    def _study_the_deal(self, table: Table) -> None:
        """The rules picked cards out by their faces, so see which ever come to each zone."""
        found, number, last_news = defaultdict[str, set[str]](set), 0, 0
        while (number := number + 1) < last_news + _SETTLED:
            other = _undealt(self._rules, table, Shuffler(f"{number:08x}"))
            with suppress(*PLUGIN_FAILURES):
                self._rules.hooks.by_name["deal"](other, self._rules.hand_size)
                for zone in table.layout.zones:
                    if not found[zone].issuperset(cards := {*other.cards(zone)} - {""}):
                        found[zone], last_news = found[zone] | cards, number
        for zone, faces in found.items():
            self._possible.restrict(zone, faces)


def _undealt(rules: Rules, table: Table, shuffler: Shuffler | None) -> Table:
    assert shuffler
    fresh = Table(table.layout)
    fresh.prepare(rules.options, shuffler, rules.value)
    fresh.notes, fresh.totals = dict(table.earlier_notes), table.carried
    pack = shuffler.shuffled(rules.pack, table.round, 0)
    fresh.begin_round(table.round, table.first, table.seats, pack)
    return fresh
