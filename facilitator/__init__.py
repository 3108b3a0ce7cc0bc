"""The facilitator's side: sign-in, and behind one guard a folder for each feature, with its `pages` and its `api`."""

from functools import partial
from itertools import chain

from flask import Blueprint, Flask, g
from flask_socketio import SocketIO

from facilitator import sign_in
from facilitator.console import api as console_api
from facilitator.console import events
from facilitator.console import pages as console_pages
from facilitator.console.counts import Counts
from facilitator.courses import api as courses_api
from facilitator.courses import pages as courses_pages
from facilitator.exports import api as exports_api
from facilitator.inbox import api as inbox_api
from facilitator.inbox import pages as inbox_pages
from facilitator.leading import Leading
from facilitator.library import api as library_api
from facilitator.library import files as library_files
from facilitator.library import pages as library_pages
from facilitator.recording import api as recording_api
from facilitator.recording import making
from facilitator.recording import pages as recording_pages
from facilitator.report import api as report_api
from facilitator.report import pages as report_pages
from facilitator.review import api as review_api
from facilitator.review import pages as review_pages
from facilitator.settings import api as settings_api
from facilitator.settings import pages as settings_pages
from facilitator.settings import rights
from facilitator.take_home import api as take_home_api
from facilitator.take_home import pages as take_home_pages
from stillroom.jobs.background import BackgroundJobs
from stillroom.script.built_in import practices
from stillroom.server.sockets.presence import Presence
from stillroom.server.sockets.screens import Screens
from stillroom.server.upkeep import Chore
from stillroom.server.web.services import current_clock, provide, use
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.teacher.answers import Answers
from stillroom.store.teacher.attendance import Attendance
from stillroom.store.teacher.backups import BackupLog
from stillroom.store.teacher.check_ins import CheckIns
from stillroom.store.teacher.curation import Curation
from stillroom.store.teacher.earlier_recordings import catch_up_earlier_recordings
from stillroom.store.teacher.inbox import count_waiting
from stillroom.store.teacher.keys import Facilitators, Remotes
from stillroom.store.teacher.makings import Makings
from stillroom.store.teacher.notes import Notes, ReportChoices
from stillroom.store.teacher.pictures import forget_unused
from stillroom.store.teacher.review_state import ReviewState
from stillroom.store.teacher.rooms import Rooms
from stillroom.store.teacher.script_history import purge_expired

_FEATURES = (
    (console_pages, console_api),
    (courses_pages, courses_api),
    (exports_api,),
    (inbox_pages, inbox_api),
    (library_pages, library_api, library_files),
    (recording_pages, recording_api),
    (report_pages, report_api),
    (review_pages, review_api),
    (settings_pages, settings_api),
    (take_home_pages, take_home_api),
)


def install(app: Flask, socketio: SocketIO, first_key: str) -> list[Chore]:
    """Add this side to the app, and return the work that it needs repeated. Call this in the app's context."""
    database, presence, clock = use(Database), use(Presence), current_clock()
    rooms, attendance, check_ins = Rooms(database, clock), Attendance(database, presence.peaks), CheckIns(database)
    answers = Answers(database, attendance)
    leading = Leading(rooms, use(Screens), use(MediaFiles), clock)
    counts = Counts(socketio, presence, answers, check_ins, partial(count_waiting, database))
    provide(app, rooms, attendance, check_ins, answers, leading, counts)
    provide(app, Facilitators(database, first_key), Remotes(database), BackgroundJobs(socketio.start_background_task))
    provide(app, Curation(database), Notes(database), ReportChoices(database), ReviewState(database), Makings(database))
    provide(app, BackupLog(database))
    practices()  # Reading them takes too long to do while a room is live.
    rooms.finish_what_a_crash_cut_short()
    leading.delete_expired()
    catch_up_earlier_recordings(database, use(MediaFiles))
    making.resume_all()
    purge_scripts = partial(purge_expired, database, use(MediaFiles), clock)
    forget_pictures = partial(forget_unused, database, use(MediaFiles), clock)

    app.jinja_env.globals["can_offer"] = use(MediaFiles).can_offer
    sign_in.install(app)
    app.register_blueprint(_guarded_features())
    events.install(socketio, clock)
    return [attendance.save, counts.send_changes, leading.delete_expired, purge_scripts, forget_pictures]


def _guarded_features() -> Blueprint:
    """Return every feature's routes behind one guard, so that a new route cannot be left open by mistake."""
    guarded = Blueprint("facilitator", __name__)
    guarded.before_request(sign_in.guard)
    guarded.context_processor(_rights)
    for module in chain.from_iterable(_FEATURES):
        guarded.register_blueprint(module.blueprint)
    return guarded


def _rights() -> dict[str, bool]:
    return {"can_quit": rights.can_quit(), "can_choose_where": rights.can_choose_where()} if "access" in g else {}
