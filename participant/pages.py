"""The pages that anyone may open. None of them sets a cookie."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from participant.door import door
from stillroom.codes import tidy_code
from stillroom.refusal import Refusal

blueprint = Blueprint("participant", __name__)


@blueprint.get("/")
def join() -> ResponseReturnValue:
    typed = request.args.get("code", "")
    if code := tidy_code(typed):
        return redirect(url_for(".phone", code=code))
    return render_template("participant/join.html", typed=typed)


@blueprint.get("/r/<code>")
def phone(code: str) -> ResponseReturnValue:
    status = 200
    try:
        door.find(code)
    except Refusal as refusal:
        # A phone that still holds words from a deleted room asks for `kept`, to read or clear them.
        if refusal.error == "wrong_code" and "kept" not in request.args:
            return render_template("participant/join.html", typed=code, wrong=True), refusal.status
        # Past the limit every code gets the same page, so a phone that holds the pass can still get in.
        status = refusal.status
    return render_template("participant/phone.html", code=tidy_code(code)), status
