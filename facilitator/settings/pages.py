"""Stopping Stillroom from its own page, for a teacher who started it with no terminal."""

from ipaddress import ip_address
from threading import Timer

from flask import Blueprint, current_app, render_template, request
from flask.typing import ResponseReturnValue

from facilitator.access import current_access, my_rooms
from stillroom.refusal import Refusal
from stillroom.server.web.services import use
from stillroom.settings import Settings
from stillroom.store.database.tables import FIRST_FACILITATOR

blueprint = Blueprint("settings", __name__)

_LAST_PAGE_SECONDS = 1  # Time for the last page to fetch its styles.


def can_quit() -> bool:
    """Return whether the caller is the first facilitator, on this computer. Behind a proxy that cannot be known."""
    is_hosted = use(Settings).is_hosted or "X-Forwarded-For" in request.headers
    is_here = not is_hosted and ip_address(request.remote_addr or "0.0.0.0").is_loopback
    return "quit" in current_app.extensions and is_here and current_access().owner == FIRST_FACILITATOR


@blueprint.get("/console/quit")
def ask() -> ResponseReturnValue:
    return render_template("facilitator/settings/quit.html", open_rooms=my_rooms().page(ended=False).rooms)


@blueprint.post("/console/quit")
def stop() -> ResponseReturnValue:
    if not can_quit():
        raise Refusal("not_allowed", "Stillroom can be stopped only on the computer that it runs on.")
    Timer(_LAST_PAGE_SECONDS, current_app.extensions["quit"]).start()
    return render_template("facilitator/settings/stopped.html")
