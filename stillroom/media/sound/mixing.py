"""Mixing speech, silences and bells into one recording."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from stillroom.course.take_home import Voice
from stillroom.jobs.worker_process import report_progress
from stillroom.media.sound.bell import strike
from stillroom.media.sound.mp3 import CYCLE_SAMPLES, Encoder, write_mp3
from stillroom.media.sound.outline import Heard, Outline, take_key
from stillroom.media.sound.speech import MARGIN_SECONDS, Samples, limited, samples
from stillroom.media.sound.tags import tag_for
from stillroom.script.kinds import Bell, Say, Silence
from stillroom.script.pace import STRIKE_MS, Pace

# A function that turns a step's words into stretches of speech, each trimmed and levelled.
Reader = Callable[[str], Iterator[Samples]]

_LEAD_IN_SECONDS = 0.5
_BETWEEN_SENTENCES_SECONDS = 0.8
_BETWEEN_STEPS_SECONDS = 1.5
_BLOCK = 8 * CYCLE_SAMPLES  # About ten seconds.
_SAMPLE_SECONDS = 30
_SILENCE_COSTS = 0.05  # The work of a silence, as a share of that of speech of the same length.


def write_recording(outline: Outline, read: Reader, target: Path, voice: Voice) -> int:
    """Write the outline as an MP3, and return its length in milliseconds."""
    return write_mp3(target, _blocks(outline, read), tag_for(outline.title, outline.credit, voice))


def sample(words: str, read: Reader) -> bytes:
    """Return an MP3 of these words as a recording would have them. It ends with the sentence that passes the limit."""

    def beginning(words: str) -> Iterator[Samples]:
        length = 0
        for speech in read(words):
            yield speech
            if (length := length + len(speech)) > samples(_SAMPLE_SECONDS):
                return

    return b"".join(Encoder().encoded(_blocks(Outline("", "", (Say(words),)), beginning)))


def _blocks(outline: Outline, read: Reader) -> Iterator[Samples]:
    steps = [step for step in outline.steps if not isinstance(step, Say) or take_key(step.text) in outline.words]
    track, done, work = _Track(), 0.0, sum(map(_work, steps))
    for step, before in zip(steps, [None, *steps], strict=False):
        for block in track.play(step, before, read):
            report_progress(done / work)  # Report often, since a job can be cancelled only when it does.
            yield block
        done += _work(step)
    for block in track.finish():
        report_progress(1)
        yield block


def _work(step: Heard) -> float:
    return step.planned(Pace()) * (1 if isinstance(step, Say) else _SILENCE_COSTS) + 1


class _Track:
    def __init__(self) -> None:
        self._ringing: Samples = np.zeros(0, np.float32)  # The rest of a bell, to be mixed under whatever follows.
        self._quiet_owed = _LEAD_IN_SECONDS

    def play(self, step: Heard, before: Heard | None, read: Reader) -> Iterator[Samples]:
        if isinstance(before, Say) and not isinstance(step, Silence):
            self._quiet_owed += _BETWEEN_STEPS_SECONDS
        if isinstance(step, Silence):
            self._quiet_owed += step.planned(Pace()) / 1000
        elif isinstance(step, Bell):
            for _strike in range(step.strikes):
                yield from self._quiet()
                self._ringing = strike() + np.pad(self._ringing, (0, len(strike()) - len(self._ringing)))
                self._quiet_owed = STRIKE_MS / 1000
        else:
            for number, speech in enumerate(read(step.text)):
                self._quiet_owed += bool(number) * _BETWEEN_SENTENCES_SECONDS - MARGIN_SECONDS
                yield from self._quiet()
                for start in range(0, len(speech), _BLOCK):
                    yield self._with_the_bell(speech[start : start + _BLOCK])
                self._quiet_owed = -MARGIN_SECONDS

    def finish(self) -> Iterator[Samples]:
        yield from self._quiet()
        yield self._with_the_bell(np.zeros(max(len(self._ringing), samples(MARGIN_SECONDS)), np.float32))

    def _quiet(self) -> Iterator[Samples]:
        for left in range(samples(self._quiet_owed), 0, -_BLOCK):
            yield self._with_the_bell(np.zeros(min(left, _BLOCK), np.float32))

    def _with_the_bell(self, block: Samples) -> Samples:
        if not len(self._ringing):
            return block
        under, self._ringing = self._ringing[: len(block)], self._ringing[len(block) :]
        return limited(block + np.pad(under, (0, len(block) - len(under))))
