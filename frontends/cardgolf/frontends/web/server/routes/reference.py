"""What is the same for everyone: the variants, the translations and QR codes."""

import io

from attrs import frozen
from starlette.responses import Response

from cardgolf.engine import Refusal
from cardgolf.frontends.languages import LANGUAGES
from cardgolf.frontends.service.requests import Variants
from cardgolf.frontends.web.server.calls import Call, Json

_MAX_QR = 500


@frozen
class Code:
    text: str


def variants(call: Call) -> Json:
    return call.perform(Variants())


def catalogue(call: Call) -> Json:
    return {"catalogue": call.language.catalogue, "languages": LANGUAGES}


def qr(call: Call) -> Response:
    import segno

    text = call.read(Code).text
    if not 0 < len(text) <= _MAX_QR:
        raise Refusal(
            "too_large" if text else "bad_request", f"`text` has 1 to {_MAX_QR} characters."
        )
    svg = io.BytesIO()
    segno.make_qr(text).save(svg, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return Response(svg.getvalue(), media_type="image/svg+xml")
