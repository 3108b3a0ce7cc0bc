"""The tables as they are today. Every change here needs a migration."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    true,
)

metadata = MetaData()

FIRST_FACILITATOR = "first"

facilitators = Table(
    "facilitators",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("key_hash", Text, unique=True),
)

secrets = Table(
    "secrets",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

scripts = Table(
    "scripts",
    metadata,
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("text", Text, nullable=False),
    Column("length", BigInteger, nullable=False),
    Column("version", Integer, nullable=False),
    Column("saved_at", BigInteger, nullable=False),
    Column("owner", Text, nullable=False, server_default=FIRST_FACILITATOR),
    # With `length`, these come from reading the text. A null description means that it must be read again.
    Column("description", Text),
    Column("language", Text, nullable=False, server_default=""),
    Column("is_class", Boolean, nullable=False, server_default=false()),
    Column("pins", Text, nullable=False, server_default="{}"),  # See rows/titles.py.
    Column("deleted_at", BigInteger),
    Index("scripts_by_deletion", "deleted_at"),
)

script_versions = Table(
    "script_versions",
    metadata,
    Column("script_id", Text, ForeignKey("scripts.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    Column("title", Text, nullable=False),
    Column("saved_at", BigInteger, nullable=False),
    Column("text", Text, nullable=False),
    Column("pins", Text, nullable=False, server_default="{}"),
)

courses = Table(
    "courses",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("code", Text, nullable=False, unique=True),
    Column("created_at", BigInteger, nullable=False),
    Column("classes", Text, nullable=False),
    Column("sponsor_words", Text, nullable=False, server_default=""),
    Column("takes_questions", Boolean, nullable=False, server_default=true()),
    Column("replies_tag", Text, nullable=False, server_default=""),
    Column("help_contact", Text, nullable=False, server_default=""),
)

rooms = Table(
    "rooms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("room_pass", Text, nullable=False, unique=True),
    Column("opened_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    Column("revision", Integer, nullable=False),
    Column("progress", Text, nullable=False),
    Column("plan", Text, nullable=False),  # A `RoomSetup`.
    Column("notes", Text, nullable=False, server_default=""),
    Column("owner", Text, nullable=False, server_default=FIRST_FACILITATOR),
    Column("sponsor_words", Text, nullable=False, server_default=""),
    Column("most_phones", Integer),  # Null in rooms from before it was counted.
    # Replaced whenever open reviews must fetch again. It is random, so it does not reveal how often that was.
    Column("review_tag", Text, nullable=False, server_default=""),
    # Copied out of `plan` and `progress`, so that rooms can be listed without reading those.
    Column("title", Text, nullable=False, server_default=""),
    Column("script_id", Text, nullable=False, server_default=""),
    Column("rehearsal", Boolean, nullable=False, server_default=false()),
    Column("started", Boolean, nullable=False, server_default=false()),
    Column("ended", Boolean, nullable=False, server_default=false()),
    Column("measures", Text, nullable=False, server_default="[]"),
    Column("course_id", Text),
    Column("shared", Boolean, nullable=False, server_default=false()),  # Whether its course's page offers its practice.
    Column("reported", Text, nullable=False, server_default="[]"),  # The polls and clouds chosen for the report.
    Column("homework", Text),  # Null in older rooms, which send home only their own script.
    Column("home_tag", Text, nullable=False, server_default=""),  # Replaced whenever what it sends home changes.
    Column("prompts", Text, nullable=False, server_default=""),
    Column("takes_questions", Boolean, nullable=False, server_default=true()),
    Index("rooms_by_course", "course_id", "opened_at"),
    Index("rooms_by_expiry", "expires_at"),
    Index("rooms_by_age", "owner", "rehearsal", "opened_at", "id", "ended", "started", "script_id"),
)


def _by_script(name: str, *more: Column[Any]) -> Table:
    """Define a table of what a teacher adds to a script. It has no foreign key, since a script may be built in."""
    return Table(
        name, metadata, Column("owner", Text, primary_key=True), Column("script_id", Text, primary_key=True), *more
    )


home_choices = _by_script(
    "home_choices",
    Column("homework", Text, nullable=False, server_default=""),
    Column("practices", Text),  # Script ids, or null until the teacher chooses.
    Column("prompts", Text, nullable=False, server_default=""),
)
attachments = _by_script(
    "attachments",
    Column("file", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("size", Integer, nullable=False),
)
recordings = _by_script(
    "recordings",
    Column("file", Text, nullable=False),
    Column("recording", Text, nullable=False),
    Column("practice", Text),  # The words that it was made from. Null for older recordings.
)
takes = _by_script("takes", Column("words", Text, primary_key=True), Column("file", Text, nullable=False))
ADDED_TO_SCRIPTS = (home_choices, attachments, recordings, takes)
# Recordings that have been asked for and are not finished.
makings = _by_script(
    "makings",
    Column("id", Text, nullable=False),
    Column("voice", Text, nullable=False),
    Column("download", Boolean, nullable=False),
    Column("pace", Text, nullable=False, server_default="usual"),
)

# The answer that a room's group is looking at. It has no foreign key, which would keep SQLite from wiping its pages.
shown = Table("shown", metadata, Column("room_id", Text, primary_key=True), Column("showing", Text, nullable=False))

room_practices = Table(
    "room_practices",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("script_id", Text, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("file", Text),
    Column("recording", Text),
    Column("practice", Text),  # Null if it is the same as the room's own script, which is in its setup.
    Index("room_practices_by_file", "file"),
)

room_attachments = Table(
    "room_attachments",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("file", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("size", Integer, nullable=False),
)

script_pictures = Table(
    "script_pictures",
    metadata,
    Column("script_id", Text, ForeignKey("scripts.id", ondelete="CASCADE"), primary_key=True),
    Column("file", Text, primary_key=True),
    Index("script_pictures_by_file", "file"),
)

room_pictures = Table(
    "room_pictures",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("file", Text, primary_key=True),
    Index("room_pictures_by_file", "file"),
)

# Pictures that no saved script has yet.
new_pictures = Table(
    "new_pictures",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("file", Text, primary_key=True),
    Column("added_at", BigInteger, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    Column("owner", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Holds sound, pictures and attachments in a backup and on PostgreSQL. It stays empty in an open SQLite store.
audio_parts = Table(
    "audio_parts",
    metadata,
    Column("file", Text, primary_key=True),
    Column("part", Integer, primary_key=True, autoincrement=False),
    Column("content", LargeBinary, nullable=False),
)

themes = Table(
    "themes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
    Column("step", Integer, nullable=False),
    Column("position", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("suggested", Boolean, nullable=False),
    # True while its name is still made of words from the cards, and not typed by the teacher.
    Column("from_cards", Boolean, nullable=False, server_default=false()),
    Index("themes_by_room", "room_id"),
)

# The only thing from a participant that is not anonymous. It shares no key or order with any answer.
check_ins = Table(
    "check_ins",
    metadata,
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    sqlite_with_rowid=False,
)

remotes = Table(
    "remotes",
    metadata,
    Column("key_hash", Text, primary_key=True),
    Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
    Column("public_key", Text),  # Null for a remote from before calls were sealed.
)

# The backups that were made here. It is itself in none.
backups = Table(
    "backups",
    metadata,
    Column("owner", Text, primary_key=True),  # Empty for one of every teacher's things.
    Column("made_at", BigInteger, primary_key=True, autoincrement=False),
    Column("fingerprint", Text, primary_key=True),
)


def _by_question(name: str, *more: Column[Any]) -> Table:
    """Define a table keyed by room and step, with no author, time or rowid. A rowid would record arrival order."""
    return Table(
        name,
        metadata,
        Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        Column("step", Integer, primary_key=True, autoincrement=False),
        *more,
        sqlite_with_rowid=False,
    )


def _answer_table(name: str, *more: Column[Any]) -> Table:
    content = (Column("text", Text), Column("choice", Integer), Column("share", Text), Column("score", Double))
    return _by_question(name, Column("key", Text, primary_key=True), *content, *more)


box = _answer_table("box")
released = _answer_table(
    "released",
    Column("starred", Boolean, nullable=False, server_default=false()),
    Column("hidden", Boolean, nullable=False, server_default=false()),
    Column("theme_id", Text),
    Column("by_hand", Boolean, nullable=False, server_default=false()),  # Whether the teacher chose its theme, or none.
)
# The column `sealed` holds a change with its mask added; see rows/changes.py.
changes = _by_question("changes", Column("key", Text, primary_key=True), Column("sealed", BigInteger, nullable=False))
change_sums = _by_question(
    "change_sums", Column("total", BigInteger, nullable=False), Column("squares", BigInteger, nullable=False)
)

# A room's answers and check-ins. An open SQLite store keeps these in each room's own file; see room_files.py.
FROM_PARTICIPANTS = (box, released, changes, change_sums, themes, check_ins)

# Questions for the teacher, with no author, time or rowid. An open SQLite store keeps each inbox in a file of its own.
inbox = Table(
    "inbox",
    metadata,
    Column("inbox_id", Text, primary_key=True),  # See `inbox_of`.
    Column("key", Text, primary_key=True),
    Column("text", Text, nullable=False),
    Column("may_share", Boolean, nullable=False),
    Column("reply", Text),
    Column("shared_with", Text),  # A course's id, since a room can be moved to another.
    sqlite_with_rowid=False,
)
INBOX_PREFIX = "inbox_"


def inbox_of(room_or_course_id: str) -> str:
    return INBOX_PREFIX + room_or_course_id
