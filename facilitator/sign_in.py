"""Who is a facilitator: whoever has the key, as a bearer token or in the sign-in cookie."""

import hashlib
from datetime import timedelta
from hmac import compare_digest

from flask import Blueprint, Flask, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf, validate_csrf
from wtforms import ValidationError

from facilitator.desk import desk
from stillroom.refusal import Refusal

blueprint = Blueprint("sign_in", __name__)


def install(app: Flask, cookie_secret: str) -> None:
    app.config.update(
        SECRET_KEY=cookie_secret,
        # Browsers share cookies between ports, so two Stillrooms on one computer need different names.
        SESSION_COOKIE_NAME="stillroom-" + hashlib.sha256(cookie_secret.encode()).hexdigest()[:8],
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=90),
        WTF_CSRF_TIME_LIMIT=None,  # A console can stay open all day.
    )
    app.jinja_env.globals["csrf_token"] = generate_csrf
    app.register_blueprint(blueprint)


def check_key(key: str | None) -> None:
    if not key or not compare_digest(key.encode(), (desk.settings.key or "").encode()):
        raise Refusal("not_signed_in", "Open the console link that Stillroom printed when it started.")


def guard() -> None:
    """Let only a facilitator past. Browsers send cookies unasked, so a change by cookie needs a token."""
    authorization = request.authorization
    if authorization and authorization.type == "bearer":
        check_key(request.headers["Authorization"].partition(" ")[2].strip())
        return
    check_key(session.get("key"))
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        try:
            validate_csrf(request.headers.get("X-CSRFToken") or request.form.get("csrf_token"))
        except ValidationError:
            raise Refusal("csrf", "This page is out of date. Reload it and try again.") from None


@blueprint.get("/sign-in")
def sign_in() -> ResponseReturnValue:
    key = request.args.get("key")
    check_key(key)
    session["key"] = key
    session.permanent = True
    return redirect(url_for("facilitator.library.home"))


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    guard()
    session.clear()
    return render_template("facilitator/signed_out.html")
