"""A stretch of a script's text, and how it was read."""

from dataclasses import dataclass
from typing import Literal

from stillroom.language.translatable import Translatable
from stillroom.script.kinds import Step
from stillroom.script.script import Script

Role = Literal["title", "credit", "about", "starts", "section", "note", "step", "practice", "pace", "left_out"]


@dataclass(frozen=True)
class Remark:
    """Something to tell the teacher about a place in the text. With `seconds`, it suggests a silence there."""

    at: int
    message: Translatable
    seconds: float | None = None
    bell: tuple[int, int] | None = None  # Where the words end that could be a bell, and its strikes.
    is_fault: bool = False  # No room can open until it is mended.


@dataclass(frozen=True)
class Piece:
    """`start` and `end` are offsets in the tidied text, so that the editor can rewrite just this."""

    role: Role
    start: int
    end: int
    text: str = ""
    steps: tuple[Step, ...] = ()
    remarks: tuple[Remark, ...] = ()
    ends_paragraph: bool = False
    left_out: Translatable | str = ""  # What it was, such as "3 page footers".
    has_no_text: bool = False  # Its words only mention what was left out, so there is nothing to bring back.
    needs: str = ""  # The name of the picture that is missing here.
    included: Script | None = None  # What a practice's cue stands for.

    @property
    def kind(self) -> str:
        return self.steps[0].kind if self.steps else self.role

    @property
    def played(self) -> tuple[Step, ...]:
        return self.included.steps if self.included else self.steps
