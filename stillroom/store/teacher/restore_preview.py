"""What a restore would bring back, worked out with nothing changed."""

from dataclasses import dataclass, field

from sqlalchemy import Connection, select, union

from stillroom.language.translatable import Translatable
from stillroom.store.database import tables
from stillroom.store.database.media_files import IN_USE, MediaFiles, sizes_in
from stillroom.store.database.tables import courses, facilitators, room_practices, rooms, scripts
from stillroom.store.teacher.restoring import copy_id_of, counted_by_kind, fate_of, has_expired, ids_missing


@dataclass
class Preview:
    scripts: list[str] = field(default_factory=list)
    copies: list[str] = field(default_factory=list)  # Scripts that differ from those here.
    courses: list[str] = field(default_factory=list)
    rooms: list[tuple[str, int]] = field(default_factory=list)  # Each title, with when it opened.
    expired: int = 0
    homework: int = 0
    files: dict[str, int] = field(default_factory=dict)  # The size of each file.
    teachers: dict[str, str] = field(default_factory=dict)  # Whose things are in it, by id. The first is not listed.

    @property
    def files_by_kind(self) -> list[Translatable]:
        return counted_by_kind(self.files)

    @property
    def brings_anything(self) -> bool:
        return any((self.scripts, self.copies, self.courses, self.rooms, self.homework, self.files))


def preview_of(saved: Connection, here: Connection, media: MediaFiles, now: int) -> Preview:
    preview = Preview()
    goes_to = _sort_scripts(saved, here, preview)
    files = set(here.scalars(IN_USE))
    files.update(row.file for row in saved.execute(select(tables.script_pictures)) if goes_to[row.script_id])
    for table in tables.ADDED_TO_SCRIPTS:
        for row in saved.execute(select(table)).mappings():
            key = {column.name: row[column.name] for column in table.primary_key}
            key["script_id"] = goes_to.get(row["script_id"], row["script_id"])
            if key["script_id"] and not here.scalar(select(table.c.owner).filter_by(**key)):
                preview.homework += bool(row.get("homework") or row.get("prompts"))
                files.add(row.get("file"))
    missing = courses.c.id.in_(ids_missing(saved, here, courses))
    preview.courses = sorted(saved.scalars(select(courses.c.name).where(missing)))
    missing_rooms = set(ids_missing(saved, here, rooms))
    listed = select(rooms.c.id, rooms.c.title, rooms.c.opened_at, rooms.c.expires_at).order_by(rooms.c.opened_at)
    for room in (room for room in saved.execute(listed).all() if room.id in missing_rooms):
        if has_expired(room.expires_at, now):
            preview.expired += 1
        else:
            preview.rooms.append((room.title, room.opened_at))
            for table in (room_practices, tables.room_pictures, tables.room_attachments):
                files.update(saved.scalars(select(table.c.file).filter_by(room_id=room.id)))
    preview.files = {name: size for name, size in sizes_in(saved).items() if name in files and not media.has(name)}
    owners = union(*(select(table.c.owner) for table in (scripts, courses, rooms, *tables.ADDED_TO_SCRIPTS)))
    preview.teachers = {
        row.id: row.name for row in saved.execute(select(facilitators).where(facilitators.c.id.in_(owners)))
    }
    return preview


def _sort_scripts(saved: Connection, here: Connection, preview: Preview) -> dict[str, str | None]:
    """Add the scripts to the preview, and return the id that each would have here."""
    goes_to: dict[str, str | None] = {}
    for script in saved.execute(select(scripts).order_by(scripts.c.title)):
        fate = fate_of(script, here)
        goes_to[script.id] = {"unwanted": None, "differs": copy_id_of(script)}.get(fate, script.id)
        copy = here.execute(select(scripts.c.deleted_at).filter_by(id=copy_id_of(script))).first()
        if fate == "differs" and not copy:
            preview.copies.append(script.title)
        elif (fate in ("missing", "deleted") and not script.deleted_at) or (fate == "differs" and copy and copy[0]):
            preview.scripts.append(script.title)
    return goes_to
