"""The pinned Pyodide. It comes from npm or from a folder, and either way each file is checked."""

import hashlib
import shutil
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from cardgolf.engine import Refusal

# 314.0.8 no longer keeps iOS off a WebAssembly GC call that crashes it (WebKit bug 293113).
VERSION, PYTHON = "314.0.7", "3.14"
_SHA256 = {
    "pyodide.mjs": "6f1d60f7bf529beb300f0f47983c921d3982363640ba20af0e38efdddbc66109",
    "pyodide.asm.mjs": "f7cdc8ece80678ceb712f8e65ebe6d3a83203a180c399865f49612a051693635",
    "pyodide.asm.wasm": "cc36e3cab04fdfc9a63ff13eb52eae2b911bf46c025cc7b281f394bd3de1d5e6",
    "python_stdlib.zip": "fa1957e5777068fc4f7437f96d860ae2fbe9c19732ba06c84e004ec16dd7dd7a",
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
    flags = "--ignore-scripts", "--fetch-retries=0", "--loglevel=error"
    with TemporaryDirectory() as scratch:
        # The cache's list of versions may be older than the pin.
        for source in "--offline", "--prefer-online":
            command = [npm, "pack", f"pyodide@{VERSION}", source, *flags]
            done = subprocess.run(
                command, cwd=scratch, capture_output=True, text=True, errors="replace"
            )
            if not done.returncode:
                break
        else:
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
