"""Stillroom's command line and app factory: the only module that knows both sides.

Flask and the database are imported inside functions, because the engine must patch the standard
library before they load.
"""

import json
import tempfile
import webbrowser
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlsplit

import click
from platformdirs import user_data_path

from stillroom import addresses, chores, data_folder, limits, server
from stillroom.clock import Clock, system_clock
from stillroom.logs import configure_logging, silent_logger
from stillroom.refusal import Refusal
from stillroom.settings import DEFAULT_PORT, CannotStart, Settings

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app", "main"]


@dataclass(frozen=True)
class _Upkeep:
    """What whoever serves an app must do for it."""

    key: str
    chores: list[chores.Chore]
    close: Callable[[], None]


def create_app(settings: Settings, clock: Clock = system_clock) -> "Flask":
    """Open and migrate the store, and join the two sides into one app."""
    from flask_socketio import SocketIO

    import facilitator.side
    import participant.side
    from participant.door import Door
    from stillroom.presence import Presence
    from stillroom.store.database import Database
    from stillroom.store.directory import Directory
    from stillroom.store.letter_slot import LetterSlot
    from stillroom.store.migrate import migrate
    from stillroom.web import new_flask

    data_folder.prepare(settings.data)
    key = settings.key or data_folder.stored_key(settings.data)
    database = Database(settings.data)
    migrate(database)
    database.scrub()  # The last run may have been stopped between a release and its scrub.

    app = new_flask()
    socketio = SocketIO(
        app,
        async_mode=settings.engine,
        ping_interval=20,
        logger=silent_logger(),
        engineio_logger=silent_logger(),
    )
    presence = Presence()
    door = Door(
        replace(settings, key=None), socketio, Directory(database), LetterSlot(database, clock), presence, clock
    )
    participant.side.install(app, door)
    side_chores = facilitator.side.install(app, socketio, replace(settings, key=key), database, presence, clock)
    upkeep = app.extensions["upkeep"] = _Upkeep(key, [*side_chores, database.finish_scrub], database.close)
    if settings.demo:
        from stillroom.demo import stage_demo

        upkeep.chores.append(stage_demo(database, presence, clock))
    return app


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CannotStart, Refusal) as problem:
            click.echo(problem, err=True)
            ctx.exit(1)


@click.group(cls=_ServeByDefault)
@click.version_option(package_name="stillroom")
def main() -> None:
    """Lead a guided meditation for a room of phones. With no command, serve."""


def _option(name: str, **details: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Each option is also a STILLROOM_* variable."""
    variable = "STILLROOM_" + name.removeprefix("--").replace("-", "_").upper()
    return click.option(name, envvar=variable, show_envvar=True, show_default=True, **details)


def _site_address(_context: click.Context, _parameter: click.Parameter, url: str | None) -> str | None:
    if not url:
        return None
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
        raise click.BadParameter("give a site's address with no path, such as https://stillroom.example.org")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def _serving_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        _option("--key", hidden=True),
        _option("--no-browser", is_flag=True, help="Do not open the console."),
        _option("--public-url", callback=_site_address, help="The address that phones use, if not this computer's."),
        _option("--port", default=DEFAULT_PORT, type=click.IntRange(0, 65535), help="0 picks a free port."),
        _option("--host", default="0.0.0.0", help="The address to listen on."),
    ):
        command = option(command)
    return command


@main.command()
@_serving_options
@_option(
    "--data",
    default=user_data_path("stillroom", appauthor=False),
    type=click.Path(path_type=Path),
    help="The folder for scripts, rooms and answers.",
)
def serve(**options: Any) -> None:
    """Start Stillroom and open its console."""
    _serve(**options)


@main.command()
@_serving_options
def demo(**options: Any) -> None:
    """Explore a finished workshop and a live room, both made up. Nothing is kept."""
    with tempfile.TemporaryDirectory(prefix="stillroom-demo-") as folder:
        _serve(**options, data=Path(folder), demo=True)


@main.command()
def download_model() -> None:
    """Fetch the model that suggests themes by meaning. It then runs on this computer."""
    from facilitator.themes import model

    model.download()
    click.echo("The model is ready. Reviews can now suggest themes by meaning.")


def _serve(no_browser: bool, **options: Any) -> None:
    server.patch()
    configure_logging()
    listener = server.listen(options["host"], options["port"])
    settings = replace(Settings(**options), port=listener.getsockname()[1], engine="eventlet")
    app = create_app(settings)
    upkeep: _Upkeep = app.extensions["upkeep"]
    in_background = app.extensions["socketio"].start_background_task

    def when_ready() -> None:
        link = f"{addresses.own_address(settings)}/sign-in?key={quote(upkeep.key)}"
        click.echo(
            "Stillroom is ready.\n\n"
            f"  Phones join at  {addresses.join_addresses(settings)[0]}\n"
            f"  Your console    {link}\n\n"
            "Keep the console link to yourself. Leave this window open; Ctrl-C stops Stillroom."
        )
        in_background(chores.repeat, upkeep.chores)
        if not no_browser:
            in_background(webbrowser.open, link)

    server.serve(listener, app, when_ready)
    upkeep.close()


@main.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--json", "as_json", is_flag=True, envvar="STILLROOM_JSON", help="Print the steps as JSON.")
def check(file: Path, as_json: bool) -> None:
    """Show how a script is read: .txt, .md, .docx or PDF."""
    from stillroom.script.files.opening import text_of_file
    from stillroom.script.reader import read_script
    from stillroom.script.report import report

    try:
        with file.open("rb") as opened:
            content = opened.read(limits.UPLOAD_BYTES + 1)
    except OSError as error:
        raise Refusal("bad_script", f"Stillroom cannot open {file} ({error.strerror}).") from None
    script = read_script(text_of_file(content, file.name))
    click.echo(json.dumps(script.as_json(), indent=2) if as_json else report(script))


if __name__ == "__main__":
    main()
