"""The JSON that screens are sent about a room. Phones get all of it, so it holds nothing private."""

from typing import Annotated, Any, NotRequired, TypedDict

from stillroom.language.catalogues import languages
from stillroom.language.speaking import speaking
from stillroom.room.progress import State
from stillroom.room.setup import RoomSetup
from stillroom.room.state import Room, Slot
from stillroom.script.kinds.base import StepJson
from stillroom.script.kinds.one_word import WordCount
from stillroom.script.pace import STRIKE_MS


class SlotJson(TypedDict):
    step: int
    starts: int
    ends: int | None
    strikes: NotRequired[list[int]]
    phase: NotRequired[str]


class DetourJson(TypedDict):
    first: int
    last: int
    returns_to: int | None
    grounding: bool


class ShowingJson(TypedDict):
    step: int
    text: str | None
    totals: list[int] | None
    words: NotRequired[list[WordCount]]
    turn: NotRequired[list[int]]


class Snapshot(TypedDict):
    revision: int
    now: int
    state: State
    step: int | None
    schedule: list[SlotJson]
    finishes_at: int | None
    held_at: int | None
    activity_ends: int | None
    open: list[int]
    closed: list[int]
    erased: list[int]
    added: list[Annotated[dict[str, Any], "Step & { step: number }"]]
    detour: DetourJson | None
    showing: ShowingJson | None
    turning: int | None
    rung_at: int | None
    locked: bool
    dimmed: bool
    blanked: bool
    blank_revision: int
    wall_language: str
    wifi: bool
    wall_revision: int
    check_ins: bool
    help_contact: str
    started_at: int | None
    skipped: list[int]
    skipped_from: int | None
    stretched: dict[str, int]
    labels: dict[str, str]
    labels_in: NotRequired[dict[str, dict[str, str]]]


class Asking(TypedDict):
    """One room and step at which a scale is asked."""

    room: str
    step: int


Welcome = TypedDict(
    "Welcome",
    {
        "id": str,
        "code": str,
        "pass": str,
        "title": str,
        "language": str,
        "minimum": int,
        "screens": str,
        "delete_after_days": int | None,
        "steps": list[StepJson],
        "opened_at": int,
        "earlier": dict[str, list[Asking]],
        "earlier_at": dict[str, int],
    },
)


class News(TypedDict):
    """What a room's phones and walls must know that is no part of the room's own state."""

    course: str | None  # Its course's code.
    moved_on: bool  # Whether the group is now in another class of that course.
    take_home: str  # Changes whenever what the room sends home does.
    inbox: bool  # Whether the teacher takes questions.


def welcome_to(setup: RoomSetup) -> Welcome:
    """Return the facts about a room that never change, which each phone is sent once."""
    return {
        "id": setup.id,
        "code": setup.code,
        "pass": setup.room_pass,
        "title": setup.title,
        "language": setup.language,
        "minimum": setup.minimum,
        "screens": setup.screens,
        "delete_after_days": None if setup.rehearsal else setup.days_kept,
        "steps": [step.as_public_json() for step in setup.steps],
        "opened_at": setup.opened_at,
        "earlier": {
            str(step): [{"room": first.room_id, "step": first.step}] for step, first in setup.baselines.items()
        },
        "earlier_at": {str(step): first.opened_at for step, first in setup.baselines.items()},
    }


def snapshot_of(room: Room, now: int) -> Snapshot:
    room = room.at(now)
    progress = room.progress
    added = enumerate(progress.added, start=len(room.setup.steps))
    return {
        "revision": room.revision,
        "now": now,
        "state": progress.state,
        "step": room.step,
        "schedule": [slot_json(slot) for slot in room.schedule()],
        "finishes_at": room.finishes_at,
        "held_at": progress.held_at,
        "activity_ends": room.activity_behind.ends if room.activity_behind else None,
        "open": room.questions_that_are("open"),
        "closed": room.questions_that_are("released", "erased"),
        "erased": room.questions_that_are("erased"),
        "added": [{"step": number, **step.as_public_json()} for number, step in added],
        "detour": _detour_json(room),
        "showing": _showing_json(room),
        "turning": progress.turning.step if progress.turning else None,
        "rung_at": progress.rung_at,
        "locked": progress.locked,
        "dimmed": progress.dimmed,
        "blanked": progress.blanked,
        "blank_revision": progress.blank_revision,
        "wall_language": progress.wall_language,
        "wifi": progress.wifi is not None,
        "wall_revision": progress.wall_revision,
        "check_ins": progress.check_ins,
        "help_contact": progress.help_contact,
        "started_at": progress.started_at,
        "skipped": list(progress.skipped),
        "skipped_from": progress.skipped_from.step if progress.skipped_from else None,
        "stretched": {str(step): more for step, more in progress.stretched.items()},
        "labels": _labels(room, "en"),
    }


def console_snapshot_of(room: Room, now: int) -> Snapshot:
    """One snapshot goes to all of a room's consoles, so it has the labels in every language."""
    snapshot = snapshot_of(room, now)
    if snapshot["labels"]:
        snapshot["labels_in"] = {language: _labels(room.at(now), language) for language in languages()}
    return snapshot


def _labels(room: Room, language: str) -> dict[str, str]:
    anchor = room.progress.anchor
    lengthened = [anchor.step] if anchor and anchor.extra else []
    with speaking(language):
        return {str(step): room.label_of(step) for step in [*room.progress.stretched, *lengthened]}


def slot_json(slot: Slot) -> SlotJson:
    starts = slot.anchor.starts
    entry: SlotJson = {"step": slot.anchor.step, "starts": starts, "ends": slot.ends}
    if slot.part.strikes:
        first = (slot.ends or starts) - starts if slot.part.rings_after else 0
        offsets, played = range(first, first + slot.part.strikes * STRIKE_MS, STRIKE_MS), slot.anchor.played
        entry["strikes"] = [starts + offset for offset in offsets if played is None or offset > played]
    if slot.part.phase:
        entry["phase"] = slot.part.phase
    return entry


def _detour_json(room: Room) -> DetourJson | None:
    if not (detour := room.detour):
        return None
    returns_to = detour.left.step if detour.left else None
    return {"first": detour.first, "last": detour.last, "returns_to": returns_to, "grounding": room.is_grounding}


def _showing_json(room: Room) -> ShowingJson | None:
    if not (showing := room.progress.showing):
        return None
    shown: ShowingJson = {"step": showing.step, "text": showing.text, "totals": list(showing.totals or ()) or None}
    if showing.words:
        shown["words"] = [{"text": text, "count": count} for text, count in showing.words]
    if showing.turn:
        shown["turn"] = list(showing.turn)
    return shown
