"""Stillroom's app factory and its command: the only module that knows both sides."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from stillroom.cli import command_line
from stillroom.settings import Clock, Settings, system_clock

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app", "main"]


def create_app(settings: Settings, clock: Clock = system_clock, *, start_upkeep: bool = True) -> "Flask":
    """Open and migrate the store, join the two sides into one app, and start its background work."""
    # Imported here, because the engine must patch the standard library before Flask and the database load.
    import facilitator
    import participant
    from stillroom.server.reach.reach import Reach
    from stillroom.server.sealing import Seals
    from stillroom.server.sockets.presence import Presence
    from stillroom.server.sockets.redis_link import RedisLink
    from stillroom.server.sockets.screens import Screens, new_socketio
    from stillroom.server.sockets.shared_presence import SharedPresence
    from stillroom.server.sockets.strangers import Strangers
    from stillroom.server.upkeep import Upkeep
    from stillroom.server.web.course_page.weeks import Weeks
    from stillroom.server.web.handout import Handouts
    from stillroom.server.web.plumbing import new_flask
    from stillroom.server.web.proxy import fit_behind_proxy
    from stillroom.server.web.sealed_calls import take_sealed_calls
    from stillroom.server.web.services import provide
    from stillroom.server.web.translating import speak_each_browsers_language
    from stillroom.store.database import data_folder
    from stillroom.store.database.media_files import MediaFiles
    from stillroom.store.database.opening import open_store
    from stillroom.store.database.scratch import remove_abandoned
    from stillroom.store.public.lookup import Lookup
    from stillroom.store.public.questions import Questions
    from stillroom.store.public.submissions import Submissions
    from stillroom.store.teacher.backups import BackupJobs
    from stillroom.store.teacher.shared_ahead import SharedAhead

    redis = RedisLink(settings.redis) if settings.redis else None
    presence = SharedPresence(redis) if redis else Presence()
    database = open_store(settings.data, settings.database)
    media = MediaFiles(database, settings.data)
    tidy_scratch = partial(remove_abandoned, settings.data)
    tidy_scratch()
    media.tidy_at_start()
    database.vacuum()
    with database.writing(exclusive=True):  # So that processes that start together agree on one key.
        key = settings.key or data_folder.stored_key(settings.data)

    app = new_flask(database.require_reachable)
    app.secret_key, app.extensions["clock"] = database.secret("cookies"), clock
    seals = Seals(clock)
    take_sealed_calls(app, seals)
    speak_each_browsers_language(app)
    reach = Reach(settings)
    socketio = new_socketio(app, settings, reach, redis)
    fit_behind_proxy(app, settings, reach)
    lookup = Lookup(database, media)
    screens = Screens(socketio, lookup, clock)
    without_secrets = replace(settings, key=None, database=None)
    provide(app, without_secrets, database, media, lookup, Submissions(database, clock), screens, presence)
    provide(app, Handouts(), seals, reach, BackupJobs(settings.data, settings.database))
    provide(app, Questions(database), Weeks(lookup, SharedAhead(database, media, clock)))
    with app.app_context():
        participant.install(app, socketio, redis)
        facilitator_chores = facilitator.install(app, socketio, key)

    chores = [presence.share, screens.catch_up, *facilitator_chores, media.sweep_now_and_then, database.finish_scrub]
    chores += [tidy_scratch, reach.look_if_due, Strangers(socketio.server, clock).close_lingering]
    if redis:
        chores.append(redis.check)
    if settings.demo:
        from facilitator.demo.staging import stage_demo

        chores.append(stage_demo(database, media, presence, clock))
    upkeep = app.extensions["upkeep"] = Upkeep(key, chores, socketio, (reach.close, database.close))
    if start_upkeep:
        upkeep.start()
    return app


main = command_line(create_app)

if __name__ == "__main__":
    main()
