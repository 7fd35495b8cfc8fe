"""What is the same for everyone: variants, translations, QR codes and the store's health."""

import io

from attrs import frozen

from cardgolf.engine import Refusal
from cardgolf.frontends.club.calls import Call
from cardgolf.frontends.installed import variant_info
from cardgolf.frontends.languages import LANGUAGES
from cardgolf.frontends.protocol.replies import Document, VariantList
from cardgolf.frontends.protocol.requests import Options, Variants

_MAX_QR = 500


@frozen
class QrText:
    text: str


@frozen
class HouseRules:
    variant: str
    options: Options | None = None


@frozen
class RulesText:
    summary: str
    rules: list[str]
    players: int
    """The fewest who can play under them."""
    most_players: int
    for_more_players: dict[str, int]
    """An option that would seat more, such as a second pack, if there is one."""


@frozen
class Translations:
    catalogue: dict[str, str | dict[str, str]]
    languages: list[str]


@frozen
class Healthy:
    pass


def health(call: Call) -> Healthy:
    """Status 200 if the store answers and takes moves, and otherwise 503."""
    call.host.store.position()
    call.service.clocks.probe()
    return Healthy()


def variants(call: Call) -> VariantList:
    """The installed games, with their rules, player counts, options, presets and bots."""
    return call.operations.variants(Variants())


def rules(call: Call, asked: HouseRules) -> RulesText:
    """A game's rules in words under these options, and how many may play by them."""
    info = variant_info(call.host.plugins, asked.variant, call.language, asked.options)
    its = call.host.plugins.rules(asked.variant, None, asked.options)
    return RulesText(
        info.summary, info.rules, its.players, its.most_players, its.for_more_players()
    )


def catalogue(call: Call) -> Translations:
    """The page's texts in the language of `?lang=`."""
    texts = call.language.catalogue.items()
    return Translations({k: v if isinstance(v, str) else {**v} for k, v in texts}, [*LANGUAGES])


def qr(call: Call, asked: QrText) -> Document:
    """A QR code of up to 500 characters, as SVG. It is a POST so that no proxy logs the link."""
    import segno

    if not 0 < len(asked.text) <= _MAX_QR:
        raise Refusal(
            "too_large" if asked.text else "bad_request", f"`text` has 1 to {_MAX_QR} characters."
        )
    svg = io.BytesIO()
    segno.make_qr(asked.text).save(svg, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return Document(svg.getvalue(), "image/svg+xml")
