"""Texts that differ only in their digits are spelled alike, so a long column needs few of them examined."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices, factorise

_BATCH = 50_000
_BREAK, _KEPT_ZERO = "\0", "\1"
# A zero that starts a number shows that its comma is no thousands separator.
_LEADING_ZERO = re.compile(r"0(?<![0-9.,]0)")
_SAME_DIGITS = bytes.maketrans(b"0123456789\1", b"11111111110")
_NOT_DIGITS = bytes(set(range(1, 256)).difference(b"0123456789"))


class Shapes(NamedTuple):
    distinct: list[str]
    """In the order first met. Each digit is a 1, unless it is a zero that starts a number."""
    of_text: Indices


def shapes_of(texts: Sequence[str]) -> Shapes:
    batches = (_LEADING_ZERO.sub(_KEPT_ZERO, joined).encode(errors="replace") for joined in _batches(texts))
    shapes = chain.from_iterable(batch.translate(_SAME_DIGITS).split(b"\0") for batch in batches)
    distinct, places = factorise(shapes)
    return Shapes([shape.decode() for shape in distinct], places)


def digits_of(texts: Sequence[str]) -> Floats:
    """The whole number that each text's digits make on their own: 123450 for "$1,234.50"."""
    batches = (joined.encode(errors="replace").translate(None, _NOT_DIGITS) for joined in _batches(texts))
    digits = chain.from_iterable((b"0" + batch.replace(b"\0", b" 0")).split() for batch in batches)
    return np.fromiter(map(float, digits), np.float64, len(texts))


def _batches(texts: Sequence[str]) -> Iterator[str]:
    for start in range(0, len(texts), _BATCH):
        batch = texts[start : start + _BATCH]
        joined = _BREAK.join(batch)
        if _KEPT_ZERO in joined or joined.count(_BREAK) >= len(batch):
            joined = _BREAK.join(re.sub("[\0\1]", "\2", text) for text in batch)
        yield joined
