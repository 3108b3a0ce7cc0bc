"""What signing in gives access to: a facilitator's own scripts, rooms and courses, or for a remote, one room."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from flask import g

from stillroom.language.catalogues import languages
from stillroom.language.speaking import current_language
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.web.services import current_clock, use
from stillroom.store.database.connection import Database
from stillroom.store.database.media_files import MediaFiles
from stillroom.store.teacher.attachments import Attachments
from stillroom.store.teacher.courses import Courses
from stillroom.store.teacher.pictures import Pictures
from stillroom.store.teacher.preferences import Preferences
from stillroom.store.teacher.recordings import Recordings
from stillroom.store.teacher.room_list import RoomList
from stillroom.store.teacher.rooms import Rooms, no_such_room
from stillroom.store.teacher.script_history import ScriptHistory
from stillroom.store.teacher.scripts import Scripts
from stillroom.store.teacher.take_home import TakeHomeChoices

_View = TypeVar("_View", bound=Callable[..., Any])
_OPEN_TO_REMOTES: set[Callable[..., Any]] = set()


def open_to_remotes(view: _View) -> _View:
    _OPEN_TO_REMOTES.add(view)
    return view


@dataclass(frozen=True)
class Access:
    owner: str = ""  # A remote owns nothing.
    only_room: str | None = None

    @property
    def is_remote(self) -> bool:
        return self.only_room is not None

    def require_view(self, view: Callable[..., Any]) -> None:
        if self.is_remote and view not in _OPEN_TO_REMOTES:
            raise _only_a_remote()

    def require_room(self, room_id: str) -> None:
        if self.is_remote and room_id != self.only_room:
            raise _only_a_remote()
        # Another facilitator's room looks just like one that does not exist.
        if not self.is_remote and use(Rooms).owner_of(room_id) != self.owner:
            raise no_such_room()


def current_access() -> Access:
    return cast(Access, g.access)


def my_scripts() -> Scripts:
    return Scripts(use(Database), current_clock(), current_access().owner)


def my_history() -> ScriptHistory:
    return ScriptHistory(use(Database), use(MediaFiles), current_access().owner)


def my_rooms() -> RoomList:
    return RoomList(use(Database), current_access().owner)


def my_courses() -> Courses:
    return Courses(use(Database), current_clock(), current_access().owner)


def my_take_home() -> TakeHomeChoices:
    return TakeHomeChoices(use(Database), my_scripts(), current_access().owner)


def my_pictures() -> Pictures:
    return Pictures(use(Database), use(MediaFiles), current_clock(), current_access().owner)


def my_preferences() -> Preferences:
    return Preferences(use(Database), current_access().owner)


def chosen_language(access: Access) -> str:
    """Return what the teacher chose in Settings, or else the language in force. A remote follows its room's teacher."""
    owner = use(Rooms).owner_of(access.only_room) if access.only_room else access.owner
    chosen = owner and Preferences(use(Database), owner).get("language")
    return chosen if chosen in languages() else current_language()


def my_recordings(script_id: str) -> Recordings:
    return Recordings(use(Database), use(MediaFiles), current_access().owner, script_id)


def my_attachments(script_id: str) -> Attachments:
    return Attachments(use(Database), use(MediaFiles), current_access().owner, script_id)


def _only_a_remote() -> Refusal:
    return Refusal("not_allowed", _("This remote can only lead the room that it was made for."))
