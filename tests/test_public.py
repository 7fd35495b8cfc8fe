"""What the manual shows is pinned in `public.txt`. To take a line away needs an upgrade step."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import click
from attrs import fields_dict

from cardgolf.engine.games import View
from cardgolf.engine.plugins.hooks import Hooks
from cardgolf.frontends.cli import BUILT_IN, cardgolf
from cardgolf.frontends.club.routes import ROUTES

HERE = Path(__file__).parent
DOCS = HERE.parent / "docs"
MODULES = ("engine", "engine.kit", "engine.games", "engine.testing", "eventstore", "frontends.rl")
MADE_BY_USERS = {
    *("Bot", "Host", "Language", "Match", "Offer", "Part", "Plugins", "Projection", "Refusal"),
    *("Choice", "Ranking", "Stacked", "Tap", "Variant"),
}


def code_words(text):
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", text))))


def shown_with(name):
    """The words in the reference's rows or section on a name, and in the pages that they link."""
    reference = (DOCS / "api.md").read_text("utf-8")
    rows = re.findall(rf"^\| [^|]*`{name}[`(].*", reference, re.MULTILINE)
    section = re.findall(
        rf"^(?:### `{name}`|`{name}\().*?(?=^#|^\| Name|\Z)", reference, re.M | re.S
    )
    pages = re.findall(r"\]\((\w+\.md)", "".join(rows)) + ["rl.md"] * (not rows + section)
    return code_words("\n".join(rows + section + [(DOCS / it).read_text("utf-8") for it in pages]))


def parameters(function, shown=None):
    """Names, order, kinds and whether there is a default: what a caller depends on."""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in inspect.signature(function).parameters.values()
        if p.name != "self" and not p.name.startswith("_")
    ]
    while shown and bare and bare[-1].default is ... and bare[-1].name not in shown:
        bare.pop()
    return str(inspect.Signature(bare)).replace("=Ellipsis", "=")


def offered():
    for name in MODULES:
        module = import_module(f"cardgolf.{name}")
        for public in module.__all__:
            value, path, shown = getattr(module, public), f"{name}.{public}", shown_with(public)
            is_called = inspect.isfunction(value) or public in MADE_BY_USERS
            yield path + (parameters(value, shown) if is_called else "")
            for member, held in inspect.getmembers_static(value) if inspect.isclass(value) else ():
                if member in shown and not member.startswith("_"):
                    is_method = inspect.isfunction(held)
                    yield f"{path}.{member}" + (parameters(held, shown) if is_method else "")
    for name, spec in vars(Hooks).items():
        if not name.startswith("_"):
            yield f"hook {name}{parameters(spec)}"
    for route in ROUTES:
        yield f"route {route}"
    for name in BUILT_IN:
        command = cardgolf.get_command(click.Context(cardgolf), name)
        for flag in (flag for p in command.params for flag in p.opts + p.secondary_opts):
            yield f"cardgolf {name} {flag if flag.startswith('-') else flag.upper()}"


def test_what_is_offered_is_what_is_pinned():
    now, pinned = set(offered()), (HERE / "public.txt").read_text().splitlines()
    assert pinned == sorted(set(pinned)) and not now - set(pinned)
    assert [line for line in pinned if not any(still_serves(new, line) for new in now)] == []


def still_serves(new, old):
    """Whether a call or a hook that was written for the line `old` works with `new`."""
    (name, _, has), (old_name, _, had) = (line.rstrip(")").partition("(") for line in (new, old))
    if new == old or name != old_name or "(" not in old or "(" not in new:
        return new == old
    has, had = has.split(", "), had.split(", ") if had else []
    kept = all(a in (b, f"{b}=") for a, b in zip(has, had, strict=False)) and len(has) >= len(had)
    # A hook may leave out any argument. A caller may leave out only one that has a default.
    return kept and all(name.startswith("hook ") or p[-1] in "=*" for p in has[len(had) :])


def test_a_signature_may_gain_only_what_a_caller_can_leave_out():
    assert still_serves("f(a=, b=, *, c=)", "f(a, b=)") and still_serves(
        "hook h(a, b)", "hook h(a)"
    )
    for changed in "f(a)", "f(b, a)", "f(a, b)", "f(a, b=, c)", "f(a, *, b=)", "g(a, b=)":
        assert not still_serves(changed, "f(a, b=)")


def test_the_reference_names_every_public_name_and_hook():
    reference = code_words((DOCS / "api.md").read_text("utf-8"))
    names = {name for module in MODULES for name in import_module(f"cardgolf.{module}").__all__}
    assert names | {hook for hook in vars(Hooks) if not hook.startswith("_")} <= reference


def test_the_protocol_describes_every_field_of_a_view():
    assert set(fields_dict(View)) <= code_words((DOCS / "protocol.md").read_text("utf-8"))


def test_the_engine_and_the_frontends_name_no_game(plugins):
    # Hearts and Spades are suits as well.
    games = re.compile(
        "|".join(rf"\b{name}\b" for name in plugins.variants if name not in ("hearts", "spades")),
        re.IGNORECASE,
    )
    naming = {
        file.name
        for part in ("engine", "eventstore", "frontends")
        for file in (HERE.parent / part).rglob("*")
        if file.suffix in (".py", ".js", ".css", ".html") and games.search(file.read_text("utf-8"))
    }
    assert naming == {"settings.py"}  # the game that is played by default
