"""The one detector of rows that are not data: totals, subtotals, averages, workings and forecasts."""

from slopewise.core.totals.clues import Clues, NotData
from slopewise.core.totals.verdict import find_totals, names_in, screen_for_totals
from slopewise.core.totals.words import meaning_of

__all__ = ["Clues", "NotData", "find_totals", "meaning_of", "names_in", "screen_for_totals"]
