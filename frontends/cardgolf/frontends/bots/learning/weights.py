"""A file of weights: a zip of each layer's 16-bit floats, and of the rules that they are for."""

import io
import json
import math
import struct
import zlib
from array import array
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from cardgolf.engine import Refusal, Rules
from cardgolf.frontends.bots.learning.features import features

FORMAT = 1
LARGEST = 32 << 20
"""Bytes, as a file and unpacked."""
_SIGHT, _MOVE, _JOINT = 64, 64, 32  # the widths of the layers
_ABOUT = "about.json"

Weights = Mapping[str, Sequence[float]]
"""Each layer's numbers, row after row."""


def shapes(rules: Rules) -> dict[str, tuple[int, ...]]:
    sight, move = features(rules).sizes
    return {
        "sight": (sight, _SIGHT),
        "sight_bias": (_SIGHT,),
        "value": (_SIGHT,),
        "move": (move, _MOVE),
        "link": (_SIGHT, _MOVE),
        "move_bias": (_MOVE,),
        "joint": (_MOVE, _JOINT),
        "joint_bias": (_JOINT,),
        "choice": (_JOINT,),
    }


def packed(weights: Weights, rules: Rules) -> bytes:
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(ZipInfo(_ABOUT), json.dumps(_about(rules)))
        for name, numbers in weights.items():
            archive.writestr(
                ZipInfo(name), struct.pack(f"<{len(numbers)}e", *numbers), ZIP_DEFLATED
            )
    return file.getvalue()


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST + 1)
    except OSError as error:
        cause = f"Cannot read the weights {path}: {error.strerror}."
        raise Refusal("bad_request", cause) from error


def unpacked(data: bytes, rules: Rules) -> Weights:
    return _checked(*_opened(data), rules)


@lru_cache(32)
def shipped(rules: Rules) -> Weights | None:
    """The variant's own for so many players. A game that extends it does not inherit them."""
    for path in map(Path, rules.variant.weights):
        try:
            about, weights = _opened(read(path))
            inherited = rules.variant.extends and about.get("variant") != rules.variant.name
            if about.get("players") == rules.players and not inherited:
                return _checked(about, weights, rules)
        except Refusal as refusal:
            raise Refusal("plugin_error", f"{path.name} cannot be used.", str(refusal)) from refusal
    return None


def _checked(about: Mapping[str, object], weights: Weights, rules: Rules) -> Weights:
    if about != _about(rules):
        wanted = _in_words(_about(rules))
        raise Refusal("bad_request", f"These weights are for {_in_words(about)}, not {wanted}.")
    sizes = {name: math.prod(shape) for name, shape in shapes(rules).items()}
    if {name: len(numbers) for name, numbers in weights.items()} != sizes:
        cause = "These weights are for other cards or zones. Train them again."
        raise Refusal("bad_request", cause)
    return weights


def _about(rules: Rules) -> dict[str, object]:
    game = {"variant": rules.variant.name, "rules": [*rules.versions], "players": rules.players}
    return {"format": FORMAT, **game}


def _in_words(about: Mapping[str, object]) -> str:
    variant, rules, players, format_ = map(about.get, ("variant", "rules", "players", "format"))
    later = f" in format {format_}" * (format_ != FORMAT)
    return f"{variant} (rules {rules}, players: {players}){later}"


def _opened(data: bytes) -> tuple[dict[str, object], Weights]:
    """It reads only JSON and numbers, so no file can run code."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if max(len(data), sum(it.file_size for it in archive.infolist())) > LARGEST:
                raise ValueError(f"it holds more than {LARGEST >> 20} MB")
            about = dict(json.loads(archive.read(_ABOUT)))
            layers = {name: archive.read(name) for name in archive.namelist() if name != _ABOUT}
        weights = {
            n: array("f", struct.unpack(f"<{len(it) // 2}e", it)) for n, it in layers.items()
        }
        if not math.isfinite(sum(map(sum, weights.values()))):
            raise ValueError("a weight is not a number")
    except _DAMAGE as error:
        cause = "That is not a sound file of weights."
        raise Refusal("bad_request", cause, f"({error})") from error
    return about, weights


_DAMAGE = (
    ValueError,
    TypeError,
    KeyError,
    EOFError,
    RuntimeError,
    BadZipFile,
    zlib.error,
    struct.error,
)
