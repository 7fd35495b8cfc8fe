"""One sitting at a game in line mode."""

import sys
from collections import Counter
from random import Random

import click

from cardgolf.engine import Language, Refusal
from cardgolf.engine.games import Game, Host, View, history
from cardgolf.frontends.analysis.hints import HINTS_FROM, advise
from cardgolf.frontends.installed import variant_info
from cardgolf.frontends.lines import drawing
from cardgolf.frontends.printable import printable, show

CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and then the scrollback
COMMANDS = {
    "help": "list the moves and these commands",
    "hint": "ask what an expert would do, and why",
    "table": "draw the table again",
    "score": "show the scorecard",
    "rules": "show the rules",
    "resign": "give up the game",
    "quit": "leave; the game is kept",
}


class Session:
    def __init__(self, host: Host, game: Game, flags: str = "") -> None:
        self.host, self.game = host, game
        self.flags = flags
        """What a later command needs in order to find this store."""
        self.people = [
            s for s, name in enumerate(game.names) if not (name or "").startswith("bot:")
        ]
        self.live = sys.stdin.isatty() and sys.stdout.isatty()
        self.shown: View | None = None
        """The last view drawn for a person."""
        self.missed: dict[int, list[str]] = {seat: [] for seat in self.people}
        """What each person is yet to be told, where friends share a screen that gets wiped."""

    def run(self) -> None:
        if not self.game.over:
            self.game.match(self.host.plugins)  # refused, with the reason, if its rules are gone
        view = self.host.view(self.game, None)
        show(f"{view.title}: {', '.join(player.label for player in view.players)}.")
        show(f"Game {view.game}. Type help for help.", f"Commitment: {view.commitment}")
        try:
            if self.game.version == 1:
                self._showdowns(view)
            while self.game.turn is not None:
                self._step()
        except (EOFError, KeyboardInterrupt):
            self._wipe_secrets()
        finally:
            show("", *drawing.farewell(self.host.view(self.game, None), self.flags))

    def _step(self) -> None:
        if self.game.bot_to_move:
            try:
                self.host.play_bots(self.game.id, limit=1)
            except Refusal as refusal:
                advice = "`resume` with a --seat for each player can seat another bot."
                raise Refusal(refusal.code, str(refusal), advice) from refusal
        else:
            self._turn(self.host.view(self.game, self.game.turn))
        seat = self.people[0] if len(self.people) == 1 else None
        for game in history(self.host.store.read(self.game.id, self.game.version), self.game):
            self.game, view = game, self.host.view(game, seat)
            told = drawing.wrapped(" ".join(view.last.doings))
            show(told)
            for person in self.missed.keys() - {game.last_seat}:
                self.missed[person].append(told)
            self._showdowns(view)

    def _showdowns(self, view: View) -> None:
        """Of the rounds that the view's last event ended."""
        since = len(view.results) - sum(effect.kind == "scored" for effect in view.last.effects)
        for result in view.results[since:]:
            show("", *drawing.showdown(view, result))
        if view.results[since:] and not view.over:
            show("", *drawing.scorecard(view))
            self.missed = {seat: [] for seat in self.people}
            if self.people:
                self._pause("Press Enter for the next round.")

    def _turn(self, view: View) -> None:
        assert view.seat is not None
        if len(self.people) > 1 and (self.shown is None or self.shown.seat != view.seat):
            self._hand_over(view)
        self.shown, self.missed[view.seat] = view, []
        show("", *drawing.table(view), drawing.wrapped(view.prompt), *_moves(view))
        if view.notice:
            show(view.notice)
        while not self._obey(view, self._ask(f"{view.players[view.seat].label}> ")):
            pass

    def _hand_over(self, view: View) -> None:
        assert view.seat is not None
        wiped = self._wipe_secrets()
        if view.needs_curtain(self.shown) or wiped:
            self._pause(f"Pass the keyboard to {view.players[view.seat].label}, then press Enter.")
            if self._wipe():
                show(*self.missed.get(view.seat, []))

    def _obey(self, view: View, line: str) -> bool:
        """Do what was typed, and say whether the game has moved on."""
        assert view.seat is not None
        word = line.strip().lower()
        try:
            if word in view.moves or word not in (*COMMANDS, "", "?", "q", "exit"):
                after = self.host.view(
                    self.host.move(view.game, view.seat, line, view.version), view.seat
                )
                if after.round == view.round and _faces(view) - _faces(after):
                    self._wipe()  # a card has gone out of sight, and remembering it is the game
                return True
            if word == "resign":
                return self._resign(view)
            self._command(view, word)
        except Refusal as refusal:
            if refusal.code == "plugin_error":
                raise
            show(drawing.wrapped(str(refusal)))
            return refusal.code in ("stale_version", "game_over")
        return False

    def _command(self, view: View, word: str) -> None:
        if word in ("quit", "q", "exit"):
            raise EOFError
        if word in ("help", "?"):
            rows = [(offer.move, offer.label) for offer in view.offers] + list(COMMANDS.items())
            show(*(f"  {line}" for line in drawing.columns(rows, left=2)))
        elif word == "hint":
            assert view.seat is not None
            bot = self.host.plugins.bot(HINTS_FROM, view.variant)
            advice = advise(self.host.sight(self.game, view.seat), bot, Random(0), Language())
            show(drawing.wrapped(f"Hint: {advice.move}. {advice.reason}"))
            if len(advice.values) > 1:
                worths = ", ".join(f"{move} {value:+.2f}" for move, value in advice.values.items())
                show(drawing.wrapped(f"Expected lead in this round: {worths}", "  "))
        elif word == "table":
            show(*drawing.table(view), *_moves(view))
        elif word == "score":
            show(*drawing.scorecard(view))
        elif word == "rules":
            show(*drawing.rules(variant_info(self.host.plugins, view.variant)))
            played = " ".join(f"{k}={drawing.spelled(v)}" for k, v in sorted(view.options.items()))
            show(drawing.wrapped(f"This game: {played}", "  "))

    def _resign(self, view: View) -> bool:
        assert view.seat is not None
        alone = len(view.players) == 2
        question = "Resign this game?" if alone else "Hand your seat to a bot for good?"
        if self.live and not self._ask(f"{question} (yes/no) ").strip().lower().startswith("y"):
            return False
        if alone:
            self.host.resign(view.game, view.seat)
        else:
            self.host.substitute(view.game, view.seat, "bot:medium")
        return True

    def _ask(self, prompt: str) -> str:
        if sys.stdin.isatty():
            return input(printable(prompt))
        click.echo(printable(prompt), nl=False)
        line = rest = sys.stdin.readline(200)
        while rest and not rest.endswith("\n"):  # no move is that long
            rest = sys.stdin.readline(1 << 16)
        if not line:
            raise EOFError
        show(line := line.strip())  # so that a scripted game reads like a typed one
        return line

    def _pause(self, message: str) -> None:
        """A script has no eyes to shield, so its lines are all kept for moves."""
        if not self.live:
            show(message)
        elif self._ask(f"{message} ").strip().lower() in ("quit", "q", "exit"):
            raise EOFError

    def _wipe_secrets(self) -> bool:
        return bool(self.shown and self.shown.private) and self._wipe()

    def _wipe(self) -> bool:
        if sys.stdout.isatty():
            sys.stdout.write(CLEAR)
        return sys.stdout.isatty()


def _faces(view: View) -> Counter[str]:
    return Counter(card for zone in view.zones for card in zone.cards if card)


def _moves(view: View) -> list[str]:
    """The legal moves, with an example for each other player whom they name by number."""
    owners = {zone.zone: zone.seat for zone in view.zones}
    examples: dict[int | None, str] = {}
    for offer in view.offers:
        for tap in offer.taps:
            if owners[tap.zone] not in (None, view.seat):
                examples.setdefault(owners[tap.zone], f"  ({offer.move}: {offer.label})")
    return [drawing.wrapped(f"Moves: {', '.join(view.moves)}", "  "), *examples.values()]
