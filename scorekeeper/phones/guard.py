"""Who is answered at all, in which language, and what every answer carries."""

from collections.abc import Collection
from hmac import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scorekeeper.language import speaking, tr
from scorekeeper.phones.languages import asked_for

MOST_BYTES = 4096
_ALWAYS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def refusal(status: int, code: str, message: str, **more: object) -> Response:
    return JSONResponse({"error": {"code": code, "message": message}, **more}, status)


class Guard:
    """Other sites can post to this computer from a browser on the Wi-Fi, or rebind a name to it."""

    def __init__(self, app: ASGIApp, key: str, hosts: Collection[str]) -> None:
        self._app, self._key, self._hosts = app, key.encode(), hosts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        too_large = False

        async def with_our_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_ALWAYS)
            await send(message)

        async def unless_too_large(message: Message) -> None:
            """Starlette says so in plain text, and every refusal of ours has a code."""
            nonlocal too_large
            if not (too_large := too_large or message.get("status") == 413):
                await with_our_headers(message)

        with speaking(asked_for(HTTPConnection(scope))):
            await (self._turn_away(scope) or self._app)(scope, receive, unless_too_large)
            if too_large:
                message = tr("A request is at most {n} bytes.", n=MOST_BYTES)
                await refusal(413, "too-large", message)(scope, receive, with_our_headers)

    def _turn_away(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self._hosts:
            return refusal(
                403, "wrong-host", tr("Open the address exactly as the laptop shows it.")
            )
        if headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return refusal(403, "wrong-origin", tr("Only the table's own page can do that."))
        if not compare_digest(scope["raw_path"][1:].partition(b"/")[0], self._key):
            return refusal(
                404, "wrong-key", tr("That is not the table's address. Scan the code again.")
            )
        return None
