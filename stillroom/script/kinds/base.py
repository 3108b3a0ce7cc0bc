"""What every kind of step has, and what a new kind must supply."""

import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, cast

from stillroom import bounds
from stillroom.language.translatable import Translatable, _
from stillroom.script.pace import UNTIL_NEXT, Length, Pace, PaceName, Part

if TYPE_CHECKING:
    from stillroom.script.kinds import Step

# The strings name these shapes in the browser's types.
StepJson = Annotated[dict[str, Any], "Step"]
DescribedJson = Annotated[dict[str, Any], "DescribedStep"]

LENGTH_AND_COUNT = r"\b[^\[\]\\]{0,40}"


def joined(separator: str, *messages: Translatable) -> Translatable:
    """Whole sentences or labels side by side, still to be put into the reader's language."""
    values = tuple((str(place), message) for place, message in enumerate(messages))
    return Translatable(separator.join(f"%({place})s" for place in range(len(values))), values)


class Content(NamedTuple):
    """What the box holds of one answer."""

    text: str | None = None
    choice: int | None = None
    share: str | None = None
    score: float | None = None


@dataclass(frozen=True)
class Written:
    """`[name 2 min x3] words` and the list under it, as the reader found them."""

    words: str
    length: Length | None = None
    count: int | None = None
    items: tuple[str, ...] = ()
    has_unread_details: bool = False
    details: str = ""  # All that follows the name in the bracket.

    def length_remark(self, example: str, meanwhile: Translatable) -> Translatable | None:
        """What to tell the teacher, if the bracket holds something that is no usable length."""
        if self.length or not (self.has_unread_details or self.count):
            return None
        advice = _(
            "Give this a length of up to %(hours)s hours, like %(example)s.",
            hours=bounds.SILENCE_HOURS,
            example=example,
        )
        return joined(" ", advice, meanwhile)


@dataclass(frozen=True)
class BaseStep(ABC):
    """Rooms store their steps field by field, so a field is never renamed, and a new one needs a default."""

    kind: str = field(kw_only=True)
    text: str = ""
    _: KW_ONLY
    note: str = ""
    section: str = ""
    pace: PaceName | None = None

    button: ClassVar[Translatable]  # Its name in the editor.
    button_in_full: ClassVar[Translatable]  # What a screen reader calls the button that adds it.
    details: ClassVar[str] = ""  # A pattern for what its bracket can hold after its name.
    shortest_list: ClassVar[int] = 0  # How many items make a list under it its own. 0 if it takes none.
    # An activity or a break: its length is the point of it, and it needs no words. These make a script a class.
    is_time_box: ClassVar[bool] = False
    keeps_to_the_clock: ClassVar[bool] = False  # People are told when it ends, so leaving it does not move that.
    skipped_going_back: ClassVar[bool] = False
    ends_dimming: ClassVar[bool] = False

    @classmethod
    def from_own_form(cls, written: Written) -> "tuple[Step, Translatable | None]":
        """The step, which is the same in any language, and anything to tell the teacher about how it was read."""
        return cast("Step", cls.from_editor(written.words, written.length)), None

    @classmethod
    @abstractmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        """What the editor makes of a line with these words, which may mention a length."""

    @classmethod
    def needs_words(cls, details: str) -> bool:
        """Whether this bracket alone is only a direction to the reader, like "[Activity: hand out the raisins]"."""
        return not (cls.is_time_box and re.fullmatch(r"(?:[: ]*\d.*)?", details.strip()))

    def own_form(self) -> str:
        return f"[{self.kind}] {self.text}"

    @abstractmethod
    def planned(self, pace: Pace) -> int:
        """Its length in milliseconds, or a fair guess where people decide it."""

    def parts(self, pace: Pace) -> tuple[Part, ...]:
        """Its lines in a room's schedule."""
        return UNTIL_NEXT

    @property
    @abstractmethod
    def name(self) -> Translatable | str:
        """What the facilitator's pages call it. Empty for speech."""

    @property
    def label(self) -> Translatable | str:
        """Its name, with its length if it has one."""
        return self.name

    def lasting(self, seconds: float) -> Self:
        """Return the step with another length, if it has one."""
        lengths: dict[str, Any] = {"seconds": seconds, "max_seconds": None}
        return replace(self, **{name: length for name, length in lengths.items() if hasattr(self, name)})

    @property
    def choices(self) -> tuple[str, ...]:
        """What people choose among. A question's totals are counted by these."""
        return ()

    @property
    def listed(self) -> tuple[str, ...]:
        """What is written as a list under its words."""
        return self.choices

    @property
    def listed_on_a_page(self) -> tuple[Translatable | str, ...]:
        """The same, with any mark of Stillroom's own in the reader's language."""
        return self.listed

    def totals(self, answers: Iterable[Content]) -> list[int]:
        chosen = Counter(answer.choice for answer in answers)
        return [chosen[choice] for choice in range(len(self.choices))]

    @property
    def is_question(self) -> bool:
        return isinstance(self, BaseQuestion)

    def at_home(self) -> "Step | None":
        """What it becomes for one person alone, if anything."""
        return cast("Step", self)

    def as_json(self) -> StepJson:
        return {name: list(value) if isinstance(value, tuple) else value for name, value in vars(self).items() if value}

    def as_public_json(self) -> StepJson:
        """The step as anyone but a facilitator may see it."""
        return {name: value for name, value in self.as_json().items() if name != "note"}

    def described(self, pace: Pace) -> DescribedJson:
        """The step as the console and the editor need it."""
        return {**self.as_json(), "name": self.name, "label": self.label, "planned": pace.total([self])}


@dataclass(frozen=True)
class BaseQuestion(BaseStep):
    """A step whose answers go to the box."""

    ends_dimming = True

    @abstractmethod
    def accept(self, sent: Content) -> Content:
        """What to store of an answer. Raises a Refusal if this question takes another sort."""
