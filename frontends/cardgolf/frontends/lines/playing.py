"""Playing a game in line mode."""

import os
import sys
from collections import Counter

import click

from cardgolf.engine import Language, Phrase, Refusal, say
from cardgolf.engine.games import Game, Host, Step, View
from cardgolf.frontends.console import text
from cardgolf.frontends.console.session import Session
from cardgolf.frontends.installed import variant_info
from cardgolf.frontends.lines import drawing
from cardgolf.frontends.lines.typed import meanings, several
from cardgolf.frontends.printable import printable, show

CLEAR = "\x1b[H\x1b[2J\x1b[3J"  # the screen, and then the scrollback
_LEAVING = ("quit", "q", "exit")
COMMANDS = {
    "help": say("list the moves and these commands"),
    "hint": say("ask what an expert would do, and why"),
    "table": say("draw the table again"),
    "score": say("show the scorecard"),
    "rules": say("show the rules"),
    "resign": say("give up the game"),
    "quit": say("leave; the game is kept"),
}


class LineMode:
    def __init__(self, host: Host, game: Game, language: Language, flags: str = "") -> None:
        """`flags` are what a later command needs in order to find this store."""
        if not game.over:
            game.match(host.plugins)  # refused, with the reason, if its rules are gone
        self.host, self.flags, self.session = host, flags, Session(host, game, language)
        self.language, host.bots.reaction_seconds = self.session.language, 0
        self.live = sys.stdin.isatty() and sys.stdout.isatty()
        self.shown: View | None = None
        """The last view drawn for a person."""

    def run(self) -> None:
        session, view = self.session, self.session.view
        show(f"{view.title}: {', '.join(player.label for player in view.players)}.")
        show(self.language(say("Game {game}. Type help for help.", game=view.game)))
        show(self.language(say("Commitment: {commitment}", commitment=view.commitment)))
        try:
            if session.at_showdown:
                self._tell(session.step)
            while session.view.waiting or not session.caught_up:
                self._go_on()
        except (EOFError, KeyboardInterrupt):
            self._wipe_secrets()
        finally:
            view = self.host.view(view.game, None, self.language)
            show("", *text.farewell(view, self.flags, self.language))

    def _go_on(self) -> None:
        """Nothing is timed here, so a chance goes first to whoever the game is not waiting for."""
        session, waiting = self.session, self.session.view.waiting
        awaited = bool(set(waiting) & set(session.people))
        if step := session.advance():
            return self._tell(step)
        chances = [self._turn] if session.out_of_turn and not awaited else []
        for chance in *chances, self._let_a_bot_move, *[self._turn] * awaited:
            if session.caught_up:
                chance()
                session.fetch()
        return None

    def _let_a_bot_move(self) -> None:
        try:
            if move := self.host.bots.next_move(self.session.game.id):
                move.result()
        except Refusal as refusal:
            advice = say("`resume` with a --seat for each player can seat another bot.")
            cause = text.explained(refusal, self.language)
            raise Refusal(refusal.code, cause, self.language(advice)) from refusal

    def _tell(self, step: Step) -> None:
        view = self.session.view
        if step.kind == "move":
            show(text.wrapped(" ".join(step.told)))
        elif step.result:
            show("", *drawing.showdown(view, step.result, self.language))
            if not view.over:
                show("", *text.scorecard(view, self.language))
                if self.session.people:
                    self._pause(say("Press Enter for the next round."))

    def _turn(self) -> None:
        """Ask until someone moves, or lets a chance to move out of turn go by."""
        session = self.session
        while True:
            if len(session.people) > 1 and (self.shown is None or self.shown.seat != session.near):
                self._hand_over()
            session.go_on()
            view = self.shown = session.view
            self._show(view)
            while not self._obey(view, self._ask(f"{view.players[session.near].label}> ")):
                pass
            if session.view.seat == view.seat:
                return

    def _show(self, view: View) -> None:
        show("", *drawing.table(view, self.language), text.wrapped(view.prompt))
        show(*_moves(view, self.language), *filter(None, [view.notice]))
        if view.seat not in view.waiting:
            self._say(say("You may move out of turn. Press Enter to let play go on."))
        if others := [view.players[s].label for s in self.session.out_of_turn if s != view.seat]:
            self._say(say("To move out of turn, type your name: {names}.", names=", ".join(others)))

    def _hand_over(self) -> None:
        session = self.session
        if self._wipe_secrets() or session.curtain is not None:
            name = session.view.players[session.near].label
            self._pause(say("Pass the keyboard to {name}, then press Enter.", name=name))
            if self._wipe():  # and with it went what this player had yet to be told
                missed = [turn for seat, turn in session.turns.items() if seat != session.near]
                show(*(text.wrapped(" ".join(step.told)) for turn in missed for step in turn))

    def _obey(self, view: View, line: str) -> bool:
        """Do what was typed, and say whether this player's prompt is done with."""
        word, session = line.strip().lower(), self.session
        named = [s for s in session.people if view.players[s].label.lower() == word]
        try:
            if not word and view.seat not in view.waiting:
                session.hand_to(None if set(view.waiting) & set(session.people) else view.seat)
                return True
            if named and named != [view.seat] and not meanings(line, view.offers):
                session.hand_to(named[0])
                return True
            if word in view.moves or word not in (*COMMANDS, *_LEAVING, "", "?"):
                return self._play(view, line)
            if word == "resign":
                return self._resign(view)
            self._command(view, word)
        except Refusal as refusal:
            if refusal.code == "plugin_error":
                raise
            show(text.wrapped(text.explained(refusal, self.language)))
            return refusal.code in ("stale_version", "game_over")
        return False

    def _play(self, view: View, line: str) -> bool:
        moves = meanings(line, view.offers)
        if len(moves) > 1:
            self._say(say("That could mean any of: {moves}.", moves=", ".join(moves)))
            return False
        # The engine words the refusal of a line that fits nothing.
        game = self.session.play(view, moves or several(line, view.offers) or [line])
        after = self.host.view(game, view.seat)
        if after.round == view.round and _faces(view) - _faces(after):
            self._wipe()  # a card has gone out of sight, and remembering it is the game
        return True

    def _command(self, view: View, word: str) -> None:
        language = self.language
        if word in _LEAVING:
            raise EOFError
        if word in ("help", "?"):
            rows = [(offer.move, offer.label) for offer in view.offers]
            rows += [(command, language(meaning)) for command, meaning in COMMANDS.items()]
            show(*(f"  {line}" for line in text.columns(rows, left=2)))
            self._say(say("A move can be cut short, so long as only one fits."))
        elif word == "hint":
            advice = self.session.hint(self.session.game, self.session.near)
            hint = language(say("Hint: {move}.", move=", ".join([advice.move, *advice.rest])))
            show(text.wrapped(f"{hint} {advice.reason}"))
            if len(advice.values) > 1:
                values = ", ".join(f"{move} {value:+z.2f}" for move, value in advice.values.items())
                self._say(say("Expected lead in this round: {values}", values=values), "  ")
        elif word == "table":
            show(*drawing.table(view, language), *_moves(view, language))
        elif word == "score":
            show(*text.scorecard(view, language))
        elif word == "rules":
            info = variant_info(self.host.plugins, view.variant, language, view.options)
            show(*text.rules(info, language))
            options = text.assignments(dict(sorted(view.options.items())))
            self._say(say("This game: {options}", options=options), "  ")

    def _resign(self, view: View) -> bool:
        question = say("Hand your seat to a bot for good? (yes/no)")
        if len(view.players) <= 2:
            question = say("Resign this game? (yes/no)")
        yes = "y", self.language(say("Yes")).lower()[0]
        if self.live and not self._ask(f"{self.language(question)} ").lower().startswith(yes):
            return False
        self.session.give_up(self.session.near)
        return True

    def _say(self, phrase: Phrase, indent: str = "") -> None:
        show(text.wrapped(self.language(phrase), indent))

    def _ask(self, prompt: str) -> str:
        if sys.stdin.isatty():
            return input(printable(prompt)).strip()
        click.echo(printable(prompt), nl=False)
        line = rest = sys.stdin.readline(200)
        while rest and not rest.endswith("\n"):  # no move is that long
            rest = sys.stdin.readline(1 << 16)
        if not line:
            raise EOFError
        show(line := line.strip())  # so that a scripted game reads like a typed one
        return line

    def _pause(self, message: Phrase) -> None:
        """A script has no eyes to shield, so its lines are all kept for moves."""
        if not self.live:
            show(self.language(message))
        elif self._ask(f"{self.language(message)} ").lower() in _LEAVING:
            raise EOFError

    def _wipe_secrets(self) -> bool:
        return bool(self.shown and self.shown.private) and self._wipe()

    def _wipe(self) -> bool:
        if sys.stdout.isatty():
            if sys.platform == "win32":  # its older console ignores escapes
                sys.stdout.flush()
                os.system("cls")
            sys.stdout.write(CLEAR)
        return sys.stdout.isatty()


def _faces(view: View) -> Counter[str]:
    return Counter(card for zone in view.zones for card in zone.cards if card)


def _moves(view: View, language: Language) -> list[str]:
    """The legal moves, with an example for each other player whom they name by number."""
    owners = {zone.zone: zone.seat for zone in view.zones}
    examples: dict[int | None, str] = {}
    for offer in view.offers:
        for tap in offer.taps:
            if owners[tap.zone] not in (None, view.seat):
                examples.setdefault(owners[tap.zone], f"  ({offer.move}: {offer.label})")
    listed = [*view.moves]
    for alike in text.numbered(view.offers).values():
        listed[listed.index(alike[0].move)] = f"{alike[0].move} … {alike[-1].move}"
        listed = [move for move in listed if move not in {offer.move for offer in alike}]
    moves = language(say("Moves: {moves}", moves=", ".join(listed)))
    return [text.wrapped(moves, "  "), *examples.values()]
