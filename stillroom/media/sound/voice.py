"""The built-in voice. Its library, piper-tts, is under the GPL: it is optional, and only the worker loads this."""

import hashlib
import json
import os
from collections.abc import Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from stillroom.codes import digest
from stillroom.course.take_home import VoicePace
from stillroom.jobs.pretrained import VOICE
from stillroom.media.diction.stretches import phonemes_of, stretches
from stillroom.media.sound.kept_speech import KeptSpeech
from stillroom.media.sound.speech import Samples, samples, trimmed_and_levelled

if TYPE_CHECKING:
    from piper import PiperVoice

# How far each sound is drawn out, and the seconds added to each pause within a step.
_PACES: dict[VoicePace, tuple[float, float]] = {"usual": (1.2, 0), "slower": (1.45, 0.4), "slowest": (1.7, 0.9)}


class BuiltInVoice:
    """It loads nothing until it is first asked to read, so bells and silences need no download."""

    def __init__(self, pace: VoicePace, kept: KeptSpeech | None = None) -> None:
        self._drawn_out, self._added_pause = _PACES[pace]
        self._kept = kept

    def read(self, words: str) -> Iterator[Samples]:
        pause = 0
        for phonemes in self.phonemes(words):
            speak = partial(self._speak, phonemes)
            # The key is all that the model is given, so no change to the rules of diction can bring back old sound.
            sound = (
                self._kept.get(digest(f"{self._model} {self._drawn_out} {phonemes}"), speak) if self._kept else speak()
            )
            if (speech := trimmed_and_levelled(sound)) is not None:
                yield np.pad(speech, (pause, 0))
                pause = samples(self._added_pause)

    def phonemes(self, words: str) -> Iterator[str]:
        """Yield what is said between one pause and the next."""
        for stretch in stretches(words):
            if phonemes := phonemes_of(stretch, self._guess).strip():
                yield phonemes

    def _guess(self, text: str) -> str:
        return " ".join(map("".join, self._piper.phonemize(text)))

    def _speak(self, phonemes: str) -> Samples:
        from piper import SynthesisConfig

        (chunk,) = self._piper.synthesize(f"[[{phonemes}]]", SynthesisConfig(length_scale=self._drawn_out))
        return chunk.audio_float_array

    @cached_property
    def _model(self) -> str:
        fingerprint = ""
        for path in VOICE.paths():
            with path.open("rb") as file:
                fingerprint += hashlib.file_digest(file, "sha256").hexdigest()
        return fingerprint

    @cached_property
    def _piper(self) -> "PiperVoice":
        VOICE.require_libraries()
        settings, model = VOICE.paths()
        import onnxruntime
        from piper import PiperConfig, PiperVoice

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False  # These keep memory for each sentence length.
        options.intra_op_num_threads = max((os.cpu_count() or 1) // 2, 1)  # Leave half the cores for a live room.
        # Optimising this model takes longer than speaking a sentence, and makes it no quicker.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        return PiperVoice(session=session, config=PiperConfig.from_dict(json.loads(settings.read_bytes())))
