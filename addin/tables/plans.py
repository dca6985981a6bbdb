"""Rows that the sheet itself calls a forecast or a budget, in a column of words or by a heading."""

from collections.abc import Sequence

import numpy as np

from slopewise.addin.tables.marks import SUMMARY, TEXT, is_value
from slopewise.addin.tables.table import Table
from slopewise.core.cells import fold, quote
from slopewise.core.totals import NotData, is_a_plan, meaning_of

_ACTUAL = frozenset({"actual", "actuals", "act", "history", "historical", "ist", "réel", "real"})


def planned_rows(table: Table, chosen: Sequence[int]) -> dict[int, NotData]:
    """By row number. They are only ever doubtful, since hotels and departments are called Budget too."""
    # The first section's heading stands above the table's first values.
    top = table.header[-1] + 1 if table.header else table.first
    is_heading = ~is_value(table.sheet.block(table.columns, top, table.last)).any(axis=0)
    rows = np.flatnonzero(is_value(table.sheet.block(chosen[:1], top, table.last))[0])
    found: dict[int, NotData] = {}
    for column in table.columns:
        marks = table.sheet.block([column], top, table.last)[0]
        if SUMMARY not in marks or (column in chosen and column not in table.numeric):
            continue
        cells = table.sheet.cells(column, top, table.last)
        headings = np.flatnonzero(is_heading & (marks >= TEXT))
        under = np.searchsorted(headings, rows) - 1
        sections = [*(str(cells[at]) for at in headings.tolist()), ""]
        for labels in ([str(cells[at]) for at in rows.tolist()], [sections[at] for at in under.tolist()]):
            found |= _plans(labels, (rows + top).tolist())
    return found


def _plans(labels: list[str], rows: list[int]) -> dict[int, NotData]:
    """Beside actuals, a plan may be anywhere. Otherwise several must end the table."""
    distinct = set(labels)
    verdicts = {
        label: NotData("a forecast or a plan", f"the sheet says {quote(label)}", False)
        for label in distinct
        if is_a_plan(label)
    }
    if not verdicts:
        return {}
    is_plan = [label in verdicts for label in labels if label in verdicts or not meaning_of(label)]
    count = sum(is_plan)
    ends_the_table = 1 < count < len(is_plan) and all(is_plan[-count:])
    if not ends_the_table and _ACTUAL.isdisjoint(map(fold, distinct)):
        return {}
    return {row: verdicts[label] for row, label in zip(rows, labels, strict=True) if label in verdicts}
