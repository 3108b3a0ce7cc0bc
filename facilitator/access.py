"""What a key opens: everything of its facilitator's, or, for a remote, the leading of one room."""

from collections.abc import Callable
from dataclasses import dataclass
from hmac import compare_digest
from typing import Any, TypeVar, cast

from flask import g

from facilitator.desk import Desk
from stillroom.refusal import Refusal

_View = TypeVar("_View", bound=Callable[..., Any])
_OPEN_TO_REMOTES: set[Callable[..., Any]] = set()


def open_to_remotes(view: _View) -> _View:
    _OPEN_TO_REMOTES.add(view)
    return view


@dataclass(frozen=True)
class Access:
    only_room: str | None = None

    @property
    def is_remote(self) -> bool:
        return self.only_room is not None

    def require_view(self, view: Callable[..., Any]) -> None:
        if self.is_remote and view not in _OPEN_TO_REMOTES:
            raise _only_a_remote()

    def require_room(self, room_id: str) -> None:
        if self.only_room not in (None, room_id):
            raise _only_a_remote()


def identify(desk: Desk, key: str | None) -> Access:
    if key and compare_digest(key.encode(), (desk.settings.key or "").encode()):
        return Access()
    if key and (room_id := desk.remotes.room_of(key)):
        return Access(only_room=room_id)
    raise Refusal("not_signed_in", "Open the console link that Stillroom printed when it started.")


def current_access() -> Access:
    return cast(Access, g.access)


def _only_a_remote() -> Refusal:
    return Refusal("not_allowed", "This remote can only lead the room that it was made for.")
