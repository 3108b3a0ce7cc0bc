"""What every response has in common: security headers, errors, and what templates can use."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from http import HTTPStatus

from flask import Flask, Response, abort, jsonify, make_response, render_template, request
from jinja2.ext import Extension
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from stillroom import bounds, wording
from stillroom.jobs.turns import in_turns
from stillroom.language.translatable import Translatable, _
from stillroom.refusal import Refusal
from stillroom.script.kinds import KINDS
from stillroom.server.web import translating
from stillroom.server.web.assets import asset, static_file
from stillroom.server.web.homework import homework_html
from stillroom.server.web.long_pages import PausingEnvironment
from stillroom.settings import WEB_ROOT
from stillroom.validation import M, parse

_FORM_OVERHEAD_BYTES = 100_000
_CHUNK_BYTES = 65_536


class _Unindented(Extension):
    """A template's indentation is for its readers, and need not go to every phone."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source) if name and name.startswith("participant/") else source


def new_flask(require_store: Callable[[], None]) -> Flask:
    app = Flask("stillroom", static_folder=None, template_folder=WEB_ROOT / "templates")
    app.config.update(
        MAX_CONTENT_LENGTH=bounds.UPLOAD_BYTES + _FORM_OVERHEAD_BYTES,
        MAX_FORM_MEMORY_SIZE=bounds.UPLOAD_BYTES,
    )
    app.json = translating.TranslatingJson(app)
    app.jinja_environment = PausingEnvironment
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "extensions": [_Unindented]}
    app.jinja_env.filters.update(
        about=wording.about,
        clock_time=wording.clock_time,
        day=wording.day,
        day_and_time=wording.day_and_time,
        figure=wording.figure,
        homework_html=homework_html,
        hours_and_minutes=wording.hours_and_minutes,
        in_turns=in_turns,
        listed=wording.listed,
        megabytes=wording.megabytes,
        percent_of=wording.percent_of,
    )
    app.jinja_env.globals.update(asset=asset, bounds=bounds, kinds=KINDS)
    translating.install(app)
    app.add_url_rule("/static/<path:filename>", "static", static_file)
    app.add_url_rule("/healthz", "health", partial(_health, require_store))
    app.register_error_handler(Refusal, refusal_response)
    app.register_error_handler(HTTPException, _http_error)
    app.before_request(_refuse_nul)
    app.after_request(_secure)
    return app


def body(model: type[M]) -> M:
    """Return the request's JSON body, validated against `model`."""
    return parse(model, request.get_data())


def body_in_chunks(most_bytes: int, too_large: Translatable) -> Iterator[bytes]:
    """Yield the request's body in chunks, for one that is over the usual limit and too large for memory."""
    request.max_content_length = most_bytes + 1  # Werkzeug refuses a body of no stated length once it reaches this.
    if (request.content_length or 0) > most_bytes:
        raise Refusal("too_large", too_large)
    if request.headers.get("Transfer-Encoding", "").lower() == "chunked":
        request.environ["wsgi.input_terminated"] = True  # eventlet does not say so, and Werkzeug would read nothing.
    try:
        yield from in_turns(iter(lambda: request.stream.read(_CHUNK_BYTES), b""))
    except RequestEntityTooLarge:
        raise Refusal("too_large", too_large) from None


def page_number(name: str) -> int:
    """Return the page number in the query, counted from 1. A missing or invalid one gives 1."""
    number = request.args.get(name, 1, type=int)
    return number if 0 < number < 2**24 else 1


def refusal_response(refusal: Refusal) -> Response:
    if request.path.startswith(("/api/", "/healthz")):
        return make_response(jsonify(refusal.as_json()), refusal.status)
    return make_response(render_template("refused.html", refusal=refusal), refusal.status)


def _health(require_store: Callable[[], None]) -> dict[str, bool]:
    require_store()
    return {"ready": True}


def _refuse_nul() -> None:
    """Answer 404 to a path with a NUL character. No id has one, and PostgreSQL would fail on it."""
    if "\0" in request.path:
        abort(404)


def _http_error(error: HTTPException) -> Response:
    if error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:  # A player reads the true length from its headers.
        return make_response("", error.code, error.get_headers())
    error_word, message = {
        404: ("not_found", _("There is nothing at this address.")),
        405: ("wrong_method", _("This address does not take %(method)s requests.", method=request.method)),
        413: (
            "too_large",
            _(
                "That is too large. The limits are %(file)s for a file and %(text)s for a script's text.",
                file=wording.megabytes(bounds.UPLOAD_BYTES),
                text=wording.megabytes(bounds.SCRIPT_BYTES),
            ),
        ),
        500: ("server_error", _("Something went wrong in Stillroom. Please try again.")),
    }.get(error.code or 500, ("bad_request", _("That request could not be read.")))
    return refusal_response(Refusal(error_word, message))


def _secure(response: Response) -> Response:
    # Older Safari does not count WebSockets as 'self'.
    sockets = f" ws://{request.host} wss://{request.host}" if request.host else ""
    if response.mimetype not in ("text/javascript", "text/css"):  # A policy means nothing on these.
        response.headers["Content-Security-Policy"] = (
            f"default-src 'self'; connect-src 'self'{sockets}; img-src 'self' data:; media-src 'self' blob:; "
            "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
        )
    response.headers["X-Content-Type-Options"] = "nosniff"
    if response.mimetype == "text/html":
        response.headers.setdefault("Permissions-Policy", "microphone=()")
    response.headers["Referrer-Policy"] = "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
