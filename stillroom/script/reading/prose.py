"""Reading one paragraph: speech, with any cues and notes that stand inside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from stillroom import bounds
from stillroom.language.translatable import Translatable, _
from stillroom.script.kinds import Bell, Say, Silence
from stillroom.script.kinds.silence import SUGGESTED_SECONDS
from stillroom.script.reading import vocabulary
from stillroom.script.reading.cues import Cue, read_cue
from stillroom.script.reading.lengths import length_in, rounded
from stillroom.script.reading.pieces import Piece, Remark
from stillroom.script.reading.text import ends_a_sentence, has_words, passages, plain, sentences

_MOST_FLAGS_A_STEP = 50

# Every repeat is bounded and stops at the next opening mark, which keeps reading time linear.
_MARKED = re.compile(
    r"""(?P<ssml><(?i:break)\b[^<>]{0,100}>(?:</break>)?)
    | \[{1,2}(?P<square>[^\[\]]{1,1000})\]{1,2}(?!\(http)
    | \{{1,2}(?P<curly>[^{}]{1,300})\}{1,2} | [【［〔](?P<wide>[^【】［］〔〕]{1,100})[】］〕]
    | <{1,2}(?P<angle>[^<>]{1,100})>{1,2}
    | [(（](?P<round>(?:[^()（）]|\([^()]{0,60}\)){1,1000})[)）]
    | (?<![\w*])(?P<mark>\*{1,3}|_{1,3}|~{1,2}|/{1,2})(?P<emphasis>[^*_~/\[]{3,100})(?P=mark)(?![^\W_])
    | (?:[–—]|(?<![\w-])-{1,3}|--)(?P<dashes>(?:[^-–—\[]|(?<=\d)[-–](?=\d)){3,60})(?:[–—]|-{1,3}(?!\w)|--)
    | \b(?P<capitals>[A-ZÉ]{4,12}(?:\s[A-Z]{4,12})?(?:\s(?i:for\s)?\d{1,3}\s?[A-Za-z]{1,8})?)\b""",
    re.VERBOSE,
)
_BREAK_TIME = re.compile(r"""time\s?=\s?["']?\s?(\d{0,6}\.?\d{1,6})\s?(ms|s)\b""", re.IGNORECASE)
_DECORATION_BEFORE = re.compile(r"(?<!_)(?:[*\\]{1,4} ?|_ )?(?:[-–—]{1,3} ?)?[*_\\]{0,4}$")
_DECORATION_AFTER = re.compile(r"(?: ?[-–—]{1,3}(?!\w))?(?: ?[*_]{1,3}(?![\w(\[*]))?(?:[.,;](?!\.))?")
_BRACKET = re.compile(r"\[[^\[\]]{0,300}\](?!\(http)|\[(?![^\[\]]{0,300}\])|\{[^{}]{0,300}\}|\([^()]{1,300}\)")
_LINK = re.compile(r"\[([^\[\]]{1,200})\]\(https?://[^\s()]{1,500}\)")


@dataclass(frozen=True)
class _Note:
    doubt: Translatable | None = None  # What to ask the teacher, if it could be speech.


def read_paragraph(text: str, start: int, end: int) -> Iterator[Piece]:
    spoken_from = position = start
    while found := _MARKED.search(text, position, end):
        piece = _marked_piece(found, before=text[max(spoken_from, found.start() - 40) : found.start()], end=end)
        if piece is None:
            position = found.start() + 1
            continue
        yield from _speech(text, spoken_from, piece.start, ends_paragraph=False)
        yield piece
        spoken_from = position = piece.end
    yield from _speech(text, spoken_from, end, ends_paragraph=True)


def cue_piece(cue: Cue, phrase: str, start: int, end: int) -> Piece:
    first, *others = cue.steps
    steps = (replace(first, note=phrase) if cue.says_more else first, *others)
    remarks = (Remark(start, cue.problem),) if cue.problem else ()
    return Piece("step", start, end, phrase, steps, remarks)


def _marked_piece(found: re.Match[str], before: str, end: int) -> Piece | None:
    marked_by = found.lastgroup or ""
    if marked_by == "ssml":
        return _ssml_break(found)
    phrase = plain(found[marked_by])
    after = found.string[found.end() : min(end, found.end() + 40)]
    meaning = _meaning(phrase, marked_by, before, after)
    if meaning is None:
        return None
    leading, trailing = _DECORATION_BEFORE.search(before), _DECORATION_AFTER.match(after)
    assert leading
    assert trailing
    start, stop = found.start() - len(leading[0]), found.end() + len(trailing[0])
    if isinstance(meaning, Cue):
        return cue_piece(meaning, phrase, start, stop)
    return Piece("note", start, stop, phrase, remarks=(Remark(start, meaning.doubt),) if meaning.doubt else ())


def _meaning(phrase: str, marked_by: str, before: str, after: str) -> Cue | _Note | None:
    """What a marked-off phrase is, or None if it is speech."""
    in_brackets = marked_by not in ("emphasis", "dashes", "capitals")
    cue = read_cue(phrase, "round" if marked_by == "round" else "square" if in_brackets else "set off")
    if cue and marked_by == "round" and _is_an_aside(cue, phrase, before, after):
        return None
    if cue and not in_brackets and not _stands_apart(cue, phrase, before, after, marked_by):
        return None
    is_labelled = vocabulary.NOTE_LABEL.match(phrase) or vocabulary.ROLE_LABEL.match(phrase)
    if is_labelled and (in_brackets or (marked_by == "emphasis" and not phrase.endswith(":"))):
        return _Note()
    return cue or _meaning_between_sentences(phrase, marked_by, before, after)


def _meaning_between_sentences(phrase: str, marked_by: str, before: str, after: str) -> Cue | _Note | None:
    """There, a remark with no cue's form and no label may still be a pause or a direction to the reader."""
    before, after = before.rstrip(" \n*_\\"), after.lstrip(" \n*_\\.")
    words = vocabulary.tokens(phrase)
    is_between_sentences = (not before or ends_a_sentence(before)) and not re.match(r"[a-zà-ÿ,;:]", after)
    if not words or not is_between_sentences or marked_by not in ("round", "square", "emphasis"):
        return None
    if marked_by == "round" and words[0].startswith("paus") and (cue := read_cue(phrase, "square")):
        return cue
    is_alone = not before and not after
    if vocabulary.DIRECTION.search(phrase):
        return _Note() if is_alone or marked_by != "emphasis" else None
    if is_alone and marked_by != "emphasis" and vocabulary.ADDRESSING_WORDS.isdisjoint(words):
        return _Note(
            _("“%(words)s” is not a cue. It is read as a note, which only you see. Should it be speech?", words=phrase)
        )
    return None


def _is_an_aside(cue: Cue, phrase: str, before: str, after: str) -> bool:
    """Within a sentence, "(the pause)" and "(10 minutes)" explain it. "(pause)" and "(4 seconds)" are cues."""
    if not (before.rstrip()[-1:].isalpha() and after.lstrip(" \n,")[:1].islower()):
        return False
    return (
        cue.is_bare_minutes
        or cue.is_implied
        or (vocabulary.tokens(phrase)[0] in vocabulary.ARTICLES and not cue.is_timed)
    )


def _stands_apart(cue: Cue, phrase: str, before: str, after: str, marked_by: str) -> bool:
    """Tells "Breathe. *Pause.* Go on" from "take a *pause* here"."""
    before, after = before.rstrip(" \n*_\\"), after.lstrip(" \n*_\\")
    words = vocabulary.tokens(phrase)
    opens = not before or ends_a_sentence(before) or before[-1] in ")]"
    closes = not after[:1].islower()
    if cue.only_a_length or cue.says_more or cue.is_implied:
        return opens and closes
    if marked_by == "dashes":
        return cue.is_timed or words[0] not in vocabulary.ARTICLES or (opens and closes)
    if opens:
        return closes or before.endswith(("...", "…")) or (cue.is_timed and words[1] not in vocabulary.SMALL_WORDS)
    if vocabulary.ARTICLES.intersection(vocabulary.tokens(before)[-1:]):
        return False
    is_shouted = marked_by == "capitals" and after[:1].islower() and words[0].startswith("paus")
    is_terse = (cue.is_timed or is_shouted) and vocabulary.SMALL_WORDS.isdisjoint(words)
    return is_terse or (closes and after[:1] not in tuple(".,;:!?") and not ends_a_sentence(phrase))


def _ssml_break(found: re.Match[str]) -> Piece | None:
    time = _BREAK_TIME.search(found[0])
    seconds = rounded(float(time[1]) / (1000 if time[2].lower() == "ms" else 1)) if time else None
    if seconds and seconds > bounds.SILENCE_SECONDS:
        return None
    steps = () if seconds == 0 else (Silence(seconds=seconds),)
    return Piece("step", found.start(), found.end(), found[0], steps)


def _speech(text: str, start: int, end: int, *, ends_paragraph: bool) -> Iterator[Piece]:
    for first, last in passages(text, start, end):
        source = text[first:last]
        if has_words(source):
            first, stop = last - len(source.lstrip()), first + len(source.rstrip())
            words = plain(_LINK.sub(r"\1", source))
            remarks = (*_unknown_brackets(text, first, stop), *_invitations(text, first, stop))
            yield Piece("step", first, stop, words, (Say(words),), remarks, ends_paragraph and last == end)


def _unknown_brackets(text: str, start: int, end: int) -> Iterator[Remark]:
    for bracket in islice(_BRACKET.finditer(text, start, end), _MOST_FLAGS_A_STEP):
        before = text[max(start, bracket.start() - 20) : bracket.start()].strip("*_ \n")
        after = text[bracket.end() : min(end, bracket.end() + 20)].lstrip()
        # Within a sentence, round brackets are just an aside.
        is_aside = bracket[0][0] == "(" and ((before and not ends_a_sentence(before)) or after[:1].islower())
        if not is_aside:
            message = _("%(bracket)s is not a cue, so it is kept with the spoken words.", bracket=plain(bracket[0]))
            yield Remark(bracket.start(), message)


def _strikes_asked_for(sentence: str) -> int:
    """As in "Ring the bell three times.", which within a paragraph could also be speech."""
    cue = read_cue(sentence.strip(".!… "), "bare")
    (step, *others) = cue.steps if cue and not cue.says_more and not cue.is_implied else [None]
    return step.strikes if isinstance(step, Bell) and not others else 0


def _invitations(text: str, start: int, end: int) -> Iterator[Remark]:
    for first, last in sentences(text, start, end):
        sentence = plain(text[first:last])
        if strikes := _strikes_asked_for(sentence):
            begins = last - len(text[first:last].lstrip())
            message = _("“%(words)s” may be meant for you, and not to be said.", words=sentence)
            yield Remark(begins, message, bell=(last, strikes))
        elif len(sentence) < 1000 and (invitation := vocabulary.INVITATION.search(sentence)):
            length, words = length_in(sentence), invitation[0].strip(".")
            message = _("“%(words)s” invites a silence. You could add one after this sentence.", words=words)
            yield Remark(last, message, length.seconds if length else SUGGESTED_SECONDS)
