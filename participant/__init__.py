"""The participant's side: joining, the phone and the wall, answering, and the days between classes.

It may import only `store.public`, so nothing here can read the box.
"""

from flask import Blueprint, Flask, Response
from flask_socketio import SocketIO

from participant.admission import WrongCodes
from participant.answering import api as answering_api
from participant.between_classes import pages as between_classes_pages
from participant.live import events
from participant.live import pages as live_pages
from participant.redaction.redact import prepare_redaction
from stillroom.server.sockets.redis_link import RedisLink
from stillroom.server.web.services import current_clock, provide


def install(app: Flask, socketio: SocketIO, redis: RedisLink | None) -> None:
    """Add this side to the app. Call this in the app's context."""
    provide(app, WrongCodes(redis, app.config["SECRET_KEY"]))
    pages = Blueprint("participant", __name__)
    pages.after_request(_varies_by_language)
    for module in (live_pages, between_classes_pages):
        pages.register_blueprint(module.blueprint)
    app.register_blueprint(pages)
    app.register_blueprint(answering_api.blueprint)
    events.install(socketio, current_clock())
    prepare_redaction()


def _varies_by_language(response: Response) -> Response:
    response.vary.add("Accept-Language")
    return response
