"""What a facilitator can ask of a room."""

from typing import Literal, Self

from pydantic import Field, model_validator

from stillroom.messages import Index, Message

Verb = Literal["start", "next", "back", "goto", "hold", "resume", "extend", "close", "end"]


class Command(Message):
    do: Verb
    revision: Index | None = None
    seen: Index | None = Field(None, alias="from")
    step: Index = 0
    seconds: float = Field(30, gt=0, le=3600)
    erase: bool = False

    @model_validator(mode="after")
    def _names_its_step(self) -> Self:
        if self.do in ("goto", "close") and "step" not in self.model_fields_set:
            raise ValueError(f"{self.do} needs a step")
        return self
