"""Array types and the small array helpers that the core shares."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]

_SMALL = 1000
_BLOCK_CELLS = 2_000_000
_Array = TypeVar("_Array", bound=NDArray[Any])
_Item = TypeVar("_Item")


def frozen(array: _Array) -> _Array:
    """Results are cached and shared, so no caller may change them."""
    array.setflags(write=False)
    return array


def all_finite(values: Floats) -> bool:
    """A finite sum settles it with no copy. Neither kind of sum warns of an overflow."""
    total = np.vdot(values, values) if values.size <= _SMALL else np.einsum("i->", values.ravel("K"))
    return math.isfinite(total) or bool(np.isfinite(values).all())


def factorise(items: Iterable[_Item]) -> tuple[list[_Item], Indices]:
    """The distinct items in the order first met, and each item's place among them."""
    place_of: defaultdict[_Item, int] = defaultdict(count().__next__)
    places = np.fromiter(map(place_of.__getitem__, items), np.intp)
    return list(place_of), places


def row_blocks(rows: int, width: int, least: int = 1) -> list[slice]:
    """Runs of rows that are short enough to copy, so that a wide design is never held twice."""
    step = max(1, least, _BLOCK_CELLS // width)
    return [slice(start, start + step) for start in range(0, rows, step)]


def row_norms(matrix: Floats) -> Floats:
    """The length of each row, without overflow for tiny or huge entries."""
    if matrix.size > _SMALL:
        # Squaring is many times quicker than hypot, and safe while the sums stay well inside float64's range.
        with np.errstate(all="ignore"):
            squares = np.einsum("ij,ij->i", matrix, matrix)
        if np.nanmin(squares, initial=np.inf) > 1e-280 and np.nanmax(squares, initial=0.0) < 1e280:
            return np.sqrt(squares)  # type: ignore[no-any-return]
    norms: Floats = np.hypot.reduce(matrix, axis=1, initial=0.0)
    return norms


def unit_rows(matrix: Floats) -> Floats:
    """Each row over its length. A row of zeros stays so."""
    lengths = row_norms(matrix)
    return matrix / np.where(lengths > 0, lengths, 1.0)[:, None]
