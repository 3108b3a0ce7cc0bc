"""Starting Stillroom from the command line, opening its console, and serving until it is stopped."""

import signal
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from stillroom.cli.domain import behind_caddy
from stillroom.cli.running import Running, already_running, announced, one_start_at_a_time, refuse_if_served
from stillroom.server import addresses, engine
from stillroom.server.logs import configure_logging
from stillroom.server.upkeep import Upkeep
from stillroom.settings import CannotStart, Settings
from stillroom.store.database import data_folder

if TYPE_CHECKING:
    from socket import socket

    from flask import Flask

    from stillroom.server.programs.caddy import Site
    from stillroom.server.reach.reach import Reach

CreateApp = Callable[[Settings], "Flask"]


def launch(
    create_app: CreateApp, settings: Settings, *, with_browser: bool, any_port: bool = False, site: "Site | None" = None
) -> None:
    """Serve until stopped, or open the console of a Stillroom that already serves this data folder.

    The running one is used if `any_port` is set, or if the port is taken and `with_browser` is set.
    With `site`, Caddy serves that in front.
    """
    engine.patch(settings.engine)
    configure_logging()
    with ExitStack() as until_it_stops:
        with one_start_at_a_time(settings):
            found = _listener_or_running(settings, with_browser=with_browser, any_port=any_port)
            if not isinstance(found, Settings):
                settings = replace(settings, port=found.getsockname()[1])
                running = until_it_stops.enter_context(announced(settings))
        if isinstance(found, Settings):
            _open_console_of(found)  # Outside the lock, since this may last until the browser closes.
            return
        app = create_app(settings)
        until_it_stops.callback(app.extensions["upkeep"].close)
        watch = until_it_stops.enter_context(behind_caddy(site, settings)) if site else lambda: None
        _serve(app, settings, found, running, watch, with_browser=with_browser)


def _listener_or_running(settings: Settings, *, with_browser: bool, any_port: bool) -> "socket | Settings":
    if any_port and (other := already_running(settings)):
        return other
    try:
        return engine.listen(settings.host, settings.port)
    except CannotStart:
        if any_port:
            return engine.listen(settings.host, 0)
        if with_browser and (other := already_running(settings)):
            return other
        refuse_if_served(settings)
        raise


def _serve(
    app: "Flask",
    settings: Settings,
    listener: "socket",
    running: Running,
    watch: Callable[[], None],
    *,
    with_browser: bool,
) -> None:
    from stillroom.server.reach.reach import Reach  # Imported late, after the engine has patched.
    from stillroom.server.web.services import use

    app.add_url_rule(running.path, "running", lambda: running.proof)
    app.extensions["quit"] = partial(signal.raise_signal, signal.SIGTERM)
    upkeep: Upkeep = app.extensions["upkeep"]
    link = addresses.sign_in_link(addresses.own_address(settings), upkeep.key)
    with app.app_context():
        reach = use(Reach)
    reach.on_change = lambda: click.echo(_news_of(reach))

    def when_ready() -> None:
        click.echo(_greeting(settings, link))
        if with_browser:
            app.extensions["socketio"].start_background_task(webbrowser.open, link)

    engine.serve(settings.engine, listener, app, when_ready, watch)


def _open_console_of(other: Settings) -> None:
    link = addresses.sign_in_link(addresses.own_address(other), other.key or data_folder.stored_key(other.data))
    click.echo(f"Stillroom is already running. Your console is at {link}")
    webbrowser.open(link)


def _greeting(settings: Settings, link: str) -> str:
    listening = f"  Listening on    {settings.host}:{settings.port}\n" if settings.public_url else ""
    return (
        f"Stillroom is ready.\n\n{listening}"
        f"  Phones join at  {settings.public_url or addresses.join_addresses(settings)[0]}\n"
        f"  Your console    {link}\n\n"
        "Keep the console link to yourself. Leave this window open; Ctrl-C stops Stillroom."
    )


def _news_of(reach: "Reach") -> str:
    standing = reach.standing
    address = reach.https_address if standing.step in ("ready", "no_answer") else ""
    return "\n" + "\n  ".join(map(str, filter(None, [standing.in_words, standing.link or address, standing.detail])))
