"""A room's state and schedule. Nothing here reads the clock: callers pass the time in."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate, groupby, pairwise, starmap, takewhile
from typing import Any, Literal, Self

from pydantic import Field

from stillroom import bounds
from stillroom.script.kinds import Step
from stillroom.script.pace import WORDS_A_MINUTE, Pace, PaceName, Part
from stillroom.validation import Message, ShortText, Text

State = Literal["lobby", "running", "held", "finished", "ended"]
QuestionState = Literal["unasked", "open", "released", "erased"]

_LONG_MS = 30 * 60_000
DAY_MS = 86_400_000
GROUNDING_SECTION = "Grounding"


class RoomChoices(Message):
    """What a facilitator chooses when opening a room."""

    script: Text
    pace: PaceName = "led"
    words_a_minute: int = Field(WORDS_A_MINUTE, ge=bounds.SLOWEST_WORDS_A_MINUTE, le=bounds.FASTEST_WORDS_A_MINUTE)
    minimum: int | None = Field(None, ge=1, le=bounds.HIGHEST_MINIMUM)
    delete_after_days: int | None = Field(None, ge=1, le=bounds.DAYS_KEPT)
    check_ins: bool = False
    help_contact: ShortText = ""
    rehearsal: bool = False
    course: Text | None = None


@dataclass(frozen=True, kw_only=True)
class RoomSetup:
    """The script and settings of a room, which are fixed when it opens."""

    id: str
    code: str
    room_pass: str
    script_id: str
    title: str
    credit: str = ""
    language: str = ""
    steps: tuple[Step, ...]
    pace: Pace
    minimum: int
    opened_at: int
    expires_at: int | None = None
    rehearsal: bool = False
    is_class: bool = False

    @cached_property
    def keeps_to_a_timetable(self) -> bool:
        """Whether the console shows a class clock: for a class, or a long meditation in several parts."""
        return self.is_class or (len(self.sections) > 1 and self.pace.total(self.steps) >= _LONG_MS)

    @cached_property
    def sections(self) -> tuple[range, ...]:
        """The range of step numbers in each part of the agenda."""
        sizes = (len(list(steps)) for _, steps in groupby(step.section for step in self.steps))
        return tuple(starmap(range, pairwise(accumulate(sizes, initial=0))))

    @cached_property
    def measures(self) -> tuple[tuple[int, str], ...]:
        """The step number and measure of each scale."""
        return tuple((number, step.measure) for number, step in enumerate(self.steps) if step.kind == "scale")

    @property
    def days_kept(self) -> int | None:
        return None if self.expires_at is None else (self.expires_at - self.opened_at) // DAY_MS


@dataclass(frozen=True, kw_only=True)
class Anchor:
    """The part of a step that was playing at the last command, and when it started. A hold moves `starts` later."""

    step: int
    part: int = 0
    starts: int
    extra: int = 0
    played: int | None = None  # Milliseconds played before a detour, so that no bell is struck twice.


@dataclass(frozen=True, kw_only=True)
class Detour:
    """The added steps that the room is playing, and the place to return to afterward."""

    first: int
    last: int
    left: Anchor | None
    left_at: int
    was: State


@dataclass(frozen=True, kw_only=True)
class Showing:
    """What the group is being shown: a released reflection, a poll's totals or a word cloud."""

    step: int
    card: str | None = None
    text: str | None = None
    totals: tuple[int, ...] | None = None
    words: tuple[tuple[str, int], ...] = ()
    turn: tuple[int, int] | None = None  # The second of seven is (2, 7).


class WiFi(Message):
    """A network that the wall offers as a QR code. Its limits are those of Wi-Fi itself."""

    name: Text = Field(min_length=1, max_length=bounds.WIFI_NAME_CHARACTERS)
    password: Text = Field("", max_length=bounds.WIFI_PASSWORD_CHARACTERS)


@dataclass(frozen=True, kw_only=True)
class Progress:
    """The state that changes as a room is led. It is stored as JSON, so a new field needs a default."""

    state: State = "lobby"
    anchor: Anchor | None = None
    held_at: int | None = None
    questions: Mapping[int, QuestionState] = field(default_factory=dict)
    spent: Mapping[int, int] = field(default_factory=dict)
    spent_until: int = 0
    added: tuple[Step, ...] = ()
    detours: tuple[Detour, ...] = ()
    showing: Showing | None = None
    rung_at: int | None = None
    locked: bool = False
    dimmed: bool = False
    blanked: bool = False
    check_ins: bool = False
    help_contact: str = ""
    blank_revision: int = 0
    wall_language: str = ""  # Empty to follow the wall's browser.
    wifi: WiFi | None = None
    wall_revision: int = 0
    started_at: int | None = None
    skipped: tuple[int, ...] = ()  # The first step of each section that is left out.
    stretched: Mapping[int, int] = field(default_factory=dict)  # Milliseconds added to steps, or taken off.


@dataclass(frozen=True)
class Slot:
    """One entry in the schedule: a part of a step, and when it starts."""

    anchor: Anchor
    part: Part

    @property
    def ends(self) -> int | None:
        if self.part.length is None:
            return None
        return self.anchor.starts + self.part.length + self.anchor.extra


@dataclass(frozen=True)
class Room:
    setup: RoomSetup
    progress: Progress = field(default_factory=Progress)
    revision: int = 0

    @cached_property
    def steps(self) -> tuple[Step, ...]:
        """The script's steps, followed by any added live, so that no step is ever renumbered."""
        return self.setup.steps + self.progress.added

    @property
    def detour(self) -> Detour | None:
        return self.progress.detours[-1] if self.progress.detours else None

    @property
    def grounding_steps(self) -> list[int]:
        """The numbers of the grounding steps. Empty until the room is first grounded."""
        added = enumerate(self.progress.added, start=len(self.setup.steps))
        return [number for number, step in added if step.section == GROUNDING_SECTION]

    @property
    def is_grounding(self) -> bool:
        return self.detour is not None and self.detour.first in self.grounding_steps

    @property
    def step(self) -> int | None:
        return self.progress.anchor.step if self.progress.anchor else None

    @property
    def has_started(self) -> bool:
        reached = [*self.progress.spent, *([] if self.step is None else [self.step])]
        return any(step < len(self.setup.steps) for step in reached)

    @property
    def finishes_at(self) -> int | None:
        """When a timed script will finish, or None if some step before the end waits for Next."""
        if self.detour or not self.progress.anchor:
            return None
        *_, last = self.schedule()
        return None if last.part.waits or self.setup.pace.of(self.steps[last.anchor.step]).is_led else last.ends

    def question_state(self, step: int) -> QuestionState:
        return self.progress.questions.get(step, "unasked")

    def questions_that_are(self, *states: QuestionState) -> list[int]:
        return sorted(step for step, state in self.progress.questions.items() if state in states)

    def changed(self, **changes: Any) -> Self:
        return replace(self, progress=replace(self.progress, **changes))

    def with_wall(self, *, blanked: bool) -> Self:
        """Return the room with every wall blanked or woken, even one that was switched by its own key."""
        return self.changed(blanked=blanked, blank_revision=self.revision + 1)

    def with_showing_withdrawn(self) -> Self:
        """Return the next revision, with nothing shown to the group. A participant causes this, not a command."""
        return replace(self.changed(showing=None), revision=self.revision + 1)

    def step_after(self, step: int) -> int | None:
        last = self.detour.last if self.detour else len(self.setup.steps) - 1
        return next((later for later in range(step + 1, last + 1) if later not in self.skipped_steps), None)

    @cached_property
    def skipped_steps(self) -> frozenset[int]:
        skipped = set(self.progress.skipped)
        return frozenset(step for section in self.setup.sections if section.start in skipped for step in section)

    def section_of(self, step: int) -> range:
        return next(section for section in self.setup.sections if step in section)

    def parts_of(self, step: int) -> tuple[Part, ...]:
        # Grounding plays by itself, because the facilitator may be needed elsewhere in the room.
        pace = replace(self.setup.pace, name="timed") if step >= len(self.setup.steps) else self.setup.pace
        parts = self.steps[step].parts(pace.of(self.steps[step]))
        if not (more := self.progress.stretched.get(step)):
            return parts
        each = more // sum(part.stretches for part in parts)
        return tuple(replace(part, length=(part.length or 0) + each) if part.stretches else part for part in parts)

    def schedule(self) -> Iterator[Slot]:
        """Yield each slot from the anchor up to and including the next part that waits."""
        anchor = self.progress.anchor
        while anchor:
            parts = self.parts_of(anchor.step)
            slot = Slot(anchor, parts[anchor.part])
            yield slot
            if slot.ends is None or slot.part.waits:
                return
            if anchor.part + 1 < len(parts):
                anchor = Anchor(step=anchor.step, part=anchor.part + 1, starts=slot.ends)
            elif (following := self.step_after(anchor.step)) is not None:
                anchor = Anchor(step=following, starts=slot.ends)
            else:
                return

    def at(self, now: int) -> Self:
        """Return the room as it stands at `now`, with its anchor, open questions and time spent up to date."""
        if self.progress.anchor is None:
            return self
        reached = now if self.progress.held_at is None else self.progress.held_at
        anchor, until = self.progress.anchor, self.progress.spent_until
        spent = dict(self.progress.spent)

        def spend(moment: int) -> int:
            spent[anchor.step] = spent.get(anchor.step, 0) + max(0, moment - until)
            return max(moment, until)

        for slot in takewhile(lambda slot: slot.anchor.starts <= reached, self.schedule()):
            until = spend(slot.anchor.starts)
            anchor = slot.anchor
        finishes_at = self.finishes_at if self.step_after(anchor.step) is None else None
        if finishes_at is not None and finishes_at <= reached:
            until = spend(finishes_at)
            return self.changed(spent=spent).moved_to(None, until)
        until = spend(now)
        room = self.changed(spent=spent, spent_until=until)
        # A question always waits, so the clock cannot have carried the room past one.
        return room.changed(anchor=anchor) if anchor.step == self.step else room._arrived(anchor)

    def moved_to(self, step: int | None, now: int) -> Self:
        """Return the room with `step` starting now, or with the script finished if `step` is None."""
        room = self.changed(held_at=None, showing=None, spent_until=now)
        if step is None:
            return room.changed(state="finished", anchor=None)
        return room.changed(state="running")._arrived(Anchor(step=step, starts=now))

    def _arrived(self, anchor: Anchor) -> Self:
        """Return the room at this anchor. A question opens when it is reached, and some steps end dimming."""
        step, questions = self.steps[anchor.step], self.progress.questions
        if step.is_question and anchor.step not in questions:
            questions = {**questions, anchor.step: "open"}
        return self.changed(anchor=anchor, questions=questions, dimmed=self.progress.dimmed and not step.ends_dimming)
