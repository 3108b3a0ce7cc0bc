"""What a facilitator can ask of a room."""

from typing import Literal, Self

from pydantic import Field, model_validator

from stillroom.validation import Index, Message, Phrase, Text

Verb = Literal[
    "start", "next", "back", "goto", "hold", "resume", "extend", "close", "end",
    "ground", "ask", "return", "ring", "show", "lock", "dim", "blank", "check_ins", "help_contact",
]  # fmt: skip


class Command(Message):
    do: Verb
    revision: Index | None = None
    seen: Index | None = Field(None, alias="from")
    step: Index = 0
    seconds: float = Field(30, gt=0, le=3600)
    erase: bool = False
    on: bool = True
    text: Text = Field("", max_length=500)
    options: list[Phrase] = Field(default=[], max_length=20)
    card: Text | None = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        needs_a_step = self.do in ("goto", "close") or (self.do == "show" and self.on)
        if needs_a_step and "step" not in self.model_fields_set:
            raise ValueError(f"{self.do} needs a step")
        if self.do == "ask" and (not self.text.strip() or len(self.options) == 1):
            raise ValueError("A question needs some words, and a poll two or more options")
        return self
