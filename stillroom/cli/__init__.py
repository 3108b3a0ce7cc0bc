"""The command line, with a module for each group of commands.

These modules import Flask and the database only inside functions, because the engine must first patch the standard
library.
"""

import sys
from io import TextIOWrapper
from typing import Any

import click

from stillroom.cli import backups, facilitators, models, scripts, serving
from stillroom.cli.launch import CreateApp
from stillroom.refusal import Refusal
from stillroom.settings import CannotStart

_COMMANDS = (
    serving.serve,
    serving.demo,
    serving.open_console,
    serving.shortcut,
    scripts.check,
    scripts.speak,
    models.download_model,
    backups.backup,
    backups.restore,
    facilitators.facilitators,
)


class _ServeByDefault(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):  # Into a pipe or a file, Windows would use its old code page.
                stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
        if not args or (args[0].startswith("-") and args[0] not in ("--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CannotStart, Refusal) as problem:
            click.echo(problem, err=True)
            ctx.exit(1)


def command_line(create_app: CreateApp) -> click.Group:
    """Return the `stillroom` command. It is handed the app factory, since this package knows neither side."""
    group = _ServeByDefault(
        "stillroom",
        _COMMANDS,
        help="Lead a guided meditation for a room of phones. With no command, serve.",
        context_settings={"obj": create_app},
    )
    return click.version_option(package_name="stillroom")(group)
