"""The bell for recordings: the same singing bowl as static/shared/bell.js, as samples."""

from functools import cache

import numpy as np

from stillroom.media.sound.outline import SAMPLES_A_SECOND
from stillroom.media.sound.speech import Samples, samples

FUNDAMENTAL_HZ = 262
MODES = ((1, 0.2, 14), (2.77, 0.11, 10), (5.18, 0.04, 6), (8.16, 0.015, 3))  # Ratio, level, seconds.
_BESIDE_SPEECH = 0.6


@cache
def strike() -> Samples:
    time = np.arange(samples(MODES[0][2])) / SAMPLES_A_SECOND
    sound = np.zeros_like(time)
    for ratio, level, seconds in MODES:
        phase = 2 * np.pi * FUNDAMENTAL_HZ * ratio * time
        sound += level * 1000 ** (-time / seconds) * (np.sin(phase) + 0.45 * np.sin(phase * 1.0035))
    levelled: Samples = (sound * np.minimum(time / 0.012, 1) * _BESIDE_SPEECH).astype(np.float32)
    return levelled
