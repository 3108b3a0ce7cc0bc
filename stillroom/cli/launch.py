"""Starting Stillroom from the command line, opening its console, and serving until it is stopped."""

import signal
import time
import webbrowser
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import click

from stillroom.cli.running import already_running, announced, refuse_if_served
from stillroom.server import addresses, engine
from stillroom.server.logs import configure_logging
from stillroom.server.upkeep import Upkeep
from stillroom.settings import CannotStart, Settings
from stillroom.store.database import data_folder

if TYPE_CHECKING:
    from flask import Flask

CreateApp = Callable[[Settings], "Flask"]


def launch(create_app: CreateApp, settings: Settings, *, with_browser: bool, any_port: bool = False) -> None:
    """Serve until stopped, or open the console of a Stillroom that already serves this data folder.

    The running one is used if `any_port` is set, or if the port is taken and `with_browser` is set.
    """
    engine.patch(settings.engine)
    configure_logging()
    if any_port and _opened_running_console(settings):
        return
    try:
        listener = engine.listen(settings.host, settings.port)
    except CannotStart:
        if not with_browser:
            refuse_if_served(settings)
            raise
        time.sleep(1)  # After a double click, the first start may not yet have announced itself.
        if _opened_running_console(settings):
            return
        if not any_port:
            raise
        listener = engine.listen(settings.host, 0)
    settings = replace(settings, port=listener.getsockname()[1])
    with announced(settings) as running:
        app = create_app(settings)
        app.add_url_rule(running.path, "running", lambda: running.proof)
        app.extensions["quit"] = partial(signal.raise_signal, signal.SIGTERM)
        upkeep: Upkeep = app.extensions["upkeep"]
        link = addresses.sign_in_link(settings, upkeep.key)

        def when_ready() -> None:
            click.echo(_greeting(settings, link))
            if with_browser:
                app.extensions["socketio"].start_background_task(webbrowser.open, link)

        engine.serve(settings.engine, listener, app, when_ready)
        upkeep.close()


def _opened_running_console(settings: Settings) -> bool:
    if running := already_running(settings):
        link = addresses.sign_in_link(running, settings.key or data_folder.stored_key(settings.data))
        click.echo(f"Stillroom is already running. Your console is at {link}")
        webbrowser.open(link)
    return bool(running)


def _greeting(settings: Settings, link: str) -> str:
    listening = f"  Listening on    {settings.host}:{settings.port}\n" if settings.public_url else ""
    return (
        f"Stillroom is ready.\n\n{listening}"
        f"  Phones join at  {addresses.join_addresses(settings)[0]}\n"
        f"  Your console    {link}\n\n"
        "Keep the console link to yourself. Leave this window open; Ctrl-C stops Stillroom."
    )
