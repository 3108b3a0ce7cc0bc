"""Putting the practices that a script names into it, from one teacher's library."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import islice

from stillroom import bounds
from stillroom.language.translatable import Translatable, _
from stillroom.refusal import Refusal
from stillroom.script.reading import vocabulary
from stillroom.script.reading.pieces import Piece, Remark
from stillroom.script.reading.reader import Reading, read
from stillroom.script.reading.text import tidy
from stillroom.script.script import Script, pictures_in
from stillroom.wording import megabytes, shortened

_CUE = re.compile(r"practice\W{0,2}\]([^\r\n]*)", re.IGNORECASE)
_NO_PICTURE = _("This picture is not in your library. Remove it, and add it again.")
_COMPARED_CHARACTERS = 2 * bounds.TITLE_CHARACTERS


def title_key(title: str) -> str:
    """A title is found whatever its case, accents and punctuation."""
    return _key(title[:_COMPARED_CHARACTERS])


@lru_cache(maxsize=4096)  # Opening any script compares every title in the library.
def _key(title: str) -> str:
    folded = vocabulary.fold(tidy(title))
    return " ".join(re.findall(r"[^\W_]+", folded)) or folded.strip()


def keys_named_in(text: str) -> set[str]:
    """Without reading the script, so it is quick, and may find too many."""
    return set(map(title_key, {cue[1] for cue in islice(_CUE.finditer(text), bounds.STEPS + 1)}))


@dataclass(frozen=True)
class Library:
    """Every title that a script may name, and by `title_key`, the texts of at least those that it does name."""

    titles: tuple[str, ...]
    texts: Mapping[str, str]
    deleted: frozenset[str] = frozenset()  # The keys by which it names scripts that could still be brought back.
    pictures: frozenset[str] | None = None  # Those of hers that it names. With None, any will do.
    _found: dict[str, Script | Translatable] = field(default_factory=dict, repr=False)

    def script(self, text: str) -> Script:
        return self.read(text).script

    def read(self, text: str) -> Reading:
        reading = read(text)
        return self._including(reading, (title_key(reading.first("title")),))

    def choices_for(self, reading: Reading) -> list[str]:
        """The titles that this script could name."""
        own = title_key(reading.first("title"))
        return [title for title in self.titles if (key := title_key(title)) != own and self._counts[key] == 1]

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(map(title_key, self.titles))

    def _including(self, reading: Reading, within: tuple[str, ...]) -> Reading:
        return replace(reading, pieces=tuple(self._filled_in(reading, within)))

    def _filled_in(self, reading: Reading, within: tuple[str, ...]) -> Iterator[Piece]:
        steps, size = sum(len(piece.steps) for piece in reading.pieces), len(reading.text)
        for piece in reading.pieces:
            if piece.role != "practice":
                is_missing = self.pictures is not None and not pictures_in(piece.steps) <= self.pictures
                yield (
                    replace(piece, remarks=(Remark(piece.start, _NO_PICTURE, is_fault=True),)) if is_missing else piece
                )
                continue
            found = self._find(piece.text, within)
            if isinstance(found, Script):
                more_steps, more_size = steps + len(found.steps), size + _size(found)
                if not (problem := _too_much(found.title, more_steps, more_size)):
                    steps, size = more_steps, more_size
                    yield replace(piece, included=found)
                    continue
                found = problem
            yield replace(piece, remarks=(*piece.remarks, Remark(piece.start, found, is_fault=True)))

    def _find(self, title: str, within: tuple[str, ...]) -> Script | Translatable:
        """The script, or why it cannot be included."""
        key, named = title_key(title), _named(title)
        if key in self.deleted:
            return _(
                "“%(title)s” was deleted. Bring it back, or delete it for good to use another script of that title.",
                title=named,
            )
        if self._counts[key] > 1:
            return _("More than one script in your library is called “%(title)s”. Rename one of them.", title=named)
        if key in within:
            return _("“%(title)s” would include itself, in a circle.", title=named)
        if key not in self.texts:
            return _("Your library has no script called “%(title)s”.", title=named)
        if len(within) > bounds.PRACTICES_DEEP:
            return _("“%(title)s” lies more than %(most)s practices deep.", title=named, most=bounds.PRACTICES_DEEP)
        if key not in self._found:
            self._found[key] = self._read_practice(named, (*within, key))
        return self._found[key]

    def _read_practice(self, named: str, within: tuple[str, ...]) -> Script | Translatable:
        try:
            script = self._including(read(self.texts[within[-1]]), within).script
        except Refusal as refusal:
            return _("In “%(title)s”: %(fault)s", title=named, fault=refusal.message)
        if not script.faults:
            return script
        first = script.faults[0]
        return _("In “%(title)s”, line %(line)s: %(fault)s", title=named, line=str(first.line), fault=first.message)


def matching_title(name: str, titles: Iterable[str]) -> str:
    """The longest title that a part is named after. "Body scan, lying down" finds "A body scan"."""
    words = _telling_words(name)
    matches = [
        title
        for title in titles
        if (wanted := _telling_words(title)) and (wanted == words or (len(wanted) > 1 and wanted <= words))
    ]
    return max(matches, key=len, default="")


@lru_cache(maxsize=4096)
def _telling_words(title: str) -> frozenset[str]:
    return frozenset(title_key(title).split()) - vocabulary.ARTICLES


def _too_much(title: str, steps: int, size: int) -> Translatable | None:
    if steps > bounds.STEPS:
        return _("With “%(title)s”, this script would pass %(most)s steps.", title=_named(title), most=bounds.STEPS)
    if size > bounds.SCRIPT_BYTES:
        limit = megabytes(bounds.SCRIPT_BYTES)
        return _("With “%(title)s”, this script would pass %(size)s of text.", title=_named(title), size=limit)
    return None


def _size(script: Script) -> int:
    return sum(len(step.text) + len(step.note) + sum(map(len, step.listed)) for step in script.steps)


def _named(title: str) -> str:
    return shortened(title, bounds.TITLE_CHARACTERS)
