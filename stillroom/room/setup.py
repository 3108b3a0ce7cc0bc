"""What a facilitator chooses when opening a room, and what is then fixed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby, pairwise, starmap
from typing import Literal

from pydantic import Field

from stillroom import bounds
from stillroom.language.translatable import Translatable, _
from stillroom.script.kinds import Step
from stillroom.script.pace import WORDS_A_MINUTE, Pace, PaceName
from stillroom.validation import Index, Message, ShortText, Text

Screens = Literal["words", "quiet"]  # Quiet ones show only questions, pictures, breaks and grounding.
_LONG_MS = 30 * 60_000
DAY_MS = 86_400_000
_ORDINALS = (
    _("first time"),
    _("second time"),
    _("third time"),
    _("fourth time"),
    _("fifth time"),
    _("sixth time"),
    _("seventh time"),
    _("eighth time"),
)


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
    screens: Screens = "words"
    course: Text | None = None
    same_as_before: list[Index] = Field([], max_length=bounds.STEPS)  # Reworded scales that are still the same.


@dataclass(frozen=True)
class Baseline:
    """The asking from which a scale's changes are measured. Its room may since have been moved or deleted."""

    room_id: str
    opened_at: int
    step: int
    measure: str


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
    screens: Screens = "words"
    baselines: Mapping[int, Baseline] = field(default_factory=dict)  # By the step of each scale that is asked again.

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

    @cached_property
    def askings(self) -> dict[int, Translatable]:
        """For each scale that this room asks more than once, which time it is, such as "second time"."""
        named = {}
        for measure in {measure for _step, measure in self.measures}:
            steps = [step for step, its_measure in self.measures if its_measure == measure]
            for at, step in enumerate(steps if len(steps) > 1 else ()):
                named[step] = _ORDINALS[at] if at < len(_ORDINALS) else _("time %(number)s", number=at + 1)
        return named

    @property
    def days_kept(self) -> int | None:
        return None if self.expires_at is None else (self.expires_at - self.opened_at) // DAY_MS
