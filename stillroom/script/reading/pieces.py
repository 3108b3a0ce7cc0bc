"""A stretch of a script's text, and how it was read."""

from dataclasses import dataclass
from typing import Literal

from stillroom.script.kinds import Step

Role = Literal["title", "credit", "section", "note", "step", "left_out"]


@dataclass(frozen=True)
class Remark:
    """Something to tell the teacher about a place in the text. With `seconds`, it suggests a silence there."""

    at: int
    message: str
    seconds: float | None = None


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
    left_out: str = ""  # What it was, such as "3 page footers".

    @property
    def kind(self) -> str:
        return self.steps[0].kind if self.steps else self.role
