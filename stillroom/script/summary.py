"""What the library says of a script in its list."""

from dataclasses import dataclass

from stillroom.language.detect import language_code
from stillroom.refusal import Refusal
from stillroom.script.library import Library
from stillroom.script.pace import Pace
from stillroom.script.script import Script
from stillroom.wording import shortened

_LONGEST_DESCRIPTION = 140


@dataclass(frozen=True)
class Summary:
    length: int = 0
    description: str = ""
    language: str = ""
    is_class: bool = False


def summary_of(script: Script) -> Summary:
    """With no line of its own, a class is described by its parts, and a practice by its first words."""
    parts = " · ".join(part["name"] for part in script.agenda if part["name"]) if script.is_class else ""
    first_words = next((step.text for step in script.steps if step.text), "")
    description = shortened(" ".join((script.about or parts or first_words).split()), _LONGEST_DESCRIPTION)
    return Summary(Pace().total(script.steps), description, language_of(script), script.is_class)


def language_of(script: Script) -> str:
    return language_code(" ".join(step.text for step in script.steps[:50]))


def read_with_summary(text: str, library: Library) -> tuple[Script, Summary]:
    """A job for the worker."""
    script = library.script(text)
    return script, summary_of(script)


def summaries(texts: list[str], libraries: list[Library]) -> list[Summary]:
    """A job for the worker. One script that cannot be read does not keep the rest from being listed."""

    def summary(text: str, library: Library) -> Summary:
        try:
            return summary_of(library.script(text))
        except Refusal:
            return Summary()

    return list(map(summary, texts, libraries))
