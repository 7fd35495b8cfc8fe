"""All that comes from a game's secret seed. docs/record.md specifies it, with test vectors."""

import hashlib
import hmac
import struct
from collections.abc import Iterable, Sequence

VERSION = 1
_WORDS = struct.Struct(">16H").unpack


def seed_from(text: str) -> str:
    """The seed that a `--seed` text stands for."""
    return hashlib.sha256(b"seed:" + text.encode(errors="surrogatepass")).hexdigest()


def derive(seed: str, label: str) -> bytes:
    """A one-way value for one use of the seed. Every use has a label of its own."""
    return hmac.digest(bytes.fromhex(seed), label.encode(), "sha256")


def commitment(seed: str) -> str:
    return derive(seed, "commitment").hex()


def receipt(seed: str, game: str, version: int, hash: str) -> str:
    """Vouches for a log up to `hash` without showing it: two hashes give away a drawn card."""
    return f"{game}:{version}:{derive(seed, f'receipt:{hash}').hex()}"


class Shuffler:
    """Shuffles for one game. Each shuffle depends only on its round, its number and its cards."""

    def __init__(self, seed: str, entropy: Iterable[str] = (), stack: Sequence[str] = ()) -> None:
        mixed = "".join(f":{hashlib.sha256(text.encode()).hexdigest()}" for text in entropy)
        self._key = derive(seed, f"shuffle{mixed}")
        self._stack = stack

    def shuffled(self, cards: Iterable[str], round: int, number: int) -> list[str]:
        """The cards from bottom to top. Shuffle 0 opens the round; reshuffles count from 1."""
        pile = sorted(cards)
        if len(pile) > 65536:
            raise ValueError("a shuffle takes 65,536 cards at most")
        stack = self._stack if (round, number) == (1, 0) else ()
        for card in stack:
            pile.remove(card)
        left, block = len(pile), 0
        while left > 1:
            digest = hmac.digest(self._key, b"%d:%d:%d" % (round, number, block), "sha256")
            block += 1
            for word in _WORDS(digest):
                pick = word % left
                if word - pick + left <= 65536:  # the words above would favour low picks
                    left -= 1
                    pile[left], pile[pick] = pile[pick], pile[left]
                    if left == 1:
                        break
        return pile + list(reversed(stack))
