"""The built-in voice. Its library, piper-tts, is under the GPL: it is optional, and only the worker loads this."""

import json
import os
import re
import textwrap
from collections.abc import Iterator
from typing import TYPE_CHECKING

from babel import Locale

from stillroom.jobs.pretrained import VOICE
from stillroom.language.detect import WORD, language_code, lowered
from stillroom.language.dictionary import dictionary
from stillroom.media.sound.mixing import Reader
from stillroom.media.sound.outline import Outline
from stillroom.media.sound.speech import Samples, trimmed_and_levelled
from stillroom.refusal import Refusal

if TYPE_CHECKING:
    from piper import PiperVoice

LABEL = "Read by a computer voice"
_SLOWER = 1.2
_MOST_AT_ONCE = 240  # Characters. The model's memory grows with the square of this.
_SENTENCE_END = re.compile(r"\n|(?<=[.!?…])\s+(?![a-z])")
_BLANK = re.compile(r"_+")
_NOT_SPOKEN = re.compile(r"[\[\]{}<>*#|~^\\]")  # piper would take what is in [[ ]] for phonemes.
# The share of words that must be English. Short foreign texts reach half, through words like "die" and "pour".
_SURELY_ENGLISH, _MAYBE_ENGLISH = 0.9, 0.8


def require_english(outline: Outline) -> None:
    words = [lowered(word) for text in outline.words.values() for word in WORD.findall(text)]
    english = dictionary("en")
    foreign = [word for word in words if word not in english]
    share = 1 - len(foreign) / max(len(words), 1)
    language = language_code(" ".join(outline.words.values()))
    if share >= (_MAYBE_ENGLISH if language in ("en", "") else _SURELY_ENGLISH):
        return
    name = Locale("en").languages.get(language)
    found = "is not all in English" if language == "en" or not name else f"is in {name}"
    raise Refusal(
        "no_voice",
        f"The built-in voice speaks only English, and this script {found}. "
        "Record it in your own voice, or use a recording that you have.",
    )


def reader_for(outline: Outline) -> Reader:
    if not outline.words:
        return lambda _words: iter(())
    require_english(outline)
    VOICE.require_libraries()
    voice = _load()
    from piper import SynthesisConfig

    def read(words: str) -> Iterator[Samples]:
        for sentence in _SENTENCE_END.split(_NOT_SPOKEN.sub(" ", _BLANK.sub("…", words))):
            for stretch in textwrap.wrap(sentence, _MOST_AT_ONCE):
                for chunk in voice.synthesize(stretch, SynthesisConfig(length_scale=_SLOWER)):
                    if (speech := trimmed_and_levelled(chunk.audio_float_array)) is not None:
                        yield speech

    return read


def _load() -> "PiperVoice":
    settings, model = VOICE.paths()
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # These keep memory for each length of sentence.
    options.intra_op_num_threads = max((os.cpu_count() or 1) // 2, 1)  # Leave half the cores for a live room.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
    return PiperVoice(session=session, config=PiperConfig.from_dict(json.loads(settings.read_bytes())))
