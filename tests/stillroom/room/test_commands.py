"""Reading a command from what a program sends."""

import pytest

from stillroom.refusal import Refusal
from stillroom.room.commands import COMMANDS, parse_command

EVERY_FIELD = {
    "revision": 1, "from": 0, "step": 0, "seconds": 5, "erase": True, "on": False, "text": "Well?",
    "options": ["A", "B"], "card": "a", "unheard_of": 1,
}  # fmt: skip


@pytest.mark.parametrize("verb", COMMANDS)
def test_a_command_ignores_the_fields_of_other_commands(verb):
    assert parse_command({"do": verb, **EVERY_FIELD}).do == verb


@pytest.mark.parametrize("verb", sorted(COMMANDS.keys() - {"goto", "close", "show", "ask", "skip", "adjust"}))
def test_a_command_that_needs_no_details_is_whole_without_them(verb):
    assert parse_command({"do": verb, "revision": None, "from": None}).do == verb


@pytest.mark.parametrize(
    ("sent", "named"),
    [
        ({"do": "dance"}, "do: "),
        ({}, "do: "),
        ({"do": "close"}, "step"),
        ({"do": "show"}, "step"),
        ({"do": "ask", "text": "Which?", "options": ["One"]}, "two or more"),
        ({"do": "extend", "seconds": 3601}, "seconds: "),
    ],
)
def test_a_refusal_names_what_is_wrong(sent, named):
    with pytest.raises(Refusal, match=named):
        parse_command(sent)
