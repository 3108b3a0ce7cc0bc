"""Fitting the network to examples, by Adam on the log loss."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from participant.redaction.features import Features
from participant.redaction.network import ZERO, Weights

Floats = NDArray[np.float32]
Rows = NDArray[np.int32]

UNITS = 32
_EPOCHS = 4
_FEWEST_STEPS = 300
_BATCH = 1024
_RATE = 0.006
_DECAY = 0.1
_DROPOUT = 0.18
_FEWEST_SIGHTINGS = 8  # A rarer value teaches little, and would only swell the file.


def fit(examples: Iterable[tuple[Features, bool]], seed: int) -> Weights:
    values, rows, labels = _numbered(examples)
    random = np.random.default_rng(seed)
    hidden = random.normal(0, 0.03, (1 + sum(map(len, values)), UNITS)).astype(np.float32)
    output, bias = random.normal(0, 0.2, UNITS).astype(np.float32), np.zeros(1, np.float32)
    optimisers = [_Adam(weights) for weights in (hidden, output, bias)]
    size = min(_BATCH, len(rows))
    steps = max(_FEWEST_STEPS, _EPOCHS * len(rows) // size)
    order = np.concatenate([random.permutation(len(rows)) for _ in range(steps * size // len(rows) + 1)])
    for step in range(steps):
        chosen = order[step * size : (step + 1) * size]
        hidden[0] = 0  # The row of every value that was left out or dropped.
        batch = np.where(random.random(rows[chosen].shape) < _DROPOUT, 0, rows[chosen])
        for optimiser, gradient in zip(
            optimisers, _gradients(hidden, output, bias, batch, labels[chosen]), strict=True
        ):
            optimiser.step(gradient, _RATE * (1 - step / steps))
    scale = float(np.abs(hidden[1:]).max()) / (ZERO - 1)
    stored = (np.round(hidden[1:] / scale) + ZERO).astype(np.uint8).tobytes()
    return Weights(values, stored, [float(weight) * scale * (1 - _DROPOUT) for weight in output], float(bias[0]))


def _numbered(examples: Iterable[tuple[Features, bool]]) -> tuple[list[list[str | int]], Rows, Floats]:
    """The values that are learnt, each example as their row numbers, and the labels."""
    features, labels = zip(*examples, strict=True)
    values: list[list[str | int]] = []
    rows = np.zeros((len(features), len(features[0])), np.int32)
    for at in range(rows.shape[1]):
        column = [example[at] for example in features]
        # Sorted, since the order in which words were first seen would spell out the first posts.
        learnt = sorted((value for value, seen in Counter(column).items() if seen >= _FEWEST_SIGHTINGS), key=str)
        numbers = {value: number for number, value in enumerate(learnt, 1 + sum(map(len, values)))}
        rows[:, at] = [numbers.get(value, 0) for value in column]
        values.append(learnt)
    return values, rows, np.array(labels, np.float32)


def _gradients(hidden: Floats, output: Floats, bias: Floats, batch: Rows, labels: Floats) -> list[Floats]:
    units = np.maximum(hidden[batch.T].sum(axis=0), 0)
    errors = (0.5 + 0.5 * np.tanh(((units * output).sum(axis=1) + bias) / 2) - labels) / len(labels)
    to_units = errors[:, None] * output * (units > 0)
    used = batch.ravel()
    to_hidden = [np.bincount(used, unit.repeat(batch.shape[1]), len(hidden)) for unit in to_units.T]
    return [np.array(to_hidden, np.float32).T, (errors[:, None] * units).sum(axis=0), errors.sum(keepdims=True)]


class _Adam:
    def __init__(self, weights: Floats) -> None:
        self._weights, self._mean, self._square = weights, np.zeros_like(weights), np.zeros_like(weights)
        self._steps = 0

    def step(self, gradient: Floats, rate: float) -> None:
        self._steps += 1
        gradient = np.ascontiguousarray(gradient)
        self._mean += 0.1 * (gradient + 1e-12 - self._mean)  # Kept off zero, where floats grow slow.
        self._square += 0.001 * (gradient * gradient - self._square)
        spread = np.sqrt(self._square / (1 - 0.999**self._steps)) + 1e-5
        self._weights -= rate * (self._mean / spread + _DECAY * self._weights)
