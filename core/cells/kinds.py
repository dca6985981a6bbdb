"""What a single cell looks like."""

import unicodedata
from datetime import date, time, timedelta
from enum import Enum, auto
from typing import SupportsFloat

from slopewise.core.cells.dates import read_date
from slopewise.core.cells.numerals import read_numeral, tidy
from slopewise.core.errors import ERROR_CODES, NA, error_name, is_error_code

MISSING_MARKERS = frozenset(
    {"", "na", "n/a", "n.a", "?", "-", "--", "–", "—", "null", "nan", "nat", "<na>"},
)
BOOLEANS = {"true": 1.0, "false": 0.0}


class Kind(Enum):
    BLANK = auto()
    MISSING = auto()
    NUMBER = auto()
    DATE = auto()
    ERROR = auto()
    TEXT = auto()


def fold(text: str) -> str:
    """The form in which two spellings of a word are equal, whatever their case, padding or full stop."""
    text = text if text.isascii() else unicodedata.normalize("NFKC", tidy(text))
    return " ".join(text.split()).casefold().rstrip(". ")


def kind_of(cell: object) -> Kind:
    """What the cell rules would make of this cell in a column of numbers."""
    if cell is None:
        return Kind.BLANK
    if isinstance(cell, str):
        return _kind_of_text(cell)
    if is_error_code(cell):
        return Kind.MISSING if cell == NA else Kind.ERROR
    if isinstance(cell, date | SupportsFloat | time | timedelta):
        if cell != cell:
            return Kind.MISSING
        return Kind.DATE if isinstance(cell, date) else Kind.NUMBER
    return _kind_of_text(str(cell))


def _kind_of_text(text: str) -> Kind:
    word = fold(text)
    if not word:
        return Kind.BLANK
    if word in MISSING_MARKERS:
        return Kind.MISSING
    if code := ERROR_CODES.get(word.upper()):
        return kind_of(code)
    if word in BOOLEANS or read_numeral(text):
        return Kind.NUMBER
    return Kind.DATE if read_date(text) else Kind.TEXT


def cell_text(cell: object) -> str:
    """A cell as a person would type it, for names, labels and messages."""
    if isinstance(cell, str):
        return " ".join(tidy(cell).split())
    if cell is None:
        return ""
    if isinstance(cell, bool):
        return str(cell).upper()
    if is_error_code(cell):
        return error_name(cell)
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, date):
        return str(cell).removesuffix(" 00:00:00")
    return cell_text(str(cell))
