"""The routes under the key."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from scorekeeper import exporting
from scorekeeper.errors import RETRY, InputError, ScorekeeperError, StorageError
from scorekeeper.language import tr
from scorekeeper.phones import panels, submissions, view
from scorekeeper.phones.guard import MOST_BYTES, Guard, refusal
from scorekeeper.phones.room import Room
from scorekeeper.phones.submissions import BY_ROUTE

MOST_STREAMS = 40
_BODY_SECONDS = 10
_STREAM_SECONDS = 600  # a phone that vanished gives up its place, and the others reconnect unseen
_CONFLICTS = (
    *("wrong-game", "wrong-deal", "changed-meanwhile", "second-out", "id-reused"),
    *("game-over", "not-seated", "deleted-game", "unknown-game", "just-entered"),
)
_STATUSES = dict.fromkeys(_CONFLICTS, 409) | {
    "hands-only": 403,
    "no-table": 404,
    "not-json": 415,
    "too-many-games": 429,
    "too-many-questions": 429,
    "no-answer": 503,
}
_EVEN_WITH_HANDS_ONLY = ("", "tables", "state", "events", "hands", "buys", "panels/invite")
_FILES = (
    Path(exporting.__file__).with_name("sheet.css"),
    *view.PAGE.glob("*.css"),
    *view.PAGE.glob("*.js"),
)
_COMMENT = re.compile(r"//.*|/\*[^*]*\*/")
_Handler = Callable[[Room, Request], Awaitable[Response]]


def application(room: Room, key: str, hosts: Collection[str]) -> ASGIApp:
    def route(name: str, handler: _Handler, method: str = "GET") -> Route:
        async def answer(request: Request) -> Response:
            if room.hands_only and name not in _EVEN_WITH_HANDS_ONLY:
                raise submissions.hands_only()
            await room.look()
            return await handler(room, request)

        return Route(f"/{key}/{name}", answer, methods=[method])

    routes = [
        route("", _page),
        route("tables", _tables),
        route("state", _state),
        route("events", _events),
        route("export", _export),
        route("questions", _question, "POST"),
        *(route(name, partial(_submit, kind, key), "POST") for name, kind in BY_ROUTE.items()),
        *(route(f"panels/{name}", partial(_panel, name, key)) for name in panels.NAMES),
        *(Route(f"/{key}/{path.name}", _file(path), methods=["GET"]) for path in _FILES),
    ]
    handlers = {HTTPException: _no_route, ScorekeeperError: _refused}
    app = Starlette(routes=routes, exception_handlers=handlers)
    return Guard(RequestBodyLimitMiddleware(app, MOST_BYTES), key, hosts)


async def _page(room: Room, request: Request) -> Response:
    """It opens on the table that is asked for, or the only one in play, or else on them all."""
    playing = [uuid for uuid, table in room.tables.items() if table.is_in_play]
    usual = view.LOBBY if playing[1:] else next(iter(playing), None)
    scene = room.scene(request.query_params.get("game", usual)) or room.lobby
    return HTMLResponse(view.page(scene.drawn().board))


async def _tables(room: Room, _: Request) -> Response:
    return JSONResponse(room.lobby.state())


async def _state(room: Room, request: Request) -> Response:
    table = room.table(request.query_params.get("game"))
    if table.trouble:
        raise table.trouble.with_traceback(None)
    return JSONResponse(room.scene_of(table).state())


async def _events(room: Room, request: Request) -> Response:
    if (uuid := request.query_params.get("game")) not in (None, view.LOBBY):
        room.table(uuid)  # with none named, the stream waits for the first game
    if room.watching.total() >= MOST_STREAMS:
        message = tr("Too many screens are showing this table. Close one, and try again.")
        return refusal(503, "too-many-streams", message)
    if request.method == "HEAD":  # the page asks so, to learn why its stream failed
        return Response(media_type="text/event-stream")
    owner = request.query_params.get("player", "")
    known = any(owner in table.game.names for table in room.tables.values())
    return _Stream(room, uuid, owner if known else "")


class _Stream(StreamingResponse):
    def __init__(self, room: Room, uuid: str | None, owner: str) -> None:
        super().__init__(room.events(uuid), media_type="text/event-stream")
        self._room, self._owner = room, owner

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._room.watching[self._owner] += 1
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(_STREAM_SECONDS):
                    await super().__call__(scope, receive, send)
        finally:
            self._room.watching[self._owner] -= 1


async def _export(room: Room, request: Request) -> Response:
    game = room.table(request.query_params.get("game", "")).game
    page = await room.consult(lambda desk: desk.keeper.exports.game("html", game).data)
    saved_as = f'attachment; filename="game-{game.id}.html"'
    return HTMLResponse(page, headers={"Content-Disposition": saved_as})


async def _panel(name: str, key: str, room: Room, request: Request) -> Response:
    html = await panels.draw(room, name, request.query_params, f"{request.base_url}{key}/")
    return JSONResponse({"html": html})


async def _question(room: Room, request: Request) -> Response:
    asked = submissions.read(await _body(request), submissions.Asked)
    return JSONResponse(await panels.ruling(room, asked))


async def _submit(
    kind: type[submissions.Submission], key: str, room: Room, request: Request
) -> Response:
    sent = submissions.read(await _body(request), kind)
    if isinstance(sent, submissions.Start):
        sent = sent.salted(key)
    receipt = await (room.consult(sent.send) if sent.preview else room.submit(sent))
    return JSONResponse(panels.outcome(receipt))


async def _body(request: Request) -> bytes:
    media_type = request.headers.get("content-type", "").partition(";")[0]
    if media_type.strip().lower() != "application/json":
        raise InputError("not-json", tr("Send JSON, as application/json."))
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            return await request.body()
    except (TimeoutError, ClientDisconnect):
        raise InputError("unreadable", tr("The request was cut short. Send it again.")) from None


def _file(path: Path) -> Callable[[Request], Response]:
    """Without its indents and lines of comment, to keep the first load small."""
    lines = map(str.strip, path.read_text("utf-8").splitlines())
    content = "\n".join(line for line in lines if line and not _COMMENT.fullmatch(line))
    # Not from `mimetypes`, since Windows may have been told that a script is plain text.
    media_type = "text/css" if path.suffix == ".css" else "text/javascript"
    return lambda _: Response(content, media_type=media_type)


async def _refused(_: Request, error: Exception) -> Response:
    assert isinstance(error, ScorekeeperError)
    if not isinstance(error, StorageError):
        retry = next((remedy.options for remedy in error.remedies if remedy.action == RETRY), {})
        version = {"version": retry["version"]} if "version" in retry else {}
        return refusal(_STATUSES.get(error.code, 400), error.code, view.worded(error), **version)
    # The store's own messages name paths, and things to do at the laptop.
    if error.code == "store-locked":
        return refusal(503, error.code, tr("The laptop is busy. Try again in a moment."))
    return refusal(503, error.code, tr("The laptop cannot save just now. Its screen says why."))


async def _no_route(_: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = tr("That is not the table's address. Scan the code again.")
    return refusal(error.status_code, "no-route", message)
