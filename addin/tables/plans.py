"""Rows that the sheet itself calls a forecast or a budget, in a column of words or by a heading."""

import re
from collections.abc import Collection

import numpy as np

from slopewise.addin.tables.marks import TEXT, is_value
from slopewise.addin.tables.table import Table
from slopewise.core.cells import cell_text, fold, quote
from slopewise.core.totals import NotData, is_a_forecast, is_a_plan, meaning_of

_ACTUAL = frozenset({"actual", "actuals", "historical", "ist"})
# As in 2024A and Q1 26E, or the letter by itself.
_LETTER = re.compile(r"(?:^|(?<=\d)) ?\(?([abefp])\)?$")
_MOST_STATUSES, _SAMPLE = 6, 30


def planned_rows(table: Table, outcome: int, modelled: Collection[int]) -> dict[int, NotData]:
    """By row number. They are only ever doubtful, since hotels and departments are called Budget too."""
    # The first section's heading stands above the table's first values.
    sheet, top = table.sheet, table.header[-1] + 1 if table.header else table.first
    marks = sheet.block(table.columns, top, table.last)
    is_heading = ~is_value(marks).any(axis=0)
    rows = np.flatnonzero(is_value(sheet.block([outcome], top, table.last))[0])
    rows = rows[~np.isin(rows + top, list(sheet.grid.hidden_rows))]
    found: dict[int, NotData] = {}
    for column, is_text in zip(table.columns, marks >= TEXT, strict=True):
        if not is_text.any() or (column in modelled and column not in table.numeric):
            continue
        cells = sheet.cells(column, top, table.last)
        for written in map(np.flatnonzero, (is_text & ~is_heading, is_text & is_heading)):
            if any(_is_a_status(cell_text(cells[at])) for at in {*written[:_SAMPLE], *written[-_SAMPLE:]}):
                # A label that is written once holds until the next.
                texts = [*(cell_text(cells[at]) for at in written.tolist()), ""]
                labels = [texts[at] for at in (np.searchsorted(written, rows, "right") - 1).tolist()]
                found |= _plans(dict(zip((rows + top).tolist(), labels, strict=True)))
    return found


def _is_a_status(label: str) -> bool:
    return fold(label) in _ACTUAL or is_a_plan(label) or bool(_letter(label))


def _letter(label: str) -> str:
    match = _LETTER.search(fold(label))
    return match[1] if match else ""


def _plans(labels: dict[int, str]) -> dict[int, NotData]:
    """Beside Actual, a plan may be anywhere. Otherwise it must end the table, as must any other status."""
    statuses = {each for each in set(labels.values()) if is_a_plan(each) or not meaning_of(each)}
    labels = {row: each for row, each in labels.items() if each in statuses}
    actual, plans = {each for each in statuses if fold(each) in _ACTUAL}, set(filter(is_a_plan, statuses))
    others = statuses - actual - {""} if actual and len(statuses) <= _MOST_STATUSES else set()
    last = others or _lettered(statuses) or plans
    is_last = [each in last for each in labels.values()]
    # One last Target is a remark or a retailer.
    least = 1 if any(map(is_a_forecast, last)) else 2
    if least <= sum(is_last) < len(is_last) and all(is_last[-sum(is_last) :]):
        plans = last
    elif not actual:
        return {}
    verdicts = {
        each: NotData("a forecast or a plan", f"the sheet says {quote(each)}", False, is_to_come=True)
        for each in plans
    }
    return {row: verdicts[each] for row, each in labels.items() if each in plans}


def _lettered(statuses: set[str]) -> set[str]:
    """Those not marked A, if all are marked. A and B by themselves are more often grades."""
    letters = set(map(_letter, statuses))
    is_marked = "a" in letters and "" not in letters and set(map(fold, statuses)) != {"a", "b"}
    return {each for each in statuses if is_marked and _letter(each) != "a"}
