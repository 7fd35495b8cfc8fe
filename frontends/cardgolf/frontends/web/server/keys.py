"""Who may sit where in one game: the hashes of its invitations, tokens and private links."""

import hmac
import secrets
from typing import ClassVar

from attrs import Factory, define, field, frozen

from cardgolf.engine import Refusal
from cardgolf.frontends.web.server.journal import Journal, Note, digest


@frozen
class Cookie:
    """A visitor's one secret. The others derive from it, so they can be had again unstored."""

    secret: str = field(repr=False)

    @property
    def visitor(self) -> str:
        return digest(self.secret)[:24]

    def token(self, game: str, seat: int) -> str:
        return self._derive(f"token:{game}:{seat}")

    def invite(self, game: str) -> str:
        return self._derive(f"invite:{game}")[:32]

    def _derive(self, label: str) -> str:
        return hmac.digest(self.secret.encode(), label.encode(), "sha256").hex()


@frozen
class Key:
    seat: int
    visitor: str
    name: str


@define
class Keys(Journal):
    KIND: ClassVar = "seats"
    tokens: dict[str, Key] = Factory(dict)
    invites: set[str] = Factory(set)
    links: dict[str, int] = Factory(dict)
    """The seat that each unused link leads to."""
    rematch: str | None = None

    def held_by(self, visitor: str) -> dict[int, str]:
        """The visitor's seats, with the name that they took each under."""
        return {key.seat: key.name for key in self.tokens.values() if key.visitor == visitor}

    def invite(self, cookie: Cookie) -> str:
        invite = cookie.invite(self.id)
        known = digest(invite)
        self.write(lambda: [] if known in self.invites else [("invited", {"invite": known})])
        return invite

    def give(self, cookie: Cookie, seat: int, name: str, link: str | None = None) -> str:
        """The visitor's token for a seat. A `link` is used up by this same event."""
        token, spent = cookie.token(self.id, seat), link and digest(link)

        def decide() -> list[Note]:
            if link:
                self.seat_behind(link)
            key = {"seat": seat, "visitor": cookie.visitor, "name": name}
            return [("keyed", {"token": digest(token), "link": spent, **key})]

        self.write(decide)
        return token

    def link(self, seat: int) -> str:
        link = secrets.token_hex(16)
        self.write(lambda: [("linked", {"link": digest(link), "seat": seat})])
        return link

    def seat_behind(self, link: str) -> int:
        if digest(link) not in self.links:
            raise Refusal("forbidden", "This link has been used, or is not for this game.")
        return self.links[digest(link)]

    def _on_invited(self, invite: str) -> None:
        self.invites.add(invite)

    def _on_keyed(self, token: str, link: str | None, seat: int, visitor: str, name: str) -> None:
        self.tokens[token] = Key(seat, visitor, name)
        self.links.pop(link or "", None)

    def _on_linked(self, link: str, seat: int) -> None:
        self.links[link] = seat

    def _on_rematched(self, game: str) -> None:
        self.rematch = game
