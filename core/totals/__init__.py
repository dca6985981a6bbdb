"""The one detector of rows that are not data: totals, subtotals, averages, workings and forecasts."""

from slopewise.core.totals.bare import clues_in, screen_for_totals
from slopewise.core.totals.clues import Clues, NotData
from slopewise.core.totals.verdict import find_totals
from slopewise.core.totals.words import meaning_of, says_no_more, without_grades

__all__ = [
    "Clues",
    "NotData",
    "clues_in",
    "find_totals",
    "meaning_of",
    "says_no_more",
    "screen_for_totals",
    "without_grades",
]
