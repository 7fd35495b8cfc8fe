"""The one record of whose each seat of a game is, and of who made its moves.

It follows the game, and these events of a server's streams `seats:GAME` and `room:GAME`: `keyed`,
by which a visitor was given a token for a seat, `revoked`, `hinted`, `opened` and `timedout`.
"""

from typing import Any

from attrs import Factory, define
from cattrs import Converter

from cardgolf.engine.events import GAME_ID, Played, Resigned, Seated, Started
from cardgolf.engine.players import Player
from cardgolf.engine.state.folding import history
from cardgolf.engine.state.game import Game
from cardgolf.eventstore import Append, Rows, Store, Stored

SEATS, ROOM = "seats:", "room:"


@define
class Sitter:
    visitor: str | None = None
    """Who sat down. A link lends the seat, and never changes this."""
    name: str | None = None
    """What they sat down as."""
    borrowers: list[str] = Factory(list)
    """The other visitors who were given a token for it."""
    is_person: bool = False
    """Whether any person has had the seat."""
    bot: str | None = None
    """The one that has it now."""
    moves: int = 0
    """Those that a person made."""
    bot_turns: int = 0
    loan: int = 0
    """The turns of the bot that took the seat last."""
    lost_turns: int = 0
    """Those of the bots' turns that were lost to the clock."""
    moved_in_person: bool = False
    """Whether the seat's latest move was a person's."""
    rounds_in_person: int = 0
    last_round: int = 0
    """The last that the seat was dealt into."""
    total: float = 0


@define
class Seating:
    variant: str
    goal: str
    sides: list[int]
    """By seat, its team; without teams, the seat itself."""
    has_lives: bool
    is_arranged: bool
    """Whether it was seeded, stacked or forked."""
    sitters: list[Sitter]
    version: int = 0
    former: list[tuple[str, int, int]] = Factory(list)
    """Each visitor who has lost a seat, with that seat and the game's version then."""
    has_clock: bool = False
    hinted: bool = False
    mover: int | None = None
    """The seat whose turn is under way, once it has moved."""
    resigned: int | None = None
    over: bool = False
    winners: list[int] = Factory(list)

    def seats_of(self, visitors: set[str]) -> list[int]:
        """Those that they sat down in."""
        return [seat for seat, it in enumerate(self.sitters) if it.visitor in visitors]

    def person_in(self, seat: int, sitters_name: str | None = None) -> str | None:
        """Whose name it bears. A friend who sat down on another's device may move to their own.

        The device's owner has the seat with their name, or else the first that was not moved.
        """
        sitter = self.sitters[seat]
        shared = [self.sitters[it] for it in self.seats_of({sitter.visitor or ""})]
        own = min(
            shared, key=lambda it: (it.name != sitters_name, bool(it.borrowers)), default=sitter
        )
        return sitter.borrowers[0] if own is not sitter and sitter.borrowers else sitter.visitor

    def walked_away(self, seat: int) -> bool:
        """Whether a bot kept a visitor's seat to the end, for more than the last turn."""
        sitter = self.sitters[seat]
        return bool(sitter.visitor and sitter.bot) and sitter.loan > 1

    def is_absent(self, seat: int) -> bool:
        """Whether its visitor never made a move, and did not resign."""
        sitter = self.sitters[seat]
        return bool(sitter.visitor) and not sitter.moves and seat != self.resigned

    def follow_server(self, type: str, data: Any) -> None:
        if type == "keyed":
            sitter, visitor = self.sitters[data["seat"]], str(data["visitor"])
            if not (sitter.visitor or self.over):
                sitter.visitor, sitter.name = visitor, str(data["name"])
            elif visitor != sitter.visitor and visitor not in sitter.borrowers:
                sitter.borrowers.append(visitor)
        elif type == "revoked":
            sitter = self.sitters[seat := data["seat"]]
            if person := self.person_in(seat):
                self.former.append((person, seat, self.version - 1))
            sitter.visitor, sitter.name, sitter.borrowers = None, None, []
            sitter.moves = sitter.rounds_in_person = 0
        elif type == "hinted":
            self.hinted = self.hinted or not self.over
        elif type == "timedout" and not self.over:
            sitter = self.sitters[data["seat"]]
            sitter.lost_turns += sitter.loan or 1  # a bot that keeps the seat has yet to move
        elif type == "opened":
            self.has_clock = bool(data["clock"])

    def follow_game(self, type: str, data: Any) -> None:
        self.version += 1
        if type == Played.TYPE:
            self._count_move(data["seat"])
        elif type == Seated.TYPE:
            self._seat(data["seat"], data["name"])
        elif type == Resigned.TYPE:
            self.resigned = data["seat"]
        else:
            for seat, name in enumerate(data["seats"]):
                self._seat(seat, name)
        for effect in data["effects"]:
            if effect["kind"] == "turned":
                self.mover = None
            elif effect["kind"] == "dealt":
                for seat in effect["seats"]:
                    self.sitters[seat].last_round = effect["round"]
            elif effect["kind"] == "scored":
                for sitter, score in zip(self.sitters, effect["scores"], strict=True):
                    sitter.total += score
                    sitter.rounds_in_person += sitter.moved_in_person
            elif effect["kind"] == "ended":
                self.over = True
                self.winners = [range(len(self.sitters))[seat] for seat in effect["winners"]]

    def _seat(self, seat: int, name: str | None) -> None:
        sitter, player = self.sitters[seat], Player(name)
        sitter.loan = 0 if player.bot else sitter.loan
        sitter.bot, self.mover = player.bot, None
        sitter.is_person = player.is_person or (sitter.is_person and name is not None)

    def _count_move(self, seat: int) -> None:
        sitter = self.sitters[seat]
        if sitter.bot is None:
            sitter.moves += 1
        elif self.mover != seat:
            sitter.bot_turns, sitter.loan = sitter.bot_turns + 1, sitter.loan + 1
        sitter.moved_in_person, self.mover = sitter.bot is None, seat


def game_of(stored: Stored) -> str | None:
    """The game whose record an event may change."""
    game = stored.stream.removeprefix(SEATS).removeprefix(ROOM)
    return game if GAME_ID.fullmatch(game) else None


def seating_in(rows: Rows, game: str) -> Seating | None:
    """A game that began with bots alone has none, since an arena records them by the thousand."""
    row = rows.get("seating", game)
    return _CONVERTER.structure(row, Seating) if row else None


def follow(rows: Rows, game: str, stored: Stored, data: Any) -> Seating | None:
    """Keep the record among a projection's rows. Returns it as the event leaves it."""
    if seating := _opened(data) if stored.type == Started.TYPE else seating_in(rows, game):
        (seating.follow_game if stored.stream == game else seating.follow_server)(stored.type, data)
        rows.put("seating", game, _CONVERTER.unstructure(seating))
    return seating


def _opened(start: Any) -> Seating | None:
    if all(Player(name).bot for name in start["seats"]):
        return None
    seats = range(len(start["seats"]))
    return Seating(
        variant=start["variant"],
        goal=start["goal"],
        sides=start.get("teams") or [*seats],
        has_lives="lives" in start["options"],
        is_arranged=bool(start["seeded"] or start["stack"] or start["fork"]),
        sitters=[Sitter() for _ in seats],
    )


def revocation(store: Store, seat: int, after: Game) -> list[Append]:
    """What goes with a substitute that gives one person's seat to another."""
    name, stream = after.names[seat], SEATS + after.id
    if Player(name).bot or not (version := sum(1 for _ in store.read(stream))):
        return []
    earlier = [game.names[seat] for game in history(store.read(after.id))]
    if name == next((it for it in reversed(earlier) if Player(it).is_person), None):
        return []
    return [Append(stream, version, [("revoked", {"seat": seat})])]


_CONVERTER = Converter(detailed_validation=False, unstruct_collection_overrides={tuple: list})
