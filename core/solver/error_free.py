"""Sums and products that keep their rounding error, in float64 alone: Windows has no long double."""

import math
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import TypeVar

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.limits import paced
from slopewise.core.solver.problem import Decimals

# Products of two 20-bit slices, summed over 2**12 rows, fit in float64's 53 bits.
_SLICE_BITS = 20
_BLOCK_ROWS = 4096
_SLICES = 5
_CACHED_CELLS, _LEAST_BLOCK_ROWS = 50_000, 256
_Value = TypeVar("_Value", float, Floats)
_TOO_MUCH = "Columns that all but repeat one another need extra digits. Use fewer rows or fewer predictors."


def two_sum(a: Floats, b: Floats | float) -> tuple[Floats, Floats]:
    """a + b rounded, and what the rounding lost."""
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


def two_product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """a * b rounded, and what the rounding lost."""
    product = a * b
    a_high, b_high = high_bits(a, 26), high_bits(b, 26)
    a_low, b_low = a - a_high, b - b_high
    return product, ((a_high * b_high - product) + a_high * b_low + a_low * b_high) + a_low * b_low


def high_bits(value: _Value, bits: int = 24) -> _Value:
    """Veltkamp's split. The product of two such parts is exact."""
    spread = value * (2.0 ** (53 - bits) + 1)
    return spread - (spread - value)


def exponent_above(size: float) -> int:
    """The power of two that scales `size` to below one."""
    return math.frexp(size)[1]


class ExactColumns:
    """`data + tails - shift` with no rounding, each column scaled by a power of two to below one.

    Ozaki's scheme: columns are cut into slices so short that BLAS sums their products exactly.
    """

    def __init__(
        self, data: Sequence[Floats], tails: Sequence[Floats | None], shift: Floats, weights: Floats | None
    ) -> None:
        self._data, self._tails, self._shift = data, tails, shift
        self._cached_rows = min(_BLOCK_ROWS, max(_LEAST_BLOCK_ROWS, _CACHED_CELLS // len(data)))
        halves = (max(c.max() / 2 - at / 2, at / 2 - c.min() / 2) for c, at in zip(data, shift, strict=True))
        self._exponents = np.array([exponent_above(half or 0.25) + 1 for half in halves], dtype=np.int32)
        self._weight_exponent = 0 if weights is None else exponent_above(weights.max())
        self._weights = None if weights is None else np.ldexp(weights, -self._weight_exponent)

    def _blocks(self, step: int = _BLOCK_ROWS) -> Iterator[tuple[slice, Floats, Floats]]:
        scaled_shift = np.ldexp(self._shift, -self._exponents)[:, None]
        for start in paced(range(0, len(self._data[0]), step), _TOO_MUCH):
            rows = slice(start, start + step)
            scaled = np.ldexp([column[rows] for column in self._data], -self._exponents[:, None])
            head, tail = two_sum(scaled, -scaled_shift)
            for place, extra in enumerate(self._tails):
                if extra is not None:
                    tail[place] += np.ldexp(extra[rows], -self._exponents[place])
            yield rows, head, tail

    def _weighted(self, rows: slice, head: Floats, tail: Floats) -> tuple[Floats, Floats]:
        if self._weights is None:
            return head, tail
        product, lost = two_product(head, self._weights[rows])
        return product, lost + tail * self._weights[rows]

    def gram(self) -> Decimals:
        """The weighted cross products, good to 133 bits."""
        size = len(self._data)
        sums = np.zeros((2, _SLICES * size, _SLICES * size))
        for rows, head, tail in self._blocks():
            left = _slice(head, tail, _SLICES)
            right = left if self._weights is None else _slice(*self._weighted(rows, head, tail), _SLICES)
            # Row by row, so that the sums stay in the cache.
            for total, lost, products in zip(*sums, left @ right.T, strict=True):
                total[:], error = two_sum(total, products)
                lost += error
        pieces = sums.reshape(2, _SLICES, size, _SLICES, size).transpose(2, 4, 0, 1, 3)
        gram: Decimals = np.empty((size, size), dtype=object)
        for row in range(size):
            entries = pieces[row, row:].reshape(size - row, -1).tolist()
            gram[row, row:] = gram[row:, row] = list(map(_sum_exactly, entries))
        scales = np.array([Decimal(2) ** exponent for exponent in self._exponents.tolist()])
        gram *= scales[:, None] * (scales * Decimal(2) ** self._weight_exponent)
        return gram

    def _combined(self, combinations: Floats) -> tuple[Indices, Callable[[Floats], tuple[Floats, Floats]]]:
        """For each row of factors, a power of two and the way from two slices of a block to its residual
        over that power, worked to 73 bits."""
        size = len(self._data)
        exponents = np.frexp(np.abs(np.ldexp(combinations, self._exponents)).max(axis=1))[1]
        factors = np.ldexp(combinations, self._exponents - exponents[:, None])
        high, low = np.split(_slice(factors, np.zeros(factors.shape), 2), 2)
        rest = np.hstack([low, factors])
        return exponents, lambda slices: two_sum(high @ slices[:size], rest @ slices)

    def combined_gram(self, combinations: Floats) -> Floats:
        """The weighted cross products of what these combinations of the columns leave, one to a column."""
        exponents, combine = self._combined(combinations.T)
        gram = np.zeros((len(exponents),) * 2)
        for rows, head, tail in self._blocks(self._cached_rows):
            left = combine(_slice(head, tail, 2))[0]
            if self._weights is not None:
                left *= np.sqrt(self._weights[rows])
            gram += left @ left.T
        return np.ldexp(gram, exponents[:, None] + exponents + self._weight_exponent)

    def residual_products(self, combination: Floats) -> tuple[Floats, float]:
        """For the residual that this combination of the columns leaves, worked to 73 bits: its weighted
        product with each column, and its weighted sum of squares."""
        size = len(self._data)
        exponents, combine = self._combined(combination[None])
        exponent = int(exponents[0])
        pieces, squares = [], []
        for rows, head, tail in self._blocks(self._cached_rows):
            (residual,), (lost,) = combine(_slice(head, tail, 2))
            # A third slice, since the roundings of values that repeat add up over the rows.
            left = _slice(head, tail, 3)
            weighted = np.array(self._weighted(rows, residual, lost))
            squares.append(residual @ weighted[0])
            lift = exponent_above(np.abs(weighted[0]).max())
            head, tail = np.ldexp(weighted, -lift)[:, None]
            pieces.append(np.ldexp(left @ _slice(head, tail, 3).T, lift).reshape(3, size, 3))
        sums = [math.fsum(row) for row in np.moveaxis(np.array(pieces), 2, 0).reshape(size, -1).tolist()]
        scale = exponent + self._weight_exponent
        return np.ldexp(sums, self._exponents + scale), math.ldexp(math.fsum(squares), exponent + scale)


def _slice(head: Floats, tail: Floats, slices: int) -> Floats:
    """Stack slices that add up to head + tail. Each but the last lies on a 20-bit grid."""
    stack = np.empty((slices, *head.shape))
    for level in range(slices - 1):
        if level:
            head, tail = two_sum(head, tail)
        grid = 1.5 * 2.0 ** (52 - _SLICE_BITS * (level + 1))
        np.subtract(head + grid, grid, stack[level])
        head = head - stack[level]
    np.add(head, tail, stack[-1])
    return stack.reshape(-1, head.shape[1])


def _sum_exactly(pieces: list[float]) -> Decimal:
    total = Decimal(0)
    for _ in range(3):
        part = math.fsum(pieces)
        total += Decimal(part)
        pieces.append(-part)
    return total
