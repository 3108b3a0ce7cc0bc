"""Trimming a stretch of speech, and bringing it to the loudness of the rest."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from stillroom.media.sound.outline import SAMPLES_A_SECOND

Samples = NDArray[np.float32]

# Sound kept before and after speech, for soft consonants. The mix shortens the silences by as much.
MARGIN_SECONDS = 0.15
_FRAME = SAMPLES_A_SECOND // 50
_LONGEST_CLICK_FRAMES = 3
_KEY_PRESS_FRAMES = 15  # This much at each end of a take may hold the sound of pressing Next.
_INAUDIBLE, _SURELY_A_VOICE = 0.002, 0.02
_LOUDNESS = 0.1  # -20 dB of full scale.
_CEILING = 0.7


def samples(seconds: float) -> int:
    return round(seconds * SAMPLES_A_SECOND)


def trimmed_and_levelled(sound: Samples) -> Samples | None:
    """Return the speech trimmed and at a standard loudness, or None if nothing was said."""
    if len(sound) < 2 * _FRAME:
        return None
    sound = sound - sound.mean()
    levels = sound[: len(sound) // _FRAME * _FRAME].reshape(-1, _FRAME).std(axis=1)
    speaking = _frames_of_speech(levels)
    if not speaking.size:
        return None
    margin = samples(MARGIN_SECONDS)
    kept = np.pad(sound, margin)[speaking[0] * _FRAME : (speaking[-1] + 1) * _FRAME + 2 * margin]
    kept *= _LOUDNESS / np.sqrt(np.mean(levels[speaking] ** 2))
    fade = np.linspace(0, 1, margin // 2).astype(np.float32)
    kept[: len(fade)] *= fade
    kept[-len(fade) :] *= fade[::-1]
    return limited(kept)


def limited(sound: Samples) -> Samples:
    """Return the sound with its peaks rounded off, since clipping them would crackle."""
    above = np.maximum(np.abs(sound) - _CEILING, 0)
    room = 0.95 - _CEILING
    rounded: Samples = (sound - np.sign(sound) * (above - room * np.tanh(above / room))).astype(np.float32)
    return rounded


def _frames_of_speech(levels: Samples) -> NDArray[np.intp]:
    noise = float(np.percentile(levels, 10))
    windows = sliding_window_view(np.pad(levels, _LONGEST_CLICK_FRAMES), 2 * _LONGEST_CLICK_FRAMES + 1)
    away_from_the_ends = levels.copy()
    away_from_the_ends[:_KEY_PRESS_FRAMES] = away_from_the_ends[-_KEY_PRESS_FRAMES:] = 0
    # A median leaves clicks out. Brief sounds count only where there is nothing else.
    for heard in (np.median(windows, axis=1), away_from_the_ends):
        loudest = float(heard.max())
        if loudest > max(_INAUDIBLE, min(3 * noise, _SURELY_A_VOICE)):
            return np.flatnonzero(heard > max(loudest / 25, min(2.5 * noise, loudest / 2)))
    return np.flatnonzero([])
