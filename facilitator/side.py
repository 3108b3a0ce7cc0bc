"""Add the facilitator's side to an app."""

from functools import partial

from flask import Blueprint, Flask
from flask_socketio import SocketIO

from facilitator import console, console_socket, editor, library, remote, sign_in
from facilitator.counts import Counts
from facilitator.desk import Desk
from facilitator.review import curating, exports, pages
from stillroom.chores import Chore
from stillroom.clock import Clock
from stillroom.presence import Presence
from stillroom.screens import Screens
from stillroom.settings import Settings
from stillroom.store.answers import Answers
from stillroom.store.check_ins import CheckIns
from stillroom.store.curation import Curation
from stillroom.store.database import Database
from stillroom.store.facilitators import Facilitators
from stillroom.store.remotes import Remotes
from stillroom.store.rooms import Rooms
from stillroom.store.scripts import Scripts


def install(
    app: Flask,
    socketio: SocketIO,
    screens: Screens,
    settings: Settings,
    database: Database,
    presence: Presence,
    clock: Clock,
) -> list[Chore]:
    """Returns the work that this side needs repeated in the background."""
    answers, check_ins = Answers(database), CheckIns(database)
    desk = app.extensions["desk"] = Desk(
        settings=settings,
        clock=clock,
        screens=screens,
        facilitators=Facilitators(database),
        scripts_of=partial(Scripts, database, clock),
        rooms=Rooms(database, clock),
        answers=answers,
        curation=Curation(database),
        check_ins=check_ins,
        remotes=Remotes(database),
        counts=Counts(socketio, presence, answers, check_ins),
    )
    desk.delete_expired()
    sign_in.install(app)

    # One guard for the whole side, so that a new route cannot be left open by mistake.
    guarded = Blueprint("facilitator", __name__)
    guarded.before_request(sign_in.guard)
    for part in (library, editor, console, remote, pages, curating, exports):
        guarded.register_blueprint(part.blueprint)
    app.register_blueprint(guarded)

    console_socket.install(socketio, clock)
    return [desk.counts.send_changes, desk.delete_expired]
