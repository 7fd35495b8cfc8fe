"""The pinned Pyodide. It comes from npm or from a folder, and either way each file is checked."""

import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from cardgolf.engine import Refusal

VERSION, PYTHON = "314.0.8", "3.14"
_SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
_BY_HAND = (
    f"On any machine that has npm and a network, run `npm pack pyodide@{VERSION}`. Unpack the file"
    " that it writes, and name its folder `package` with --pyodide FOLDER."
)


def runtime_files(folder: Path | None) -> dict[str, bytes]:
    files = _read(folder) if folder else _fetch()
    for name, content in files.items():
        if hashlib.sha256(content).hexdigest() != _SHA256[name]:
            raise _refusal(f"{name} from {folder or 'npm'} does not have Pyodide {VERSION}'s hash.")
    # Many hosts serve `.mjs` with a type that a browser will not run.
    return {name.replace(".mjs", ".js"): content for name, content in files.items()}


def _read(folder: Path) -> dict[str, bytes]:
    for name in _SHA256:
        if not (folder / name).is_file():
            raise _refusal(f"{folder} is not an unpacked Pyodide: it has no {name}.")
    return {name: (folder / name).read_bytes() for name in _SHA256}


def _fetch() -> dict[str, bytes]:
    """npm keeps it in its own cache, so only the first build needs the network."""
    if not (npm := shutil.which("npm")):
        raise _refusal("The app's runtime, Pyodide, is fetched with npm, which is not installed.")
    flags = "--prefer-offline", "--ignore-scripts", "--fetch-retries=0", "--loglevel=error"
    with TemporaryDirectory() as scratch:
        command = [npm, "pack", f"pyodide@{VERSION}", *flags]
        done = subprocess.run(
            command, cwd=scratch, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            cause = done.stderr.strip().partition("\n")[0] or f"status {done.returncode}"
            raise _refusal(f"npm could not fetch the app's runtime, Pyodide ({cause}).")
        try:
            with tarfile.open(Path(scratch, f"pyodide-{VERSION}.tgz")) as archive:
                members = {name: archive.extractfile(f"package/{name}") for name in _SHA256}
                return {name: file.read() if file else b"" for name, file in members.items()}
        except (EOFError, KeyError, OSError, tarfile.TarError) as error:
            raise _refusal(f"What npm fetched is not Pyodide {VERSION} ({error}).") from error


def _refusal(cause: str) -> Refusal:
    return Refusal("bad_request", f"{cause} {_BY_HAND}")
