"""The commands that a teacher can give a room: one class for each, with its fields and its rule."""

from typing import get_args

from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.room.commands import agenda, detours, moving, questions, switches
from stillroom.validation import Message, parse

Command = (
    moving.Start
    | moving.Next
    | moving.Back
    | moving.Goto
    | moving.Hold
    | moving.Resume
    | moving.Extend
    | agenda.Skip
    | agenda.Adjust
    | detours.Ground
    | detours.Ask
    | detours.Return
    | questions.Close
    | questions.End
    | questions.Show
    | switches.Ring
    | switches.Lock
    | switches.Dim
    | switches.Blank
    | switches.OfferCheckIns
    | switches.SetHelpContact
    | switches.SetWallLanguage
    | switches.OfferWiFi
)
COMMANDS: dict[str, type[Command]] = {command.model_fields["do"].default: command for command in get_args(Command)}


class _Verb(Message):
    do: str


def parse_command(data: object) -> Command:
    """Parse a command from JSON bytes or decoded data. Fields that belong to other commands are ignored."""
    command = COMMANDS.get(parse(_Verb, data).do)
    if command is None:
        raise Refusal("bad_request", _("The commands are %(names)s.", names=", ".join(COMMANDS)), field="do")
    return parse(command, data)
