"""The pass over the data in plain float64: cross products about a shift and a pilot line."""

import math
from collections.abc import Sequence

import numpy as np

from slopewise.core.arrays import Floats

# A much longer dot product gathers rounding, and OpenBLAS would spread it over threads that may be busy.
_RUN = 1024
_BLOCK_CELLS = 50_000
_THIN, _SHORT = 5, 128


def sample_products(
    data: Sequence[Floats], weights: Floats | None, first_slope: int
) -> tuple[list[float], Floats]:
    """The first row, and the cross products about it of enough evenly spaced rows for a pilot line."""
    stride = min(64, len(data[0]) // (64 * len(data)))
    if stride > 1:
        data, weights = [column[::stride] for column in data], None if weights is None else weights[::stride]
    start = [column.item(0) * float(first_slope) for column in data]
    return start, cross_products(data, weights, first_slope, start, [])


def cross_products(
    data: Sequence[Floats],
    weights: Floats | None,
    first_slope: int,
    shift: Sequence[float],
    pilot: Sequence[float],
) -> Floats:
    """The Gram matrix of [1, x - shift, y - shift - pilot line], in blocks that stay in the cache."""
    count, size = len(data[0]), first_slope + len(data)
    if count <= 2 * _RUN:
        block = np.empty((size, count))
        _fill(block, data, weights, shift, pilot)
        gram: Floats = (
            block.dot(block.T) if size > _THIN or count < _SHORT else np.vecdot(block[:, None], block)
        )
        return gram
    step = _RUN * min(math.ceil(count / _RUN), max(4, _BLOCK_CELLS // (size * _RUN)))
    block = np.empty((size, step))
    runs = block.reshape(size, -1, _RUN).swapaxes(0, 1)
    parts = []
    for start in range(0, count, step):
        rows, used = slice(start, start + step), count - start
        columns = [column[rows] for column in data]
        _fill(block[:, :used], columns, None if weights is None else weights[rows], shift, pilot, start > 0)
        block[:, used:] = 0.0
        # BLAS is slow on a thin matrix product, and quick on its separate dot products.
        parts.append(
            (block @ block.T)[None, first_slope:]
            if size > _THIN
            else np.vecdot(runs[:, first_slope:, None], runs[:, None])
        )
    gram = np.empty((size, size))
    # numpy sums pairwise, with little rounding, only along the last axis.
    gram[:, first_slope:] = np.concatenate(parts).T.copy().sum(axis=-1)
    if first_slope:
        gram[:, 0] = count if weights is None else weights.sum(), *gram[0, 1:]
    return gram


def _fill(
    block: Floats,
    data: Sequence[Floats],
    weights: Floats | None,
    shift: Sequence[float],
    pilot: Sequence[float],
    has_ones: bool = False,
) -> None:
    first_slope = len(block) - len(data)
    if first_slope and (weights is not None or not has_ones):
        block[0].fill(1.0)
    for place, column in enumerate(data):
        y = np.subtract(column, shift[place], block[first_slope + place])
    if pilot:
        y -= pilot[0] * block[first_slope] if len(pilot) == 1 else np.dot(pilot, block[first_slope:-1])
    if weights is not None:
        block *= np.sqrt(weights)
