"""What is installed, as menus, forms and help pages need it."""

from collections.abc import Mapping
from typing import Literal

from attrs import asdict, evolve, frozen

from cardgolf.engine import Language, OptionInfo, Plugins


@frozen
class VariantInfo:
    name: str
    title: str
    summary: str
    rules: list[str]
    """Paragraphs."""
    min_players: int
    max_players: int
    goal: Literal["low", "high"]
    options: list[OptionInfo]
    presets: dict[str, dict[str, str | int | float | bool | None]]
    preset_labels: dict[str, str]
    bots: list[str]
    family: str
    """The heading that a list of games puts it under, if any."""


def variant_info(
    plugins: Plugins,
    name: str,
    language: Language | None = None,
    options: Mapping[str, object] | None = None,
) -> VariantInfo:
    """`summary` and `rules` are those under `options`, which may name a preset."""
    variant = plugins.variant(name)
    words = variant.translating(language or Language())
    chosen = asdict(plugins.rules(name, None, options).options) if options else None
    summary, *rules = variant.paragraphs(words, chosen) or [""]
    return VariantInfo(
        variant.name,
        words(variant.title),
        summary,
        rules,
        variant.players[0],
        variant.players[-1],
        variant.goal,
        [
            evolve(info, help=words(info.help), group=words(info.group))
            for info in variant.option_infos()
        ],
        {name: dict(preset) for name, preset in variant.presets.items()},
        {name: words(name) for name in variant.presets},
        list(plugins.bots(variant.name)),
        words(variant.family),
    )


def variant_infos(plugins: Plugins, language: Language | None = None) -> list[VariantInfo]:
    return [variant_info(plugins, name, language) for name in plugins.variants]
