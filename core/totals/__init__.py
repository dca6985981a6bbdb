"""The one detector of rows that are not data: totals, subtotals, averages, workings and forecasts."""

from slopewise.core.totals.bare import clues_in, screen_for_totals
from slopewise.core.totals.clues import ANOTHER_KIND, Clues, NotData, alike, runs_back_in_time, surest
from slopewise.core.totals.verdict import find_totals
from slopewise.core.totals.words import is_a_forecast, is_a_plan, meaning_of, says_no_more, without_grades

__all__ = [
    "ANOTHER_KIND",
    "Clues",
    "NotData",
    "alike",
    "clues_in",
    "find_totals",
    "is_a_forecast",
    "is_a_plan",
    "meaning_of",
    "runs_back_in_time",
    "says_no_more",
    "screen_for_totals",
    "surest",
    "without_grades",
]
