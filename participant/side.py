"""Add the participant's side to an app."""

from flask import Flask
from flask_socketio import SocketIO

from participant import answers, pages, phone_socket
from participant.door import Door
from participant.redaction.lexicon import dictionary
from stillroom.clock import Clock
from stillroom.presence import Presence
from stillroom.store.directory import Directory
from stillroom.store.letter_slot import LetterSlot


def install(
    app: Flask,
    socketio: SocketIO,
    directory: Directory,
    letter_slot: LetterSlot,
    presence: Presence,
    clock: Clock,
) -> None:
    app.extensions["door"] = Door(directory, letter_slot, presence, clock)
    app.register_blueprint(pages.blueprint)
    app.register_blueprint(answers.blueprint)
    dictionary("en")  # Loaded now, so that the first answer does not hold up a room.
    phone_socket.install(socketio, clock)
