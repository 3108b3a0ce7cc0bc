"""The practices that come with Stillroom."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from stillroom.script.kinds import Step
from stillroom.script.reading.reader import read_script
from stillroom.script.script import Script

DEFAULT_MINIMUM = 3
_IN_LIBRARY_ORDER = (
    "need-beneath-the-mistake",
    "forgiving-who-you-were",
    "tour",
    "arriving",
    "feet-on-the-floor",
)


@dataclass(frozen=True, kw_only=True)
class LibraryScript:
    """A script's text with its place in the library."""

    id: str
    text: str
    script: Script
    version: int = 1
    built_in: bool = False

    @property
    def default_minimum(self) -> int:
        # One person with one phone should get as far as the review.
        return 1 if self.id == "tour" else DEFAULT_MINIMUM


@cache
def practices() -> dict[str, LibraryScript]:
    folder = files("stillroom.script") / "practices"
    texts = {name: (folder / f"{name}.md").read_text(encoding="utf-8") for name in _IN_LIBRARY_ORDER}
    return {
        name: LibraryScript(id=name, text=text, script=read_script(text), built_in=True) for name, text in texts.items()
    }


def grounding_steps() -> tuple[Step, ...]:
    return practices()["feet-on-the-floor"].script.steps
