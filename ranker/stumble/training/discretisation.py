"""Fayyad and Irani's discretisation: cut at least entropy, while a cut pays for its description.

A feature that earns no cut says nothing of the labels, so this also selects features.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.special import xlogy

from stumble.arrays import Array

Labels = NDArray[np.int64]


def cut_points(values: Array, labels: Labels) -> list[float]:
    """In rising order. A value equal to a cut belongs below it."""
    distinct, positions = np.unique(values, return_inverse=True)
    counts = np.zeros((len(distinct), labels.max() + 1))
    np.add.at(counts, (positions, labels), 1)
    cuts = []
    pending = [(0, len(distinct))]
    while pending:
        start, end = pending.pop()
        if below := _accepted_split(counts[start:end]):
            middle = start + below
            cuts.append(float(distinct[middle - 1] + distinct[middle]) / 2)
            pending += [(start, middle), (middle, end)]
    return sorted(cuts)


def _accepted_split(counts: Array) -> int:
    """How many rows of label counts go below the best cut, or 0 if that cut does not pay."""
    if len(counts) < 2:
        return 0
    whole = counts.sum(axis=0)
    below = counts.cumsum(axis=0)[:-1]
    remaining = _bits(below) + _bits(whole - below)
    best = int(remaining.argmin())
    gain = _bits(whole) - remaining[best]

    def description(part: Array) -> float:
        return float(np.count_nonzero(part) * _bits(part) / part.sum())

    delta = math.log2(3 ** np.count_nonzero(whole) - 2) - (
        description(whole) - description(below[best]) - description(whole - below[best])
    )
    # The paper's equation 2, with both sides multiplied by the number of instances.
    return best + 1 if gain > math.log2(whole.sum() - 1) + delta else 0


def _bits(counts: Array) -> Array:
    """Entropy times the number of instances, along the last axis."""
    total = counts.sum(axis=-1)
    bits: Array = (xlogy(total, total) - xlogy(counts, counts).sum(axis=-1)) / math.log(2)
    return bits
