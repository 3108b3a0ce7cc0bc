"""The practices and classes that come with Stillroom. A folder such as practices/de/ has some in another language."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from stillroom.language.catalogues import languages
from stillroom.script.kinds import Step
from stillroom.script.library import Library, title_key
from stillroom.script.script import Script

DEFAULT_MINIMUM = 3
_IN_LIBRARY_ORDER = (
    "need-beneath-the-mistake",
    "forgiving-who-you-were",
    "tour",
    "arriving",
    "feet-on-the-floor",
    "the-breath",
    "body-scan",
    "kind-wishes",
    "self-forgiveness-workshop",
    "second-evening",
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
        return 1 if self.built_in and original_and_language(self.id)[0] == "tour" else DEFAULT_MINIMUM


@cache
def practices() -> dict[str, LibraryScript]:
    library = built_in_library()
    return {
        name: LibraryScript(id=name, text=text, script=library.script(text), built_in=True)
        for name, text in _texts().items()
    }


def built_in_library() -> Library:
    """A built-in class includes only built-in practices, whatever a teacher calls her own."""
    by_title = {text.partition("\n")[0].removeprefix("# "): text for text in _texts().values()}
    return Library(tuple(by_title), {title_key(title): text for title, text in by_title.items()})


@cache
def _texts() -> dict[str, str]:
    folder = files("stillroom.script") / "practices"
    found = {name: folder / f"{name}.md" for name in _IN_LIBRARY_ORDER}
    for language in languages()[1:]:
        found |= {f"{name}_{language}": folder / language / f"{name}.md" for name in _IN_LIBRARY_ORDER}
    return {name: file.read_text(encoding="utf-8") for name, file in found.items() if file.is_file()}


def original_and_language(built_in_id: str) -> tuple[str, str]:
    """Return ("tour", "de") for "tour_de", and ("tour", "en") for "tour"."""
    original, _mark, language = built_in_id.partition("_")
    return original, language or "en"


def samples_for(language: str) -> list[str]:
    """Return one version of each built-in script: first those that there are in this language, then the English."""
    own = {name: f"{name}_{language}" for name in _IN_LIBRARY_ORDER if f"{name}_{language}" in _texts()}
    return [*own.values(), *(name for name in _IN_LIBRARY_ORDER if name not in own)]


def other_versions(language: str) -> set[str]:
    """Return the built-in scripts that `samples_for` leaves out."""
    return _texts().keys() - samples_for(language)


def grounding_steps() -> tuple[Step, ...]:
    return practices()["feet-on-the-floor"].script.steps
