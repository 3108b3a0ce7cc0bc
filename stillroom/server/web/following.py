"""The server's half of static/shared/follow.js, by which an open page learns that it is out of date."""

from http import HTTPStatus

from flask import Response, abort, after_this_request, g, request

from stillroom.codes import digest


def follows(*basis: object) -> None:
    """Give this reply a version, made from all that it depends on. If the caller has that version, stop with 204.

    Call this before reading anything else, so that a change made meanwhile is fetched next time.
    """
    version = g.version = digest(repr(basis))[:16]
    if request.headers.get("X-Known-Version") == version:
        abort(Response(status=HTTPStatus.NO_CONTENT))

    @after_this_request
    def name_it(response: Response) -> Response:
        response.headers["X-Version"] = version
        return response
