"""Making, changing and deleting courses, and moving rooms into them."""

from contextlib import ExitStack
from datetime import datetime
from typing import Annotated, Any, Literal

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from pydantic import AwareDatetime, Field, field_validator

from facilitator.access import my_courses, my_scripts
from facilitator.courses.moving import effects_of_moving
from facilitator.courses.site import write_site
from facilitator.leading import Leading
from stillroom import bounds
from stillroom.course.classes import ClassDate, Course
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.server.web.class_dates import class_date, local_start
from stillroom.server.web.downloads import download_once, file_stem
from stillroom.server.web.plumbing import body
from stillroom.server.web.services import use
from stillroom.settings import Settings
from stillroom.store.database.scratch import scratch_folder
from stillroom.store.teacher.notes import Notes
from stillroom.store.teacher.rooms import Rooms
from stillroom.validation import Message, ShortText, Text, Title, parse

blueprint = Blueprint("courses_api", __name__, url_prefix="/api")

_EARLIEST_YEAR, _LATEST_YEAR = 2000, 2200
_Scripts = Annotated[list[Text], Field(max_length=bounds.CLASSES_TO_COME)]


class _Named(Message):
    name: Title


class _Date(Message):
    starts: AwareDatetime
    place: ShortText | None = None

    @field_validator("starts")
    @classmethod
    def _is_in_our_time(cls, starts: datetime) -> datetime:
        if not _EARLIEST_YEAR <= starts.year <= _LATEST_YEAR:
            raise ValueError(
                _("Choose a year from %(first)s to %(last)s.", first=str(_EARLIEST_YEAR), last=str(_LATEST_YEAR))
            )
        return starts

    @property
    def stored(self) -> ClassDate:
        return class_date(self.starts, " ".join((self.place or "").split()))


_Dates = Annotated[list[_Date | None], Field(max_length=bounds.DATES)]


class _Ahead(Message):
    shared: bool


class _Changes(Message):
    name: Title | None = None
    to_come: _Scripts | None = None
    was: _Scripts | None = None
    help_contact: ShortText | None = None
    dates: _Dates | None = None
    dates_were: _Dates | None = None


class _Deleting(Message):
    rooms: Literal["keep", "delete"] = "keep"


class _Words(Message):
    notes: Text = Field(max_length=bounds.NOTES_CHARACTERS)
    version: Text


class _Membership(Message):
    course: Text | None = None
    shared: bool | None = None


@blueprint.get("/courses")
def list_courses() -> ResponseReturnValue:
    return {"courses": list(map(_in_brief, my_courses().newest_first()))}


@blueprint.post("/courses")
def add_course() -> ResponseReturnValue:
    return _in_brief(my_courses().add(body(_Named).name)), 201


@blueprint.get("/courses/<course_id>")
def get_course(course_id: str) -> ResponseReturnValue:
    course = my_courses().get(course_id)
    rooms = [vars(room) for room in my_courses().rooms_in(course_id)]
    return {**_in_brief(course), "rooms": rooms, "to_come": course.classes.to_come, "dates": dates_as_json(course)}


@blueprint.patch("/courses/<course_id>")
def change_course(course_id: str) -> ResponseReturnValue:
    changes = body(_Changes)
    if changes.to_come is not None:
        if set(changes.to_come) - _my_script_ids() - set(my_courses().get(course_id).classes.to_come):
            raise Refusal("not_found", _("There is no such script. It may have been deleted."))
        my_courses().set_to_come(course_id, changes.to_come, changes.was)
    if changes.dates is not None:
        were = None if changes.dates_were is None else _as_dates(changes.dates_were)
        my_courses().set_dates(course_id, _as_dates(changes.dates), were)
    if texts := changes.model_dump(include={"name", "help_contact"}, exclude_none=True):
        my_courses().reword(course_id, **texts)
    return {}


@blueprint.put("/courses/<course_id>/ahead/<script_id>")
def share_ahead(course_id: str, script_id: str) -> ResponseReturnValue:
    my_courses().share_ahead(course_id, script_id, shared=body(_Ahead).shared)
    return {}


@blueprint.get("/courses/<course_id>/site.zip")
def export_page(course_id: str) -> ResponseReturnValue:
    course = my_courses().get(course_id)
    with ExitStack() as on_failure:
        file = on_failure.enter_context(scratch_folder(use(Settings).data)) / "site"
        write_site(course, file)
        response = download_once(file, f"{file_stem(course.name)}.zip", "application/zip")
        response.call_on_close(on_failure.pop_all().close)
    return response


@blueprint.post("/courses/<course_id>/again")
def start_again(course_id: str) -> ResponseReturnValue:
    """Copy a course for a new group: the same scripts, with a new code and no rooms."""
    scripts = my_courses().get(course_id).classes.scripts[: bounds.CLASSES_TO_COME]
    return _in_brief(my_courses().add(body(_Named).name, scripts)), 201


@blueprint.put("/courses/<course_id>/notes")
def save_words(course_id: str) -> ResponseReturnValue:
    sent = body(_Words)
    return {"version": use(Notes).save_for_course(course_id, sent.notes, sent.version)["version"]}


@blueprint.delete("/courses/<course_id>")
def delete_course(course_id: str) -> ResponseReturnValue:
    if parse(_Deleting, request.args.to_dict()).rooms == "delete":
        use(Leading).delete(*(room.id for room in my_courses().rooms_in(course_id)))
    my_courses().delete(course_id)
    return {}


@blueprint.get("/rooms/<room_id>/moving")
def what_moving_does(room_id: str) -> ResponseReturnValue:
    course_id = parse(_Membership, {"course": request.args.get("course") or None}).course
    return {"effects": effects_of_moving(use(Rooms).get(room_id), course_id)}


@blueprint.patch("/rooms/<room_id>")
def change_membership(room_id: str) -> ResponseReturnValue:
    wanted = body(_Membership)
    if "course" in wanted.model_fields_set:
        my_courses().move(room_id, wanted.course)
    if wanted.shared is not None:
        my_courses().share(room_id, shared=wanted.shared)
    return {}


def dates_as_json(course: Course) -> list[dict[str, str] | None]:
    return [
        {"starts": local_start(date).isoformat(), "place": date.place} if date else None
        for date in course.classes.dates
    ]


def _as_dates(sent: list[_Date | None]) -> list[ClassDate | None]:
    return [date.stored if date else None for date in sent]


def _my_script_ids() -> set[str]:
    return {listing.id for listing in my_scripts().search()}


def _in_brief(course: Course) -> dict[str, Any]:
    return {"id": course.id, "code": course.code, "name": course.name}
