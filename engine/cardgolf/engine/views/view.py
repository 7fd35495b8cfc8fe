"""A view: all that a frontend needs to draw a game that it has never heard of, for one seat."""

from typing import Literal

from attrs import frozen

from cardgolf.engine.events import Origin
from cardgolf.engine.table.effects import Effect
from cardgolf.engine.table.values import Note, Part
from cardgolf.engine.table.zones import Kind, Look
from cardgolf.engine.views.log import Entry


@frozen
class ZoneView:
    name: str
    seat: int | None
    cards: tuple[str | None, ...]
    """None for a card that this seat cannot see now, and empty text for a gap.

    A pile's top card is its last.
    """
    zone: str
    """What taps and effects call it, such as `grid/0`."""
    kind: Kind
    columns: int
    """Of a grid; otherwise 0."""
    label: str
    look: Look | None = None
    """Fanned `across` or `down`, out of play and `aside`, or a `trick`."""
    played_by: tuple[int | None, ...] | None = None
    """Of a trick: for each card, the seat that it came from."""
    winner: int | None = None
    """Of a trick that is finished."""


@frozen
class TrickView:
    cards: tuple[str | None, ...]
    played_by: tuple[int | None, ...]
    winner: int


@frozen
class CounterView:
    name: str
    label: str
    value: Note
    seats: tuple[int, ...]
    """Those that it belongs to: none for the table's own."""
    text: str
    """The value for a reader. It is empty where the label says it all."""


@frozen
class AwardView:
    seats: tuple[int, ...]
    """Each of them got the points."""
    points: float
    reason: str
    cards: tuple[str | None, ...]


@frozen
class SideView:
    """A team, or a seat that plays alone."""

    seats: tuple[int, ...]
    total: float


@frozen
class TapView:
    zone: str
    slot: int | None
    """Which of the zone's `cards`, from 1; None for the zone as a whole."""
    others: tuple[int, ...] | None = None
    """Any other slots that would do as well."""


@frozen
class OfferView:
    """Tap `taps` in order to make `move`. With none it is a button; so are equal `taps`, then."""

    move: str
    label: str
    taps: tuple[TapView, ...]
    choose: int = 1
    """If more than 1, have the player pick that many such offers, and send them in a row."""
    finish: str | None = None
    """If given, the player may pick as few as `least`, and this move then follows them."""
    least: int | None = None
    any_order: bool | None = None
    """True if the taps pick a set of cards, in any order."""
    number: int | None = None
    """Offers that have one, and whose moves start with the same word, may share one control."""
    confirm: bool | None = None
    """True if one tap should not be enough to make the move."""


@frozen
class PlayerView:
    name: str | None
    label: str
    """What to call this player on a screen."""
    bot: bool
    out: bool
    lives: float | None
    """Those left, in a game with lives."""
    team: int | None


@frozen
class ResultView:
    """A finished round. `cards`, `scores`, `played`, `parts` and `reasons` are by seat."""

    round: int
    cards: tuple[tuple[str, ...], ...]
    """None are listed for a hand that stayed hidden."""
    scores: tuple[float, ...]
    played: tuple[bool, ...]
    parts: tuple[tuple[Part, ...], ...]
    reasons: tuple[str, ...]
    closer: int | None
    zones: tuple[ZoneView, ...]
    """The closing table."""
    awards: tuple[AwardView, ...]
    """The working. A seat's score is the sum of those that name it."""
    sides: tuple[SideView, ...]
    """Each with its score in this round."""
    version: int = 0
    """Of the view whose steps hold this showdown."""


@frozen
class Step:
    """One thing for a screen to show. An event is a move, then any showdowns and deals."""

    kind: Literal["move", "showdown", "deal"]
    """Taking a seat and resigning count as moves here."""
    round: int
    zones: tuple[ZoneView, ...]
    """How the step leaves the table. At a showdown, a hand's cards are grouped as they count."""
    effects: tuple[Effect, ...]
    told: tuple[str, ...]
    totals: tuple[float, ...]
    lives: tuple[float | None, ...]
    """By seat, the lives that the step leaves; all None in a game without lives."""
    counters: tuple[CounterView, ...]
    awards: tuple[AwardView, ...]
    """Those that the variant made and told of in this step."""
    result: ResultView | None = None
    """Of a showdown."""


@frozen(kw_only=True)
class View:
    game: str
    variant: str
    seat: int | None
    version: int
    round: int
    turn: int | None
    waiting: tuple[int, ...]
    """The seats that the game waits for. `turn` is one of them."""
    over: bool
    moves: tuple[str, ...]
    zones: tuple[ZoneView, ...]
    results: tuple[ResultView, ...]
    totals: tuple[float, ...]
    """Where a team scores as one, each member's is the team's."""
    sides: tuple[SideView, ...]
    counters: tuple[CounterView, ...]
    winners: tuple[int, ...]
    """There are none in a game that is over and that nobody won."""
    receipt: str
    commitment: str
    seed: str | None = None
    """Only once the game is over."""
    title: str
    options: dict[str, Note]
    goal: Literal["low", "high"]
    rounds: int | None
    lives: int | None
    players: tuple[PlayerView, ...]
    colours: dict[str, str]
    """For the faces to which the variant gives one."""
    closer: int | None
    """The seat that knocked, or otherwise began the last turns."""
    resigned: int | None
    prompt: str
    """What to do next, whom to wait for, or who won."""
    status: str
    """Anything public that the cards do not show."""
    offers: tuple[OfferView, ...]
    private: bool
    """Whether this view shows a card that another player may not see."""
    last: Entry
    """The event that led here, to tell and to animate. It names only cards as they came to lie."""
    steps: tuple[Step, ...]
    """The same event as one or more steps, to be shown in order."""
    fork: Origin | None
    layout: tuple[tuple[str | None, ...], ...] | None = None
    """Where the variant says: the middle of the table as rows of zones, with None for a space."""
    as_one: bool | None = None
    """True where partners share one score, and have none of their own."""
    last_trick: TrickView | None = None
    """The latest of this round that is finished."""
    held_open: bool | None = None
    """True while the seats in `waiting` may interrupt. Each that does not, plays `decline`."""
    notice: str | None = None
    """Why the moves or their words are missing, when the plugin is gone or has failed."""

    def needs_curtain(self, before: "View | None") -> bool:
        """Whether a shared screen that last showed `before` must wait for this seat's player."""
        people = sum(not player.bot and not player.out for player in self.players)
        return self.private and people > 1 and (before is None or before.seat != self.seat)
