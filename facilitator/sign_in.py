"""Signing in and out, and the guard in front of every page and call."""

from datetime import timedelta

from flask import Blueprint, Flask, current_app, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf, validate_csrf
from wtforms import ValidationError

from facilitator.access import Access, chosen_language, my_courses
from facilitator.credentials import Cookie, Credential, Key, Sealed, credential_in, sign_in_with
from stillroom.codes import digest
from stillroom.language.speaking import switch_to
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.web.sealed_calls import sealed_by
from stillroom.settings import SESSION_COOKIE_PREFIX

blueprint = Blueprint("sign_in", __name__)


def install(app: Flask) -> None:
    app.config.update(
        # Browsers share cookies between ports, so two Stillrooms on one computer need different names.
        SESSION_COOKIE_NAME=SESSION_COOKIE_PREFIX + digest(app.config["SECRET_KEY"])[:8],
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=90),
        WTF_CSRF_TIME_LIMIT=None,  # A console can stay open all day.
    )
    app.jinja_env.globals["csrf_token"] = generate_csrf
    app.register_blueprint(blueprint)


def guard() -> None:
    """Refuse a request that its credential does not allow.

    A change made by cookie also needs a CSRF token, because browsers send cookies unasked.
    """
    credential = _credential()
    access = g.access = credential.access()
    if not isinstance(credential, Key):  # A program is not affected by what she chooses for her pages.
        switch_to(chosen_language(access))
    access.require_view(current_app.view_functions[request.endpoint or ""])
    if room_id := (request.view_args or {}).get("room_id"):
        access.require_room(room_id)
    if course_id := (request.view_args or {}).get("course_id"):
        my_courses().get(course_id)
    if isinstance(credential, Cookie) and request.method not in ("GET", "HEAD", "OPTIONS"):
        try:
            validate_csrf(request.headers.get("X-CSRFToken") or request.form.get("csrf_token"))
        except ValidationError:
            raise Refusal("csrf", _("This page is out of date. Reload it and try again.")) from None


def _credential() -> Credential:
    if public_key := sealed_by():
        return Sealed(public_key)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return credential_in(token.strip() if scheme.lower() == "bearer" else None)


@blueprint.get("/sign-in")
def sign_in() -> ResponseReturnValue:
    sign_in_with(request.args.get("key", "").strip())
    return redirect(url_for("facilitator.library.dashboard"))


@blueprint.get("/remote/<room>")
def remote(room: str) -> ResponseReturnValue:
    """Serve a page with nothing of the room in it. It fetches the console sealed, by the key in its link's fragment."""
    switch_to(chosen_language(Access(only_room=room)))
    return render_template("facilitator/console/remote.html", room_id=room)


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    guard()
    session.clear()
    return render_template("facilitator/signed_out.html")
