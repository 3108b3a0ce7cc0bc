"""What a facilitator chooses when opening a room."""

from pydantic import Field

from stillroom.messages import Message, Text
from stillroom.timing import WORDS_A_MINUTE, PaceName


class RoomChoices(Message):
    script: Text
    pace: PaceName = "led"
    words_a_minute: int = Field(WORDS_A_MINUTE, ge=30, le=300)
    minimum: int | None = Field(None, ge=1, le=20)
    delete_after_days: int | None = Field(None, ge=1, le=3650)
    check_ins: bool = False
    help_contact: Text = Field("", max_length=500)
    rehearsal: bool = False
