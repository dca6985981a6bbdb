"""Long runs of cells, written as XML. XlsxWriter's object for each cell is too slow for a million rows."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from xlsxwriter.utility import xl_col_to_name

from slopewise.templates.style import printable

# Excel counts a cell's 32,767 characters in UTF-16, where one character can take two places.
LONGEST_TEXT = 16_000
# Excel would read this as the code of a character.
_CHARACTER_CODE = re.compile("_x[0-9a-fA-F]{4}_")


class Numbers(NamedTuple):
    values: NDArray[Any]
    """A value that is not finite leaves its cell empty."""
    style: Any = None


class Texts(NamedTuple):
    at: Callable[[int], str | None]
    """The text for an index."""
    style: Any = None


class Formulas(NamedTuple):
    texts: Sequence[str]
    results: Sequence[float]
    style: Any = None


Contents: TypeAlias = Numbers | Texts | Formulas


class Run(NamedTuple):
    """Fields side by side from one cell down, one row for each of `indices`."""

    row: int
    column: int
    fields: Sequence[Contents]
    indices: range

    @property
    def end(self) -> int:
        return self.row + len(self.indices)

    def xml(self, start: int, stop: int, style_index: Callable[[Any], int]) -> Iterator[str]:
        """The cells of each sheet row from `start` to `stop`."""
        indices = self.indices[start - self.row : stop - self.row]
        template, arguments = "", []
        for place, field in enumerate(self.fields):
            style = f' s="{style_index(field.style)}"' if field.style else ""
            pattern, items = _contents(field, indices)
            if pattern:
                arguments.append(items)
                cell = f'<c r="{xl_col_to_name(self.column + place)}{{0}}"{style}{pattern}'
                template += cell.replace("{}", f"{{{len(arguments)}}}")
        return map(template.format, map(str, range(start + 1, stop + 1)), *arguments)


def _contents(field: Contents, indices: range) -> tuple[str, Iterable[object]]:
    """How each cell's XML ends, as a pattern and what goes into it. No pattern if all are empty."""
    part = slice(indices.start, indices.stop)
    if isinstance(field, Formulas):
        pairs = zip(field.texts[part], field.results[part], strict=True)
        return "{}", [f"><f>{escape(text, False)}</f><v>{float(result)!r}</v></c>" for text, result in pairs]
    if isinstance(field, Texts):
        texts = list(map(field.at, indices))
        endings = {text: _text_ending(text) for text in set(texts)}
        return "{}" if any(endings) else "", map(endings.__getitem__, texts)
    values = field.values[part]
    finite = np.isfinite(values)
    if finite.all():
        return "><v>{}</v></c>", values.tolist()
    pairs_of_numbers = zip(values.tolist(), finite.tolist(), strict=True)
    return "{}", [f"><v>{value}</v></c>" if shown else "/>" for value, shown in pairs_of_numbers]


def _text_ending(text: str | None) -> str:
    if not text:
        return "/>"
    text = _CHARACTER_CODE.sub(r"_x005F\g<0>", escape(printable(text[:LONGEST_TEXT]), quote=False))
    return f' t="inlineStr"><is><t>{text}</t></is></c>'
