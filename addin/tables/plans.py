"""Rows that the sheet itself calls a forecast or a budget, in a column of words or by a heading."""

import re
from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np

from slopewise.addin.tables.columns import Headings
from slopewise.addin.tables.marks import TEXT, is_value
from slopewise.addin.tables.table import Table
from slopewise.core.arrays import Indices
from slopewise.core.cells import cell_text, fold, quote
from slopewise.core.data.outcome import says_yes
from slopewise.core.totals import NotData, is_a_forecast, is_a_plan, meaning_of

_ACTUAL = frozenset({"actual", "actuals", "historical", "ist"})
# Amid the rows, these mark a meter that was not read.
_ESTIMATED = frozenset({"estimate", "estimates", "estimated", "est", "expected", "proj"})
# As in 2024A and Q1 26E, or the letter by itself.
_LETTER = re.compile(r"(?:^|(?<=\d)) ?\(?([abefp])\)?$")
_QUESTION = re.compile(r"^is[ _]?|[ _]?(?:flag|\?|\(y/n\))$")
_MOST_STATUSES, _SAMPLE, _LEAST_RUN = 6, 30, 4


def planned_rows(table: Table, outcome: int, modelled: Collection[int]) -> dict[int, NotData]:
    """By row number. They are only ever doubtful, since hotels and departments are called Budget too."""
    # The first section's heading may stand above the range.
    sheet, top = table.sheet, table.header[-1] + 1 if table.header else table.first
    marks = sheet.block(table.columns, top, table.last)
    is_heading = ~is_value(marks).any(axis=0)
    rows = np.flatnonzero(is_value(table.marks(outcome))) + table.first - top
    rows = rows[~np.isin(rows + top, list(sheet.grid.hidden_rows))]
    found: dict[int, NotData] = {}
    for heading, is_text in zip(Headings(table).all, marks >= TEXT, strict=True):
        if heading.column in modelled and heading.column not in table.numeric:
            continue
        cells = sheet.cells(heading.column, top, table.last)
        if heading.column not in modelled:
            flagged = _flagged(heading.name, cells, rows) + top
            found |= dict.fromkeys(flagged.tolist(), _verdict(f"the column {quote(heading.name)} says so"))
        for written in map(np.flatnonzero, (is_text & ~is_heading, is_text & is_heading)):
            for labels in _statuses(cells, written, rows):
                found |= _plans(dict(zip((rows + top).tolist(), labels, strict=True)))
    return found


def _verdict(why: str) -> NotData:
    return NotData("a forecast or a plan", why, False, is_to_come=True)


def _flagged(name: str, cells: Sequence[object], rows: Indices) -> Indices:
    """Rows that answer Yes under "Is forecast", or No under "Actual?"."""
    word = _QUESTION.sub("", fold(name))
    if word not in _ACTUAL and not is_a_forecast(word):
        return rows[:0]
    answers = [cell_text(cells[at]) for at in rows.tolist()]
    is_plan = np.array([says_yes(each) or fold(each) == "x" for each in answers]) != (word in _ACTUAL)
    # A classifier's Predicted and Actual switch from row to row.
    is_in_runs = 0 < np.count_nonzero(np.diff(is_plan)) <= len(rows) / _LEAST_RUN
    return rows[is_plan] if is_in_runs and len(set(answers)) == 2 else rows[:0]


def _statuses(cells: Sequence[object], written: Indices, rows: Indices) -> list[list[str]]:
    """Each row's own label, and the last one written, which may hold until the next."""
    sample = [cell_text(cells[at]) for at in sorted({*written[:_SAMPLE], *written[-_SAMPLE:]})]
    # The letter changes once from actuals to plans, and all the time among flats or seats.
    letters = [letter for letter, _ in groupby(_letter(each) for each in sample if not meaning_of(each))]
    is_lettered = "a" in letters and len(letters) <= _MOST_STATUSES
    if not is_lettered and not any(fold(each) in _ACTUAL | _ESTIMATED or is_a_plan(each) for each in sample):
        return []
    texts = {at: cell_text(cells[at]) for at in written.tolist()}
    held = np.append(written, -1)[np.searchsorted(written, rows, "right") - 1]
    return [[texts.get(at, "") for at in places.tolist()] for places in (rows, held)]


def _letter(label: str) -> str:
    match = _LETTER.search(fold(label))
    return match[1] if match else ""


def _plans(labels: dict[int, str]) -> dict[int, NotData]:
    """Beside Actual, a plan may be anywhere. Otherwise it must end the table, as must any other status."""
    statuses = {each for each in set(labels.values()) if is_a_plan(each) or not meaning_of(each)}
    every, labels = labels, {row: each for row, each in labels.items() if each in statuses}
    actual, plans = {each for each in statuses if fold(each) in _ACTUAL}, set(filter(is_a_plan, statuses))
    others = statuses - actual - {""} if actual and len(statuses) <= _MOST_STATUSES else set()
    last = others or _lettered(statuses) or plans or {each for each in statuses if fold(each) in _ESTIMATED}
    is_last = [each in last for each in labels.values()]
    is_forecast, count = any(map(is_a_forecast, last)), sum(is_last)
    # One last Target is a remark or a retailer, and Budget hotels sort first.
    is_at_an_end = all(is_last[-count:]) or (is_forecast and all(is_last[:count]))
    if (1 if is_forecast else 2) <= count < len(is_last) and is_at_an_end:
        plans = last
    elif not actual:
        return {}
    if not (rows := [row for row, each in labels.items() if each in plans]):
        return {}
    return dict.fromkeys(rows, _verdict(f"the sheet says {quote(labels[rows[0]])}")) | {
        row: NotData("a row for comparison", "it stands with Actual and a plan", False)
        for row, each in every.items()
        if actual and each not in plans and _is_a_comparison(each)
    }


def _is_a_comparison(label: str) -> bool:
    return meaning_of(label) in ("variance", "comparison")


def _lettered(statuses: set[str]) -> set[str]:
    """Those not marked A, if all are marked. A and B by themselves are more often grades."""
    letters = set(map(_letter, statuses))
    is_marked = "a" in letters and "" not in letters and set(map(fold, statuses)) != {"a", "b"}
    return {each for each in statuses if is_marked and _letter(each) != "a"}
