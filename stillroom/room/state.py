"""A room's schedule, and how it moves. Callers say what time it is."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, Self

from stillroom.language.translatable import _
from stillroom.room.progress import Anchor, Detour, Progress, QuestionState
from stillroom.room.setup import RoomSetup
from stillroom.script.kinds import Step
from stillroom.script.pace import Part

# The sections of steps that are added live. Programs get them in English.
GROUNDING, UNPLANNED = _("Grounding"), _("Unplanned")
_FROM_THE_TURN = {
    "first": _("from the first turn"),
    "second": _("from the second turn"),
    "third": _("from the third turn"),
    "fourth": _("from the fourth turn"),
    "fifth": _("from the fifth turn"),
    "sixth": _("from the sixth turn"),
    "seventh": _("from the seventh turn"),
    "eighth": _("from the eighth turn"),
}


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
        """The numbers of the grounding steps, once it has been grounded. All else that is added is a question."""
        added = enumerate(self.progress.added, start=len(self.setup.steps))
        return [number for number, step in added if not step.is_question]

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

    @property
    def activity_behind(self) -> Slot | None:
        """The activity to which the picture in hand belongs."""
        left = self.progress.activity_left
        return Slot(left, self.parts_of(left.step)[0]) if left and self.step in self._pictures_of(left.step) else None

    def _pictures_of(self, activity: int) -> list[int]:
        later = range(activity + 1, self.section_of(activity).stop)
        return list(takewhile(lambda step: self.steps[step].kind == "picture", later))

    def question_state(self, step: int) -> QuestionState:
        return self.progress.questions.get(step, "unasked")

    def questions_that_are(self, *states: QuestionState) -> list[int]:
        return sorted(step for step, state in self.progress.questions.items() if state in states)

    def with_too_few_answers(self, steps: list[int], waiting: Mapping[int, int]) -> list[int]:
        """Return those of the questions whose answers would be erased if they closed now."""
        return [step for step in steps if 0 < waiting.get(step, 0) < self.setup.minimum]

    def changed(self, **changes: Any) -> Self:
        return replace(self, progress=replace(self.progress, **changes))

    def with_wall(self, *, blanked: bool) -> Self:
        """Return the room with every wall blanked or woken, even one that was switched by its own key."""
        return self.changed(blanked=blanked, blank_revision=self.revision + 1)

    def with_showing_withdrawn(self, now: int) -> Self:
        """Return the next revision, with nothing shown, because what was shown has been removed. This is no command."""
        return replace(self.at(now).without_showing(now), revision=self.revision + 1)

    def without_showing(self, now: int) -> Self:
        """Take down what is shown. A script that was held only for that goes on, unless more is to come in turn."""
        room = self.changed(showing=None)
        return room.resumed(now) if room.progress.held_to_show and not room.progress.turning else room

    def resumed(self, now: int) -> Self:
        anchor = self.anchor_at(now)
        return self.changed(state="running", anchor=anchor, held_at=None, held_to_show=False, showing=None)

    def anchor_at(self, now: int) -> Anchor:
        """Return the anchor as it would be if any hold ended now."""
        anchor, held_at = self.progress.anchor, self.progress.held_at
        assert anchor
        return anchor if held_at is None else replace(anchor, starts=anchor.starts + now - held_at)

    def label_of(self, step: int) -> str:
        """Return a step's label in the language in force, with its length as it now is."""
        parts, anchor = self.parts_of(step), self.progress.anchor
        length = next((part.length for part in parts if part.stretches), None)
        if length is None:
            return str(self.steps[step].label)
        extra, begun = (anchor.extra, anchor.part + 1) if anchor and anchor.step == step else (0, 0)
        if extra and (turn := next((part.phase for part in parts[begun:] if part.stretches), None)):
            return f"{self.steps[step].lasting(round(length / 1000)).label} {_FROM_THE_TURN[turn]}"
        return str(self.steps[step].lasting(round((length + extra * (len(parts) == 1)) / 1000)).label)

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

    def moved_to(self, step: int | None, now: int, *, going_back: bool = False) -> Self:
        """Start a step now, or with None, finish the script.

        A break that was left early still ends when people were told. `going_back` to one, so does one that is over.
        """
        room = self.changed(held_at=None, held_to_show=False, showing=None, spent_until=now)
        if self.step is not None and self.steps[self.step].keeps_to_the_clock:
            room = room.changed(break_left=self.anchor_at(now))
        if step is None or step < len(self.setup.steps):
            room = room.changed(turning=None, skipped_from=None, activity_left=self._activity_left_for(step, now))
            if not self.has_started and self.progress.started_at is None:
                room = room.changed(started_at=now)
        if step is None:
            return room.changed(state="finished", anchor=None)
        anchor, left = Anchor(step=step, starts=now), room.progress.break_left
        if left and left.step == step and (going_back or (Slot(left, room.parts_of(step)[0]).ends or 0) > now):
            anchor = replace(left, played=now - left.starts)
        if (behind := self.activity_behind) and behind.anchor.step == step:
            anchor = behind.anchor
        return room.changed(state="running")._arrived(anchor)

    def _activity_left_for(self, step: int | None, now: int) -> Anchor | None:
        is_in_one = self.step is not None and self.steps[self.step].kind == "activity"
        left = self.anchor_at(now) if is_in_one else self.progress.activity_left
        return left if left and step in self._pictures_of(left.step) else None

    def _arrived(self, anchor: Anchor) -> Self:
        """Return the room at this anchor. A question opens when it is reached, and some steps end dimming."""
        step, questions = self.steps[anchor.step], self.progress.questions
        if step.is_question and anchor.step not in questions:
            questions = {**questions, anchor.step: "open"}
        return self.changed(anchor=anchor, questions=questions, dimmed=self.progress.dimmed and not step.ends_dimming)
