"""Writing a new plugin package from the templates in this folder."""

import re
from pathlib import Path
from string import Template

from cardgolf.engine import Plugins, Refusal

FILES = {
    "pyproject.toml": "pyproject.toml.template",
    "README.md": "README.md.template",
    "${module}.py": "variant.py.template",
    "tests/test_${module}.py": "test.py.template",
}
EXTENDING = {
    "${module}.py": "extending.py.template",
    "tests/test_${module}.py": "extending_test.py.template",
}


def scaffold(folder: Path, plugins: Plugins, extends: str | None = None) -> str:
    """Returns the game's name, which is the folder's."""
    name = folder.name.lower()
    if not re.fullmatch(r"[a-z]([a-z0-9_-]{0,34}[a-z0-9])?", name):
        raise Refusal(
            "bad_request",
            f"{folder.name!r} will not do as a game's name. Use up to 36 letters, digits and"
            " hyphens, starting with a letter, such as my-game.",
        )
    if name in plugins.variants and not plugins.variants[name].gives_way:
        raise Refusal("bad_request", f"There is already a game named {name}.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Refusal("bad_request", f"{folder} is already there, and has been left as it is.")
    blanks = {
        "name": name,
        "module": f"cardgolf_{name.replace('-', '_')}",
        "title": re.sub("[-_]+", " ", name).title(),
    }
    if extends is not None:
        base = plugins.variant(extends)
        blanks |= {"base": base.name, "base_title": re.sub(r'["\\]', "", base.title)}
    for target, template in (FILES if extends is None else FILES | EXTENDING).items():
        path = folder / Template(target).substitute(blanks)
        path.parent.mkdir(parents=True, exist_ok=True)
        text = Path(__file__).with_name(template).read_text(encoding="utf-8")
        path.write_text(Template(text).substitute(blanks), encoding="utf-8")
    return name
