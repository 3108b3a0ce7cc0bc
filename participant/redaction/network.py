"""The trained weights: a network with one hidden layer, run in plain Python."""

import struct
from dataclasses import dataclass
from itertools import repeat

from participant.redaction.features import Features

ZERO = 128  # A weight is stored as one byte, with this added.


@dataclass(frozen=True)
class Weights:
    values: list[list[str | int]]  # For each feature, the values that were learnt.
    hidden: bytes  # For each of those in turn, a weight to each hidden unit.
    output: list[float]  # From each hidden unit.
    bias: float


class Network:
    """A value's weights lie side by side in one long integer, 16 bits each, so one addition serves every unit."""

    def __init__(self, weights: Weights) -> None:
        self._output, self._bias = weights.output, weights.bias
        self._units = struct.Struct(f"<{len(weights.output)}H")
        widened = bytearray(2 * len(weights.hidden))
        widened[::2] = weights.hidden
        size = self._units.size
        rows = (int.from_bytes(widened[start : start + size], "little") for start in range(0, len(widened), size))
        self._tables = [{value: next(rows) for value in values} for values in weights.values]
        self._unseen = int.from_bytes(self._units.pack(*[ZERO] * len(weights.output)), "little")

    def score(self, features: Features) -> float:
        """The log of the odds that the word is part of a name."""
        packed = sum(map(dict.get, self._tables, features, repeat(self._unseen)))
        units = self._units.unpack(packed.to_bytes(self._units.size, "little"))
        zero, score = ZERO * len(features), self._bias
        for unit, weight in zip(units, self._output, strict=True):
            if unit > zero:
                score += (unit - zero) * weight
        return score
