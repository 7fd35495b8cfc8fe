"""The Python that the app takes along: Cardgolf, its plugins, and the libraries that they need."""

import io
import json
import os
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from attrs import frozen
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from cardgolf.engine import Refusal
from cardgolf.frontends.web.app.runtime import PYTHON

Files = dict[str, bytes]

_LIBRARIES = "attrs", "cattrs", "pluggy", "rfc8785", "sqlite-utils"
"""What the service needs. Cardgolf's other dependencies are for the terminal and the server."""
_UNUSED = "pip", "tzdata"
"""sqlite-utils brings these for its own command line."""
_COMPILED = ".so", ".pyd", ".dll", ".dylib"
_BROWSER = {
    "python_version": PYTHON,
    "python_full_version": f"{PYTHON}.0",
    "os_name": "posix",
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "platform_machine": "wasm32",
}


@frozen
class Packed:
    archive: bytes
    first_replies: Mapping[str, object]
    """By language, what the home screen asks for on a new device."""
    games: list[str]
    left_out: list[str]
    """A sentence for each plugin that is not in the archive."""


class _Unfit(Exception):
    pass


def pack() -> Packed:
    try:
        core = _module("cardgolf") | _libraries(map(Requirement, _LIBRARIES), {*_UNUSED})
    except _Unfit as cause:
        raise Refusal("bad_request", f"The app cannot be built: {cause}.") from cause
    core = {name: file for name, file in core.items() if not _is_of_the_shell(name)}
    plugins, left_out = {}, []
    for entry in sorted(metadata.entry_points(group="cardgolf"), key=lambda entry: entry.name):
        try:
            plugins[entry] = {} if entry.value.startswith("cardgolf.") else _plugin(entry)
        except _Unfit as cause:
            left_out.append(f"The plugin {entry.name} ({entry.value}) was left out: {cause}.")
    while True:
        files = {name: file for part in (core, *plugins.values()) for name, file in part.items()}
        files |= _entry_points(plugins)
        problems, games, first_replies = _try_out(files)
        if not problems:
            return Packed(_zipped(files), first_replies, games, left_out)
        left_out += problems.values()
        plugins = {entry: part for entry, part in plugins.items() if entry.name not in problems}


def files_under(path: Path) -> Files:
    """A file, or all that is in a folder, by paths that begin with its own name."""
    found = sorted(path.rglob("*")) if path.is_dir() else [path]
    named = {file.relative_to(path.parent).as_posix(): file for file in found if file.is_file()}
    return {name: file.read_bytes() for name, file in named.items() if _is_wanted(name)}


def _is_wanted(name: str) -> bool:
    """An installer's notes are not: they hold paths of this machine."""
    path = PurePosixPath(name)
    if path.is_absolute() or any(part.startswith((".", "__pycache__")) for part in path.parts):
        return False
    if path.parts[0].endswith((".dist-info", ".egg-info")):
        return path.name not in ("RECORD", "direct_url.json", "entry_points.txt", "SOURCES.txt")
    return path.suffix not in (".pth", ".pyi") and not path.name.startswith("__editable__")


def _is_of_the_shell(name: str) -> bool:
    """The page's own files stay, since a game that is shared is made of them."""
    return name.startswith("cardgolf/frontends/web/app/shell/")


def _plugin(entry: metadata.EntryPoint) -> Files:
    assert entry.dist
    files, top = _installed(entry.dist), entry.module.partition(".")[0]
    if not any(name == f"{top}.py" or name.startswith(f"{top}/") for name in files):
        files |= _module(top)  # it is installed as editable
    if any(name.endswith(_COMPILED) for name in files):
        raise _Unfit("it is not pure Python")
    return files | _libraries(_requirements(entry.dist, entry.extras), {"cardgolf"})


def _libraries(requirements: Iterable[Requirement], seen: set[str]) -> Files:
    files: Files = {}
    for wanted in requirements:
        if {canonicalize_name(wanted.name), str(wanted)} & seen:
            continue
        seen.add(str(wanted))
        try:
            library = metadata.distribution(wanted.name)
        except metadata.PackageNotFoundError as error:
            raise _Unfit(f"it needs {wanted.name}, which is not installed") from error
        if any(file.name.endswith(_COMPILED) for file in library.files or ()):
            raise _Unfit(f"it needs {wanted.name}, which is not pure Python")
        files |= _installed(library) | _libraries(_requirements(library, [*wanted.extras]), seen)
    return files


def _requirements(dist: metadata.Distribution, extras: Sequence[str]) -> Iterator[Requirement]:
    for wanted in map(Requirement, dist.requires or ()):
        settings = (_BROWSER | {"extra": extra} for extra in ("", *extras))
        if not wanted.marker or any(map(wanted.marker.evaluate, settings)):
            yield wanted


def _installed(dist: metadata.Distribution) -> Files:
    named = {file.as_posix(): Path(file.locate()) for file in dist.files or ()}
    return {n: file.read_bytes() for n, file in named.items() if _is_wanted(n) and file.is_file()}


def _module(name: str) -> Files:
    spec = find_spec(name)
    if not (places := spec and (spec.submodule_search_locations or [str(spec.origin)])):
        raise _Unfit(f"there is no module {name}")
    files: Files = {}
    for place in reversed(list(places)):  # of a namespace package's parts, the first is imported
        files |= files_under(Path(place))
    return files


def _entry_points(entries: Iterable[metadata.EntryPoint]) -> Files:
    """They stand together in a distribution of their own, so that one can be left out."""
    lines = ["[cardgolf]", *(f"{entry.name} = {entry.value}" for entry in entries)]
    return {
        "cardgolf_app-0.dist-info/METADATA": b"Name: cardgolf-app\nVersion: 0\n",
        "cardgolf_app-0.dist-info/entry_points.txt": "\n".join(lines).encode(),
    }


def _try_out(files: Files) -> tuple[dict[str, str], list[str], dict[str, object]]:
    """Run `trial` with these files and the standard library alone, as the browser will."""
    with TemporaryDirectory() as scratch:
        ZipFile(io.BytesIO(_zipped(files))).extractall(scratch)
        report = Path(scratch, "trial.json")
        done = subprocess.run(
            [sys.executable, "-S", "-B", "-P", "-m", f"{__package__}.trial", report],
            env=os.environ | {"PYTHONPATH": scratch},
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode or not report.exists():
            cause = done.stderr.strip().rpartition("\n")[2]
            raise Refusal("plugin_error", f"The app's Python does not run by itself: {cause}")
        problems, games, first_replies = json.loads(report.read_bytes())
        return problems, games, first_replies


def _zipped(files: Files) -> bytes:
    """With no dates in it, so that the same files make the same build."""
    with ZipFile(archive := io.BytesIO(), "w") as zipped:
        for name, content in sorted(files.items()):
            zipped.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return archive.getvalue()
