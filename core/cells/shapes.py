"""Texts that differ only in their digits are spelled alike, so a long column needs few of them examined."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices, factorise

_BATCH = 50_000
_BREAK = "\0"
_SAME_DIGITS = bytes.maketrans(b"0123456789", b"1111111111")
_IS_OUTSIDE_NUMBER = bytes(byte not in b"0123456789.," for byte in range(256))
_NOT_DIGITS = bytes(set(range(1, 256)).difference(b"0123456789"))


class Shapes(NamedTuple):
    distinct: list[str]
    """In the order first met. Each digit is a 1, unless it is a zero that starts a number."""
    of_text: Indices


def shapes_of(texts: Sequence[str]) -> Shapes:
    distinct, places = factorise(chain.from_iterable(map(_batch_shapes, _batches(texts))))
    return Shapes([shape.decode() for shape in distinct], places)


def _batch_shapes(batch: bytes) -> list[bytes]:
    # A zero that starts a number shows that its comma is no thousands separator.
    starts = np.frombuffer((b" " + batch).translate(_IS_OUTSIDE_NUMBER), np.bool_)[:-1]
    is_leading_zero = starts & (np.frombuffer(batch, np.uint8) == ord("0"))
    shapes = np.frombuffer(batch.translate(_SAME_DIGITS), np.uint8) - is_leading_zero
    return bytes(shapes.data).split(b"\0")


def digits_of(texts: Sequence[str]) -> Floats:
    """The whole number that each text's digits make on their own: 123450 for "$1,234.50"."""
    batches = (batch.translate(None, _NOT_DIGITS) for batch in _batches(texts))
    digits = chain.from_iterable((b"0" + batch.replace(b"\0", b" 0")).split() for batch in batches)
    return np.fromiter(map(float, digits), np.float64, len(texts))


def _batches(texts: Sequence[str]) -> Iterator[bytes]:
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        joined = _BREAK.join(batch)
        if joined.count(_BREAK) >= len(batch):
            joined = _BREAK.join(text.replace(_BREAK, "\2") for text in batch)
        yield joined.encode(errors="replace")
