"""The commands `backup` and `restore`."""

from pathlib import Path

import click

from stillroom.cli.options import opened_store_and_media, where_it_stores
from stillroom.settings import CannotStart


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@where_it_stores
def backup(file: Path, data: Path, database: str | None) -> None:
    """Copy every script, recording, course, room and answer to FILE. Safe while serving."""
    from stillroom.store.database.backup import back_up
    from stillroom.store.database.opening import FILE_NAME

    if not database and not (data / FILE_NAME).exists():
        raise CannotStart(f"There is nothing to back up in {data}, so check --data.")
    if missing := back_up(*opened_store_and_media(data, database), file):
        click.echo(f"These sound files are gone from {data}, so they are not in it: {', '.join(missing)}", err=True)
    click.echo(f"Saved {file}. It holds people's words, including any that they later withdraw.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@where_it_stores
def restore(file: Path, data: Path, database: str | None) -> None:
    """Replace every script, recording, course, room and answer with those in FILE. Safe while serving."""
    from stillroom.store.database.backup import require_whole, restore_from

    require_whole(file)
    restore_from(file, *opened_store_and_media(data, database), scratch_in=data)
    click.echo(f"Restored {file}.")
