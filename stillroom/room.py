"""A room, and where the clock has taken it. No I/O and no clock: callers say what time it is."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Literal, Self

from stillroom.script.steps import Step
from stillroom.timing import DAY_MS, STRIKE_MS, Pace, Part

State = Literal["lobby", "running", "held", "finished", "ended"]
QuestionState = Literal["unasked", "open", "released", "erased"]


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What is fixed when a room opens."""

    id: str
    code: str
    room_pass: str
    script_id: str
    title: str
    credit: str = ""
    steps: tuple[Step, ...]
    pace: Pace
    minimum: int
    opened_at: int
    expires_at: int | None = None
    rehearsal: bool = False

    @property
    def days_kept(self) -> int | None:
        return None if self.expires_at is None else (self.expires_at - self.opened_at) // DAY_MS


@dataclass(frozen=True, kw_only=True)
class Anchor:
    """The part of a step that was playing at the last command. A hold moves `starts` later."""

    step: int
    part: int = 0
    starts: int
    extra: int = 0


@dataclass(frozen=True, kw_only=True)
class Progress:
    """What changes as a room is led. This is stored, so new fields need defaults."""

    state: State = "lobby"
    anchor: Anchor | None = None
    held_at: int | None = None
    questions: Mapping[int, QuestionState] = field(default_factory=dict)
    spent: Mapping[int, int] = field(default_factory=dict)
    spent_until: int = 0


@dataclass(frozen=True)
class Slot:
    """One line of the schedule."""

    anchor: Anchor
    part: Part

    @property
    def ends(self) -> int | None:
        if self.part.length is None:
            return None
        return self.anchor.starts + self.part.length + self.anchor.extra

    def as_json(self) -> dict[str, Any]:
        starts = self.anchor.starts
        entry: dict[str, Any] = {"step": self.anchor.step, "starts": starts, "ends": self.ends}
        if self.part.strikes:
            entry["strikes"] = [starts + strike * STRIKE_MS for strike in range(self.part.strikes)]
        return entry


@dataclass(frozen=True)
class Room:
    plan: Plan
    progress: Progress = field(default_factory=Progress)
    revision: int = 0

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.plan.steps

    @property
    def step(self) -> int | None:
        return self.progress.anchor.step if self.progress.anchor else None

    def question_state(self, step: int) -> QuestionState:
        return self.progress.questions.get(step, "unasked")

    def questions_that_are(self, *states: QuestionState) -> list[int]:
        return sorted(step for step, state in self.progress.questions.items() if state in states)

    def changed(self, **changes: Any) -> Self:
        return replace(self, progress=replace(self.progress, **changes))

    def step_after(self, step: int) -> int | None:
        return step + 1 if step + 1 < len(self.steps) else None

    def schedule(self) -> Iterator[Slot]:
        """From the anchor up to the next part that waits."""
        anchor = self.progress.anchor
        while anchor:
            parts = self.plan.pace.parts(self.steps[anchor.step])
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
        """This room with all that the clock has done since its last command written down."""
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
        until = spend(now)
        # A question always waits, so the clock cannot have carried the room past one.
        return self.changed(spent=spent, spent_until=until).anchored(anchor)

    def anchored(self, anchor: Anchor) -> Self:
        """Reaching a question is what opens it."""
        questions = self.progress.questions
        if self.steps[anchor.step].is_question and anchor.step not in questions:
            questions = {**questions, anchor.step: "open"}
        return self.changed(anchor=anchor, questions=questions)

    def snapshot(self, now: int) -> dict[str, Any]:
        """All that a screen needs to know. Phones get it too, so it holds nothing private."""
        room = self.at(now)
        return {
            "revision": room.revision,
            "now": now,
            "state": room.progress.state,
            "step": room.step,
            "schedule": [slot.as_json() for slot in room.schedule()],
            "held_at": room.progress.held_at,
            "open": room.questions_that_are("open"),
            "closed": room.questions_that_are("released", "erased"),
            "added": [],
        }
