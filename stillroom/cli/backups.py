"""The commands `backup` and `restore`."""

import os
from contextlib import closing, suppress
from pathlib import Path

import click

from stillroom.cli.options import opened_store_and_media, where_it_stores
from stillroom.refusal import Refusal
from stillroom.settings import CannotStart, system_clock


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@where_it_stores
def backup(file: Path, data: Path, database: str | None) -> None:
    """Copy every script, recording, course, room and answer to FILE. Safe while serving."""
    from stillroom.store.database.backup import back_up
    from stillroom.store.database.media_files import MediaFiles
    from stillroom.store.database.opening import open_store, open_to_read, sqlite_file
    from stillroom.store.database.scratch import remove_abandoned, scratch_folder
    from stillroom.store.teacher.backups import EVERYONE, BackupLog

    main_file, can_write = sqlite_file(data, database), os.access(data, os.W_OK)
    if main_file and not main_file.exists():
        raise CannotStart(f"There is nothing to back up in {data}, so check --data.")
    if file.exists():
        raise CannotStart(f"{file} already exists, so choose another name for this backup.")
    if not (file.parent.is_dir() and os.access(file.parent, os.W_OK)):
        raise CannotStart(f"Stillroom cannot write {file}, so choose another place.")
    noted_in = data if can_write else file.parent
    remove_abandoned(noted_in)
    with scratch_folder(noted_in, inside=file.parent) as scratch:
        folder = data if can_write or main_file else scratch
        store = open_to_read(main_file, scratch) if main_file and not can_write else open_store(folder, database)
        with closing(store):
            missing = back_up(store, MediaFiles(store, folder), file, scratch)
            if can_write:
                with suppress(Refusal):  # The backup is whole, even if the data folder's disk is too full to note it.
                    BackupLog(store).note(EVERYONE, system_clock())
    if missing:
        click.echo(
            f"These sound files or pictures are gone from {data}, so they are not in it: {', '.join(missing)}", err=True
        )
    click.echo(f"Saved {file}. It holds people's words, including any that they later withdraw.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@where_it_stores
def restore(file: Path, data: Path, database: str | None) -> None:
    """Bring back whatever FILE has that is missing here, and change nothing else. Safe while serving."""
    from stillroom.store.database.backup import require_whole
    from stillroom.store.database.opening import open_to_read
    from stillroom.store.database.scratch import remove_abandoned, scratch_folder
    from stillroom.store.teacher.earlier_recordings import catch_up_earlier_recordings
    from stillroom.store.teacher.restoring import Restoring

    require_whole(file)
    store, media = opened_store_and_media(data, database)
    remove_abandoned(data)
    try:
        with scratch_folder(data) as scratch, closing(open_to_read(file, scratch)) as saved:
            restoring = Restoring(saved, store, media, system_clock())
            restoring.run()
    except Refusal as refusal:
        raise CannotStart(f"{refusal.message} Nothing that was here has changed, and the rest will follow.") from None
    catch_up_earlier_recordings(store, media)
    click.echo("\n".join(map(str, restoring.done.in_words())))
