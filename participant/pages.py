"""The pages that anyone may open. None of them sets a cookie."""

from collections.abc import Callable

from flask import Blueprint, Response, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from participant.services import services
from participant.take_home import take_home_page
from stillroom.codes import tidy_code
from stillroom.refusal import Refusal
from stillroom.room.state import Room
from stillroom.web.join_links import chosen_join_link, wifi_qr
from stillroom.web.plumbing import download

blueprint = Blueprint("participant", __name__)


@blueprint.after_request
def _varies_by_language(response: Response) -> Response:
    response.vary.add("Accept-Language")
    return response


@blueprint.get("/")
def join() -> ResponseReturnValue:
    typed = request.args.get("code", "")
    if code := tidy_code(typed):
        return redirect(url_for(".phone", code=code))
    return render_template("participant/join.html", typed=typed)


@blueprint.get("/r/<code>")
def phone(code: str) -> ResponseReturnValue:
    """The page is the same for every room. What is in the room comes over the socket."""
    return _screen("participant/phone.html", code, lambda _room: {})


@blueprint.get("/r/<code>/wall")
def wall(code: str) -> ResponseReturnValue:
    def set_up(room: Room | None) -> dict[str, object]:
        link = chosen_join_link(services.settings, f"/r/{tidy_code(code)}", request.args.get("address"))
        g.language = room and room.progress.wall_language
        wifi = room.progress.wifi if room and room.progress.state == "lobby" else None
        return {"link": link, "wifi": wifi, "wifi_qr": wifi and wifi_qr(wifi)}

    return _screen("participant/wall.html", code, set_up)


@blueprint.get("/r/<code>/take-home")
def take_home(code: str) -> ResponseReturnValue:
    room_pass = request.headers.get("X-Room-Pass")
    room = services.find(code, room_pass)
    if room.progress.state != "ended":
        services.admit(code, room_pass)
    return download(take_home_page(room.plan).encode(), room.plan.title, "html", "text/html")


def _screen(template: str, code: str, details: Callable[[Room | None], dict[str, object]]) -> ResponseReturnValue:
    room, status = None, 200
    try:
        room = services.find(code)
    except Refusal as refusal:
        # A phone that still holds words from a deleted room asks for `kept`, to read or clear them.
        if refusal.error == "wrong_code" and "kept" not in request.args:
            return render_template("participant/join.html", typed=code, wrong=True), refusal.status
        # Past the limit every code gets the same page, so a phone that holds the pass can still get in.
        status = refusal.status
    return render_template(template, code=tidy_code(code), **details(room)), status
