"""The page for typing a code, the phone and the wall. Anyone may open them, and none sets a cookie."""

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from participant.admission import find_course, find_room
from participant.between_classes.course import course_page, waiting_wall
from stillroom.codes import LENGTH, tidy_code
from stillroom.language.speaking import switch_to
from stillroom.refusal import Refusal
from stillroom.server.web.course_page.weeks import Weeks
from stillroom.server.web.downloads import send_picture
from stillroom.server.web.join_links import JoinLink, chosen_join_link, wifi_qr
from stillroom.server.web.services import use
from stillroom.store.public.lookup import Lookup

blueprint = Blueprint("live", __name__)


@blueprint.get("/")
def join() -> ResponseReturnValue:
    typed = request.args.get("code", "")
    if code := tidy_code(typed):
        return redirect(url_for(".phone", code=code))
    return render_template("participant/live/join.html", typed=typed)


@blueprint.get("/<code>", strict_slashes=False)
def address_and_code(code: str) -> ResponseReturnValue:
    """People read the wall's address and code as one link."""
    if len(tidy_code(code)) != LENGTH or "." in code.rstrip("."):
        abort(404)
    return redirect(url_for(".phone", code=tidy_code(code)))


@blueprint.get("/r/<code>", strict_slashes=False)
def phone(code: str) -> ResponseReturnValue:
    """Serve the phone's page. The room's script and state come later, over the socket."""
    return _screen(code, is_wall=False)


@blueprint.get("/r/<code>/wall")
def wall(code: str) -> ResponseReturnValue:
    return _screen(code, is_wall=True)


@blueprint.get("/r/<code>/pictures/<picture_id>")
def picture(code: str, picture_id: str) -> ResponseReturnValue:
    """An image cannot send the room's pass, so the unguessable id replaces it."""
    path = use(Lookup).picture(tidy_code(code), picture_id)
    if not path and (course := use(Lookup).course_by_code(tidy_code(code))):
        path = use(Weeks).picture_ahead(course, picture_id)
    return send_picture(path or abort(404))


def _screen(typed: str, *, is_wall: bool) -> ResponseReturnValue:
    code, room, status = tidy_code(typed), None, 200
    try:
        room = find_room(code)
    except Refusal as refusal:
        if refusal.error == "between_classes":
            return waiting_wall(find_course(code), _link(code)) if is_wall else course_page(find_course(code))
        # A phone that still holds words from a deleted room asks for `kept`, to read or clear them.
        if refusal.error == "wrong_code" and "kept" not in request.args:
            return render_template("participant/live/join.html", typed=typed, wrong=True), refusal.status
        # Past the limit every code gets the same page, so a phone that holds the pass can still get in.
        status = refusal.status
    course = room and use(Lookup).course_of(room.setup.id)
    join_code = use(Lookup).code_to_join(room.setup) if room and course else code
    codes = {"code": room.setup.code if room else code, "join_code": join_code}
    if not is_wall:
        is_quiet = room and room.setup.screens == "quiet"
        return render_template("participant/live/phone.html", course=course, is_quiet=is_quiet, **codes), status
    if room and room.progress.wall_language:
        switch_to(room.progress.wall_language)
    wifi = room.progress.wifi if room and room.progress.state == "lobby" else None
    link = _link(join_code)
    # Drawing a QR code is slow, so a wrong code gets none.
    ways_in = {"link": link, "qr": link.qr if room else "", "wifi": wifi, "wifi_qr": wifi and wifi_qr(wifi)}
    return render_template("participant/live/wall.html", course=course, **codes, **ways_in), status


def _link(code: str) -> JoinLink:
    return chosen_join_link(f"/r/{code}", request.args.get("address"))
