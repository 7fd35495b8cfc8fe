"""A device's one secret. Its tokens derive from it, so they can be had again and are not stored."""

import hashlib
import hmac

from attrs import field, frozen


def digest(secret: str) -> str:
    """All that is stored of a secret."""
    return hashlib.sha256(secret.encode(errors="surrogatepass")).hexdigest()


@frozen
class Cookie:
    secret: str = field(repr=False)
    is_new: bool = False
    """Whether it was made for this request, which came with none."""

    @property
    def device(self) -> str:
        """It is also the id of the visitor that the device starts out as."""
        return digest(self.secret)[:24]

    def successor(self) -> "Cookie":
        """What stands for this cookie once its device has been signed out."""
        return Cookie(self._derive("successor"))

    def token(self, game: str, seat: int) -> str:
        return self._derive(f"token:{game}:{seat}")

    def invite(self, game: str) -> str:
        return self._derive(f"invite:{game}")[:32]

    def _derive(self, label: str) -> str:
        return hmac.digest(self.secret.encode(), label.encode(), "sha256").hex()
