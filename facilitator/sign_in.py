"""Signing in, and the guard: a key comes as a bearer token or in the sign-in cookie."""

from datetime import timedelta

from flask import Blueprint, Flask, current_app, g, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf, validate_csrf
from wtforms import ValidationError

from facilitator.access import identify, my_courses, open_to_remotes
from stillroom.codes import digest
from stillroom.refusal import Refusal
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
    """Refuse a request that its key does not allow.

    A change made by cookie also needs a CSRF token, because browsers send cookies unasked.
    """
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    by_bearer = scheme.lower() == "bearer"
    access = g.access = identify(token.strip() if by_bearer else session.get("key"))
    access.require_view(current_app.view_functions[request.endpoint or ""])
    if room_id := (request.view_args or {}).get("room_id"):
        access.require_room(room_id)
    if course_id := (request.view_args or {}).get("course_id"):
        my_courses().get(course_id)
    if not by_bearer and request.method not in ("GET", "HEAD", "OPTIONS"):
        try:
            validate_csrf(request.headers.get("X-CSRFToken") or request.form.get("csrf_token"))
        except ValidationError:
            raise Refusal("csrf", "This page is out of date. Reload it and try again.") from None


@blueprint.get("/sign-in")
def sign_in() -> ResponseReturnValue:
    key = request.args.get("key", "").strip()
    access = identify(key)
    # A facilitator who tries a remote's link in their own browser stays a facilitator.
    if not (access.is_remote and _is_signed_in_as_facilitator()):
        session.update(key=key, remote=access.is_remote)
        session.permanent = True
    if access.is_remote:
        return redirect(url_for("facilitator.console.page", room_id=access.only_room))
    return redirect(url_for("facilitator.library.dashboard"))


def _is_signed_in_as_facilitator() -> bool:
    try:
        return not identify(session.get("key")).is_remote
    except Refusal:
        return False


@blueprint.post("/sign-out")
@open_to_remotes
def sign_out() -> ResponseReturnValue:
    guard()
    session.clear()
    return render_template("facilitator/signed_out.html")
