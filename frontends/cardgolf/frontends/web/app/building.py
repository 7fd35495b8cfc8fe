"""The app as static files.

All but the few files at the top stand in folders that are named after their content. So no cache,
the browser's or a host's, can mix two builds.
"""

import hashlib
import json
import re
import shutil
from pathlib import Path

from cardgolf.engine import Refusal
from cardgolf.frontends.web.app.packages import Files, Packed, files_under, pack
from cardgolf.frontends.web.app.runtime import VERSION, runtime_files

_WEB = Path(__file__).parent.parent
_SHELL = _WEB / "app" / "shell"
_OUR_FOLDER = re.compile(r"(app|pyodide)-[0-9a-f]{12}")
_MARK = "cardgolf-app.txt"
_ABOUT = f"""`cardgolf build-app` made this folder, and may write a new build into it.

It holds Pyodide {VERSION}, unchanged (Mozilla Public License 2.0; its source is at
https://github.com/pyodide/pyodide), which includes CPython (PSF License). Cardgolf is under the
MIT licence. Each Python library's licence is beside it in python.zip.
"""
_HEAD = """\
    <meta http-equiv="Content-Security-Policy" content="default-src 'self'; img-src 'self' data: blob:" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <link rel="stylesheet" href="{shell}/app.css" />
"""  # noqa: E501


def build(folder: Path, pyodide: Path | None = None) -> Packed:
    """Write the app, in place of an earlier build. Other files beside that build are kept."""
    is_taken = any(folder.iterdir()) if folder.is_dir() else folder.exists()
    if is_taken and not (folder / _MARK).is_file():
        cause = f"{folder} was not made by build-app, so it was left as it is."
        raise Refusal("bad_request", f"{cause} Name a new or empty folder.")
    runtime, packed = runtime_files(pyodide), pack()
    files = {_MARK: _ABOUT.encode()} | _site(runtime, packed)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    current = {name.partition("/")[0] for name in files}
    for old in folder.iterdir():
        if _OUR_FOLDER.fullmatch(old.name) and old.name not in current:
            shutil.rmtree(old)
    return packed


def _site(runtime: Files, packed: Packed) -> Files:
    """In the order to write them: each file comes after all that it names."""
    ours = files_under(_WEB / "page") | _inside("app", files_under(_SHELL))
    ours["python.zip"] = packed.archive
    for code, replies in packed.first_replies.items():
        ours[f"first-replies/{code}.json"] = json.dumps(replies, ensure_ascii=False).encode()
    pyodide = _named("pyodide", runtime)
    app = _named("app", ours | {pyodide: b""})
    worker = ours.pop("app/shell/service-worker.js").decode()
    page = _index(ours.pop("page/index.html").decode(), app, pyodide)
    # An installed app remembers where these are, so they have the same place in every build.
    top = {n: ours.pop(f"app/shell/{n}") for n in ("icon-192.png", "icon-512.png", "manifest.json")}
    files = _inside(pyodide, runtime) | _inside(app, ours) | top
    listed = [[name, len(content), _hash(content)] for name, content in files.items()]
    described = json.dumps({"name": app, "page": page, "files": listed})
    worker = worker.replace('"SHELL"', json.dumps(f"{app}/app/shell"))
    last = {"build.json": described, "index.html": page, "service-worker.js": worker}
    return files | {name: text.encode() for name, text in last.items()}


def _index(page: str, app: str, pyodide: str) -> str:
    """The server's own page, told where its files are and to start with the app's script."""
    shell = f"{app}/app/shell"
    page = re.sub(r'\b(href|src)="(?!#)', rf'\1="{app}/page/', page)
    page = page.replace("<html ", f'<html data-main="{shell}/main.js" data-pyodide="{pyodide}" ')
    return page.replace("  </head>", _HEAD.format(shell=shell) + "  </head>")


def _inside(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _named(kind: str, files: Files) -> str:
    listing = json.dumps({name: _hash(content) for name, content in files.items()}, sort_keys=True)
    return f"{kind}-{_hash(listing.encode())[:12]}"


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
