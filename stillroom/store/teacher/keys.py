"""Sign-in keys, each for a teacher or for a remote that leads one room. Only their hashes are stored."""

from hmac import compare_digest
from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from stillroom.codes import digest, new_id, new_secret
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.courses import delete_course
from stillroom.store.database.rows.rooms import delete_rooms
from stillroom.store.database.tables import (
    ADDED_TO_SCRIPTS,
    FIRST_FACILITATOR,
    backups,
    courses,
    facilitators,
    makings,
    new_pictures,
    preferences,
    remotes,
    rooms,
    scripts,
)

_CAN_SIGN_IN = facilitators.c.key_hash.is_not(None)


class Link(NamedTuple):
    """A teacher's sign-in link, without its key."""

    owner: str
    key_hash: str


class Facilitators:
    """The teachers who can sign in. The first one uses the server's own key, and has no row."""

    def __init__(self, database: Database, first_key: str = "") -> None:
        self._database = database
        self._first_key = first_key

    def link_of(self, key: str) -> Link | None:
        if key and compare_digest(key.encode(), self._first_key.encode()):
            return self.current_link(FIRST_FACILITATOR)
        return self._link(key_hash=digest(key))

    def current_link(self, owner: str) -> Link | None:
        return Link(owner, digest(self._first_key)) if owner == FIRST_FACILITATOR else self._link(id=owner)

    def _link(self, **having: str) -> Link | None:
        with self._database.reading() as connection:
            row = connection.execute(select(facilitators).filter_by(**having).where(_CAN_SIGN_IN)).first()
        return Link(row.id, row.key_hash) if row else None

    def names(self) -> list[str]:
        with self._database.reading() as connection:
            return [FIRST_FACILITATOR, *sorted(connection.scalars(select(facilitators.c.name).where(_CAN_SIGN_IN)))]

    def removed_names(self) -> list[str]:
        """Return those who cannot sign in, and whose things are kept. One whose name is in use again is left out."""
        with self._database.reading() as connection:
            ever = set(connection.scalars(select(facilitators.c.name)))
        return sorted(ever - {"", *self.names()})

    def add(self, name: str, *, returning: bool = False) -> str:
        """Add a teacher and return their key. With `returning`, they get the data already kept under that name."""
        name, key = _checked(name), new_secret()
        with self._database.writing(exclusive=True) as connection:
            namesakes = connection.execute(select(facilitators).where(facilitators.c.name == name)).all()
            current = [namesake for namesake in namesakes if namesake.key_hash]
            if returning and len(current or namesakes) != 1:
                raise Refusal(
                    "not_found", _("There is not exactly one earlier facilitator called %(name)s.", name=name)
                )
            if returning:
                this_one = facilitators.c.id == (current or namesakes)[0].id
                connection.execute(update(facilitators).where(this_one).values(key_hash=digest(key)))
            elif current:
                raise Refusal(
                    "bad_request",
                    _(
                        "%(name)s already has a link. To replace it, use New link, or %(option)s.",
                        name=name,
                        option="--returning",
                    ),
                )
            else:
                connection.execute(insert(facilitators).values(id=new_id(), name=name, key_hash=digest(key)))
        return key

    def remove(self, name: str, *, erase: bool = False) -> None:
        """Revoke a teacher's link and remotes. With `erase`, also delete their scripts, courses and rooms."""
        named = facilitators.c.name == _checked(name)
        with self._database.writing(exclusive=True) as connection:
            owners = connection.scalars(
                select(facilitators.c.id).where(named, *([] if erase else [_CAN_SIGN_IN]))
            ).all()
            if not owners:
                raise Refusal("not_found", _("There is no facilitator called %(name)s.", name=name))
            connection.execute(update(facilitators).where(named).values(key_hash=None))
            connection.execute(
                delete(remotes).where(remotes.c.room_id.in_(select(rooms.c.id).where(rooms.c.owner.in_(owners))))
            )
            if erase:
                room_ids = connection.scalars(select(rooms.c.id).where(rooms.c.owner.in_(owners))).all()
                delete_rooms(connection, room_ids)
                self._database.scrub_afterward(connection, *room_ids)
                for course_id in connection.scalars(select(courses.c.id).where(courses.c.owner.in_(owners))).all():
                    delete_course(connection, course_id)
                    self._database.scrub_afterward(connection, course_id)
                for table in (scripts, makings, backups, new_pictures, preferences, *ADDED_TO_SCRIPTS):
                    connection.execute(delete(table).where(table.c.owner.in_(owners)))
                # Keep only the id, so that restoring a backup cannot bring their link back.
                connection.execute(update(facilitators).where(named).values(name=""))


def _checked(name: str) -> str:
    name = " ".join(name.split())
    if not name or not name.isprintable():
        raise Refusal("bad_request", _("A facilitator needs a name, in ordinary characters."))
    if name == FIRST_FACILITATOR:
        raise Refusal(
            "bad_request", _("The first facilitator is always there, and signs in with the link printed at start.")
        )
    return name


class Remotes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, room_id: str, key: str, public_key: str) -> None:
        with self._database.writing() as connection:
            connection.execute(insert(remotes).values(key_hash=digest(key), room_id=room_id, public_key=public_key))

    def room_of(self, key: str) -> str | None:
        return self._room(key_hash=digest(key))

    def room_sealed_by(self, public_key: str) -> str | None:
        return self._room(public_key=public_key)

    def _room(self, **having: str) -> str | None:
        with self._database.reading() as connection:
            room_id: str | None = connection.scalar(select(remotes.c.room_id).filter_by(**having))
        return room_id

    def revoke_all(self, room_id: str) -> None:
        with self._database.writing() as connection:
            connection.execute(delete(remotes).where(remotes.c.room_id == room_id))
