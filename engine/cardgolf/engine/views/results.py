"""A finished round as everyone sees it, with the working of its scores."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from cardgolf.engine.events import typed
from cardgolf.engine.language import Language, say
from cardgolf.engine.state.game import Game, Showdown
from cardgolf.engine.table.effects import Awarded, Scored
from cardgolf.engine.table.values import Part, int_if_whole
from cardgolf.engine.views.labels import labels
from cardgolf.engine.views.narration import reason_of
from cardgolf.engine.views.redaction import Onlooker
from cardgolf.engine.views.tables import side_views, zone_views
from cardgolf.engine.views.view import AwardView, ResultView


def result_view(game: Game, showdown: Showdown, language: Language) -> ResultView:
    if (key := (language, game.names)) not in showdown.results:
        scored, table, names = (
            typed(showdown.scored),
            showdown.closing,
            labels(game.names, language),
        )
        made = _merged(award_view(award, language, names) for award in showdown.awards)
        working = _Working(scored, made, game.lives, language)
        seats = range(table.players)
        showdown.results[key] = ResultView(
            round=scored["round"],
            cards=tuple(map(tuple, scored["cards"])),
            scores=tuple(scored["scores"]),
            played=tuple(seat in table.seats for seat in seats),
            parts=tuple(
                tuple(Part(tuple(it["slots"]), it["points"], language(it["label"])) for it in hand)
                for hand in scored["parts"]
            ),
            reasons=tuple(
                working.reason(seat) if seat in table.seats else language(say("Out."))
                for seat in seats
            ),
            closer=table.closer,
            zones=zone_views(table, Onlooker.at(table.layout, None), language),
            awards=(*made, *(award for seat in seats for award in working.for_the_hand(seat))),
            sides=side_views(table.layout, scored["scores"]),
            version=showdown.version,
        )
    result: ResultView = showdown.results[key]
    return result


def award_view(award: Awarded, language: Language, names: Sequence[str]) -> AwardView:
    reason = language(reason_of(award), names)
    return AwardView(tuple(award["seats"]), award["points"], reason, tuple(award["cards"]))


def _merged(awards: Iterable[AwardView]) -> list[AwardView]:
    """Those with the same seats and reason, and no cards to tell them apart, are one."""
    merged: dict[object, AwardView] = {}
    for number, award in enumerate(awards):
        key = number if award.cards else (award.seats, award.reason)
        earlier = merged[key].points if key in merged else 0
        merged[key] = evolve(award, points=_tidy(earlier + award.points))
    return [*merged.values()]


class _Working:
    """What the variant's awards leave of a seat's score came from `worth` and `score`."""

    def __init__(
        self, scored: Scored, made: Sequence[AwardView], lives: int | None, language: Language
    ) -> None:
        self._scored, self._made, self._lives, self._language = scored, made, lives, language

    def for_the_hand(self, seat: int) -> Iterator[AwardView]:
        language, (parts, added) = self._language, self._rest(seat)
        if parts is not None:
            yield AwardView((seat,), parts, self._counted(seat), (*self._scored["cards"][seat],))
        if added and self._lives is not None:
            yield AwardView((seat,), added, self._counted(seat) or language("This round"), ())
        elif added:
            change = say("Added") if added > 0 else say("Taken off")
            yield AwardView((seat,), added, language("This round" if parts is None else change), ())

    def reason(self, seat: int) -> str:
        """Such as `9S 9H (pair) = 0, KD = 0, JK = -2. Total -2.`"""
        score, (parts, added) = self._scored["scores"][seat], self._rest(seat)
        if self._lives is not None:
            end = say("Loses a life.|Loses {count} lives.", count=score) if score else say("Safe.")
        elif parts is not None and added > 0:
            end = say("Total {score}, with {added} added.", score=score, added=added)
        elif parts is not None and added < 0:
            end = say("Total {score}, with {taken} taken off.", score=score, taken=-added)
        else:
            end = say("Total {score}.", score=score)
        own = [
            f"{it.reason}{f' ({self._cards(it.cards)})' * bool(it.cards)} = {it.points}"
            for it in self._made
            if seat in it.seats
        ]
        counted = ", ".join(filter(None, [*own, self._counted(seat)]))
        return f"{counted}. {self._language(end)}" if counted else self._language(end)

    def _rest(self, seat: int) -> tuple[float | None, float]:
        """What the hand's parts come to, if they are part of the score, and what else is."""
        made = sum(award.points for award in self._made if seat in award.seats)
        rest, parts = self._scored["scores"][seat] - made, self._scored["parts"][seat]
        if not parts or self._lives is not None or (self._made and not _tidy(rest)):
            return None, _tidy(rest)
        counted = sum(part["points"] for part in parts)
        return _tidy(counted), _tidy(rest - counted)

    def _counted(self, seat: int) -> str:
        cards = self._scored["cards"][seat]
        return ", ".join(
            self._cards([cards[slot - 1] for slot in part["slots"]])
            + (f" ({self._language(part['label'])})" if part["label"] else "")
            + f" = {part['points']}"
            for part in self._scored["parts"][seat]
        )

    def _cards(self, cards: Sequence[str | None]) -> str:
        return self._language(say("{cards}", cards=cards))


def _tidy(points: float) -> float:
    return int_if_whole(round(points, 9))
