"""The one address to which phones and remotes send every sealed call. What they really ask for is inside."""

import json
from collections.abc import Iterable
from contextlib import suppress
from io import BytesIO
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request
from werkzeug import Response
from werkzeug.exceptions import HTTPException
from werkzeug.test import run_wsgi_app
from werkzeug.wsgi import get_content_length, get_input_stream

from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.sealing import Opened, Seals

_PATH = "/sealed"
_LARGEST_ENVELOPE = 200_000
_SENDER = "stillroom.sealed_by"
_MAY_ASK_FOR = ("/api/", "/console/")  # A reply is held in memory, so nothing that sends sound to all comers.
_REPLY_HEADERS = ("X-Version", "Content-Security-Policy")


def sealed_by() -> str | None:
    """Return the public key that sealed this request, if it was sealed."""
    return request.environ.get(_SENDER)


def take_sealed_calls(app: Flask, seals: Seals) -> None:
    """This is in front of Flask, because a view that called another would make each answer cost two requests."""
    plain = app.wsgi_app

    def reply_to(opened: Opened, outer: WSGIEnvironment) -> str:
        body, status, headers = run_wsgi_app(plain, _request_inside(opened, outer), buffered=True)
        kept = {name: headers[name] for name in _REPLY_HEADERS if name in headers}
        return opened.seal({"status": int(status[:3]), "headers": kept, "body": b"".join(body).decode()})

    def front(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if (environ["REQUEST_METHOD"], environ.get("PATH_INFO")) != ("POST", _PATH):
            return plain(environ, start_response)
        try:
            response = Response(reply_to(seals.open(_envelope_in(environ)), environ))
        except Refusal as refusal:
            response = Response(json.dumps(refusal.as_json()), refusal.status, mimetype="application/json")
        return response(environ, start_response)

    app.wsgi_app = front  # type: ignore[method-assign]
    app.jinja_env.globals["seal_terms"] = seals.terms


def _envelope_in(environ: WSGIEnvironment) -> bytes:
    if (get_content_length(environ) or 0) > _LARGEST_ENVELOPE:
        raise Refusal("too_large", _("That is too long to send. Please shorten it."))
    if environ.get("HTTP_TRANSFER_ENCODING", "").lower() == "chunked":
        environ["wsgi.input_terminated"] = True  # A proxy may send it so, and eventlet does not say.
    with suppress(HTTPException):
        return get_input_stream(environ, max_content_length=_LARGEST_ENVELOPE).read()
    raise Refusal("bad_request", _("That request could not be read."))


def _request_inside(opened: Opened, outer: WSGIEnvironment) -> WSGIEnvironment:
    """Of the headers that came in clear only the host is kept, so no cookie or key counts."""
    call, body = opened.call, opened.call.body.encode()
    path, _mark, query = call.path.partition("?")
    if not (path.startswith(_MAY_ASK_FOR) and call.path.isascii()):
        raise Refusal("not_found", _("There is nothing at this address."))
    return {
        **{name: value for name, value in outer.items() if name == "HTTP_HOST" or not name.startswith("HTTP_")},
        "REQUEST_METHOD": call.method,
        "PATH_INFO": path,
        "QUERY_STRING": query,
        "CONTENT_TYPE": "application/json",
        "CONTENT_LENGTH": str(len(body)),
        "HTTP_X_KNOWN_VERSION": call.known_version,
        "wsgi.input": BytesIO(body),
        _SENDER: opened.sender,
    }
