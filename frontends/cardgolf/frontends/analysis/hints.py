"""A bot's advice to a player: the move, why, and what each move is worth."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from copy import copy
from random import Random

from attrs import frozen

from cardgolf.engine import DISCARD, GAP, STOCK, Bot, Language, Match, Phrase, Refusal, Sight, say
from cardgolf.frontends.analysis.bots.hand_model import hand_model
from cardgolf.frontends.analysis.bots.trying import after
from cardgolf.frontends.analysis.bots.winning import sure_win
from cardgolf.frontends.analysis.evidence import evidence

HINTS_FROM = "expert"
"""The bot that advises people. The lower levels misjudge moves on purpose."""


@frozen
class Advice:
    move: str
    reason: str
    """It names only cards that the seat sees now: remembering is left to the player."""
    values: Mapping[str, float]
    """Each legal move's expected margin for the round, best first; empty if the bot cannot say."""


def advise(sight: Sight, bot: Bot, rng: Random, language: Language) -> Advice:
    # Both get the same chance, so that the move and the values agree.
    values, move = appraised(sight, bot, copy(rng)), sight.ask(bot, rng)
    if not move:
        raise Refusal("not_your_turn", say("It is another player's turn."))
    language = sight.rules.variant.translating(language)
    if len(sight.moves) == 1:
        reason = language("There is no other move.")
    elif values.get(move) == max(values.values(), default=math.nan) or move == sure_win(sight):
        reason = why(sight, move, values.get(move, 0), language)
    elif bot.name == HINTS_FROM:
        reason = language("Another move may score more, but this one is likelier to win the game.")
    else:
        reason = language(_Trial(sight, move).gain() or say("It is what this bot would play."))
    return Advice(move, reason, {move: round(worth, 3) for move, worth in values.items()})


def why(sight: Sight, move: str, value: float, language: Language, instead: str = "") -> str:
    """What speaks for a move whose margin is `value`, and against one played `instead` of it."""
    if move == sure_win(sight):
        return language("It wins the game for certain.")
    trial = _Trial(sight, move)
    reason = trial.ending(value) or trial.gain() or trial.other()
    return " ".join(map(language, [reason, *evidence(sight, move, instead)]))


def appraised(sight: Sight, bot: Bot, rng: Random) -> dict[str, float]:
    """The bot's value for each legal move, best first. A bot that fails is named."""
    if bot.appraise is None or not sight.moves:
        return {}
    try:
        given = bot.appraise(sight, rng)
        values = {move: float(given[move]) for move in sight.moves}
        if not all(map(math.isfinite, values.values())):
            raise ValueError("a move's worth is not a finite number")
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise Refusal(
            "plugin_error", say("The bot {name} failed.", name=bot.name), cause
        ) from error
    return dict(sorted(values.items(), key=lambda item: -item[1]))


class _Trial:
    """The move, tried out on a sampled table to see what it does. No game is known by name."""

    def __init__(self, sight: Sight, move: str) -> None:
        self.sight, self.before = sight, sight.resample(Random(0))
        self.after = after(self.before, move, sight.seat)
        self.hand = sight.rules.hands[sight.seat] if sight.rules.hands else ""
        self.moved = {
            zone: [card for card in _lost(sight.visible(zone), self.after, zone) if card]
            for zone in sight.zones
        }
        """The cards in view that leave each zone."""
        self.given = self.moved.pop(self.hand, [])
        gained = (
            _lost(self.after.table.cards(self.hand), self.before, self.hand) if self.hand else []
        )
        self.taken = [card for cards in self.moved.values() for card in cards if card in gained]

    def ending(self, value: float) -> Phrase | None:
        if self.sight.closer is not None or (self.after.moves and self.after.table.closer is None):
            return None
        if value > 0:
            return say("You are probably ahead: end the round before anyone can catch up.")
        return say("Playing on is likely to cost you more than ending the round.")

    def gain(self) -> Phrase | None:
        """How a card that the move takes betters the hand, if it does."""
        if not self.taken or not self._betters():
            return None
        if len(self.taken) == 1 and (company := self._company(self.taken[0])):
            return company
        if self.given:
            return say(
                "Your hand is better with {cards} than with {cards2}.",
                cards=self.taken,
                cards2=self.given,
            )
        if self.after.table.count(self.hand) > self.before.table.count(self.hand):
            return say("{card} improves your hand.", card=self.taken[0])
        return say("{card} should be better than the card that it replaces.", card=self.taken[0])

    def other(self) -> Phrase:
        """Why a move may be best that neither ends the round nor betters the hand at once."""
        sight, before, after = self.sight, self.before.table, self.after.table
        spurned = [card for cards in self.moved.values() for card in cards]
        if self.taken:
            return say("In the long run you are better off holding {cards}.", cards=self.taken)
        own = [zone for zone in sight.zones if zone.endswith(f"/{sight.seat}")]
        if len(self.given) == 1 and not any(self.given[0] in after.cards(zone) for zone in own):
            return say("{card} is the card that you can best do without.", card=self.given[0])
        if len(spurned) == 1:
            return say("{card} is not worth a place in your hand.", card=spurned[0])
        if after.turn == sight.seat and after.count(STOCK) == before.count(STOCK) - 1:
            top = sight.visible(DISCARD)[-1:] if DISCARD in sight.zones else []
            if any(top) and hand_model(sight.rules):
                return say("A new card is likely to do more for you than {card}.", card=top[0])
            return say("A new card is your best chance.")
        if any(before.cards(zone) != after.cards(zone) for zone in sight.zones):
            return say("It comes out best, over the ways that the unseen cards may lie.")
        if self.after.moves and self.after.sight(sight.seat).unknown() != sight.unknown():
            return say("It shows you a card that you do not know yet.")
        return say("Nothing on offer is worth the change.")

    def _betters(self) -> bool:
        if not (hands := hand_model(self.sight.rules)):
            return False
        old, new = self.sight.cards(self.hand), self.after.table.cards(self.hand)
        known = [card if card in old or card in self.taken else None for card in new]
        kept = [known] if len(new) == len(old) else [_less(known, n) for n in range(len(new))]
        sized = all(len(hand) == len(kept[0]) for hand in (old, *kept))
        return sized and max(map(hands.estimate, kept)) > hands.estimate(old)

    def _company(self, card: str) -> Phrase | None:
        """What the card makes with others in view, such as a pair."""
        cards, in_view = self.after.table.cards(self.hand), self.sight.visible(self.hand)
        if len(cards) != len(in_view) or GAP in cards:
            return None
        others = Counter(filter(None, in_view))
        for held, part in self.sight.rules.worth(cards)[1]:
            mates = Counter(held) - Counter([card])
            if card in held and part.label and mates and mates <= others:
                return say(
                    "{card} goes with your {cards} ({label}).",
                    card=card,
                    cards=list(mates.elements()),
                    label=say(part.label),
                )
        return None


def _lost(cards: Sequence[str | None], match: Match, zone: str) -> list[str | None]:
    """Those of `cards` that `zone` does not hold in `match`."""
    return list((Counter(cards) - Counter(match.table.cards(zone))).elements())


def _less(cards: Sequence[str | None], index: int) -> list[str | None]:
    return [*cards[:index], *cards[index + 1 :]]
