"""A file of weights: numpy's own archive of arrays, with a note of the rules that they are for."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import numpy as np

from cardgolf.engine import Refusal, Rules
from cardgolf.frontends.bots.learning.features import features
from cardgolf.frontends.bots.learning.network import Network, shapes

FORMAT = 1
LARGEST = 32 << 20
"""Bytes, as a file and unpacked."""


def packed(net: Network, rules: Rules) -> bytes:
    file = io.BytesIO()
    arrays = {name: array.astype(np.float16) for name, array in net.items()}
    np.savez_compressed(file, about=json.dumps(_about(rules)), **arrays)  # type: ignore[arg-type]
    return file.getvalue()


def read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST + 1)
    except OSError as error:
        raise Refusal(
            "bad_request", f"Cannot read the weights {path}: {error.strerror}."
        ) from error


def unpacked(data: bytes, rules: Rules) -> Network:
    return _checked(*_opened(data), rules)


def _checked(about: Mapping[str, object], net: Network, rules: Rules) -> Network:
    if about != _about(rules):
        wanted = _in_words(_about(rules))
        raise Refusal("bad_request", f"These weights are for {_in_words(about)}, not {wanted}.")
    if {name: array.shape for name, array in net.items()} != shapes(features(rules).sizes):
        raise Refusal(
            "bad_request", "These weights are for other cards or zones. Train them again."
        )
    return net


@lru_cache(32)
def shipped(rules: Rules) -> Network | None:
    """The variant's own for so many players. A game that extends it does not inherit them."""
    for path in map(Path, rules.variant.weights):
        try:
            about, net = _opened(read(path))
            inherited = rules.variant.extends and about.get("variant") != rules.variant.name
            if about.get("players") == rules.players and not inherited:
                return _checked(about, net, rules)
        except Refusal as refusal:
            raise Refusal("plugin_error", f"{path.name} cannot be used.", str(refusal)) from refusal
    return None


def _about(rules: Rules) -> dict[str, object]:
    game = {"variant": rules.variant.name, "rules": [*rules.versions], "players": rules.players}
    return {"format": FORMAT, **game}


def _in_words(about: Mapping[str, object]) -> str:
    variant, rules, players, format_ = map(about.get, ("variant", "rules", "players", "format"))
    later = f" in format {format_}" * (format_ != FORMAT)
    return f"{variant} (rules {rules}, players: {players}){later}"


def _opened(data: bytes) -> tuple[dict[str, object], Network]:
    """Nothing is unpickled, so no file can run code."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if max(len(data), sum(it.file_size for it in archive.infolist())) > LARGEST:
                raise ValueError(f"it holds more than {LARGEST >> 20} MB")
        with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
            about = dict(json.loads(arrays["about"].item()))
            net = {name: arrays[name].astype(np.float32) for name in arrays if name != "about"}
        if not all(np.isfinite(array).all() for array in net.values()):
            raise ValueError("a weight is not a number")
    except (
        ValueError,
        TypeError,
        KeyError,
        EOFError,
        MemoryError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise Refusal(
            "bad_request", "That is not a sound file of weights.", f"({error})"
        ) from error
    return about, net
