"""Add the participant's side to an app."""

from pathlib import Path

from flask import Flask, request
from flask_babel import Babel
from flask_socketio import SocketIO

from participant import answers, check_in, pages, phone_socket
from participant.door import Door
from participant.redaction.lexicon import dictionary

LANGUAGES = ("en", "de", "es", "fr")


def install(app: Flask, socketio: SocketIO, door: Door) -> None:
    app.extensions["door"] = door
    translations = str(Path(__file__).with_name("translations"))
    Babel(app, default_translation_directories=translations, locale_selector=_language)
    app.jinja_env.globals["language"] = _language
    for part in (pages, answers, check_in):
        app.register_blueprint(part.blueprint)
    phone_socket.install(socketio, door.clock)
    dictionary("en")  # Loaded now, so that the first answer does not hold up a room.


def _language() -> str:
    """The first that the browser asks for and we have, whatever its region."""
    wanted = (tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    return next((language for language in wanted if language in LANGUAGES), "en")
