"""Going over a game again: its record, its replay and its review."""

from itertools import islice

from attrs import evolve
from starlette.responses import Response

from cardgolf.engine import Refusal
from cardgolf.engine import games as engine
from cardgolf.engine.games import ResultView, to_json
from cardgolf.frontends.web.server.calls import Call, Json

_FRAMES = 2000


def record(call: Call) -> Response:
    game = call.finished("record")
    return Response(
        "".join(engine.export(call.host.store.read(game.id))),
        media_type="application/jsonl; charset=utf-8",
        headers={"Content-Disposition": f'attachment; filename="cardgolf-{game.id}.jsonl"'},
    )


def replay(call: Call) -> Json:
    game, seat, since = call.game, call.number("seat"), call.number("since") or 0
    if seat is None:
        seat = call.onlooker
    elif seat != call.onlooker:
        call.finished("replay as another seat")
    if (face_up := call.query.get("face_up", "0")) not in ("0", "1"):
        raise Refusal("bad_request", "`face_up` must be 0 or 1.")
    events, words = (
        list(call.host.store.read(game.id)),
        call.host.language(game.variant, call.language),
    )
    frames = []
    results: tuple[ResultView, ...] = ()
    for view in islice(engine.replay(events, seat, face_up == "1", words), since, since + _FRAMES):
        results, frame = view.results, to_json(evolve(view, results=()))
        del frame["results"]
        frames.append(frame | {"finished": len(results)})
    more = len(events) > since + _FRAMES
    return {"frames": frames, "results": to_json(list(results)), "more": more}


def review(call: Call) -> Json:
    job = call.club.reviews.job(call.finished("review").id)
    ready = {"review": to_json(job.outcome.result())} if job.outcome.done() else {}
    return {"done": job.done, "total": job.total} | ready
