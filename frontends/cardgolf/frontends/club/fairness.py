"""What a finished game means for each of its people. docs/http.md gives the rules in words."""

from collections import Counter
from collections.abc import Callable

from attrs import frozen

from cardgolf.engine.results.seating import Seating
from cardgolf.frontends.club.settings import DEFAULT_BOT

_FEW_TURNS = 3  # or a tenth of the person's own moves, if that is more

Place = tuple[bool, int, float]
"""Lower is better."""


@frozen
class Result:
    seating: Seating
    current_id: Callable[[str], str]
    """Two visitors who have been merged are one."""

    @property
    def visitors(self) -> dict[int, str]:
        """By seat, whom its result is for. Someone who could play two seats gets neither."""
        sitters = self.seating.sitters
        holders = [
            {*map(self.current_id, filter(None, [it.visitor, *it.borrowers]))} for it in sitters
        ]
        seats_held = Counter(visitor for each in holders for visitor in each)
        return {
            seat: self.current_id(sitter.visitor)
            for seat, sitter in enumerate(sitters)
            if sitter.visitor and all(seats_held[it] == 1 for it in holders[seat])
        }

    def team(self, seat: int) -> list[int]:
        sides = self.seating.sides
        return [other for other, side in enumerate(sides) if side == sides[seat]]

    def rivals(self, seat: int) -> list[int]:
        return [other for other in range(len(self.seating.sides)) if other not in self.team(seat)]

    def place(self, seat: int) -> Place:
        """The order of finishing. Winners come first, even of a game that was resigned."""
        game, team = self.seating, [self.seating.sitters[it] for it in self.team(seat)]
        if seat in game.winners:
            return False, 0, 0
        total = 0 if game.has_lives else sum(it.total for it in team)
        return True, -max(it.last_round for it in team), total if game.goal == "low" else -total

    def had_a_bot(self, seat: int) -> bool:
        """Whether one played for a person, beyond a few turns that were lost to the clock."""
        sitter = self.seating.sitters[seat]
        # A timeout that ends the game is noted only after the end.
        last = self.seating.has_clock and (sitter.bot, sitter.loan) == (DEFAULT_BOT, 1)
        few = min(sitter.lost_turns + last, sitter.moves, max(_FEW_TURNS, sitter.moves // 10))
        return (sitter.is_person and sitter.bot_turns > few) or self.seating.walked_away(seat)

    def was_helped(self, seat: int) -> bool:
        return any(map(self.had_a_bot, self.team(seat)))

    def is_beatable(self, seat: int) -> bool:
        """Nobody gains from one who was never there, or who left before finishing a round."""
        sitter = self.seating.sitters[seat]
        left = sitter.is_person and (seat == self.seating.resigned or self.had_a_bot(seat))
        return not self.seating.is_absent(seat) and (sitter.rounds_in_person > 0 or not left)

    def earns_a_coin(self, seat: int) -> bool:
        game, rivals = self.seating, self.rivals(seat)
        is_own_win = seat in game.winners and not (game.is_absent(seat) or self.was_helped(seat))
        all_apart = len(self.visitors) == sum(bool(sitter.visitor) for sitter in game.sitters)
        has_rival = not rivals or any(map(self.is_beatable, rivals))
        return is_own_win and all_apart and has_rival and not game.is_arranged
