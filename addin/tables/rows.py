"""Setting aside the rows of a table that are not data: hidden rows, headings, totals and forecasts."""

from dataclasses import dataclass, field

import numpy as np

from slopewise.addin.tables.area import column_letter
from slopewise.addin.tables.columns import Headings
from slopewise.addin.tables.formulas import derived_rows
from slopewise.addin.tables.grid import NO_RESULT
from slopewise.addin.tables.header import doubtful_header
from slopewise.addin.tables.labels import read_labels
from slopewise.addin.tables.marks import TEXT, rows_with
from slopewise.addin.tables.plans import planned_rows
from slopewise.addin.tables.request import Request, RowsInDoubtError
from slopewise.addin.tables.roles import Roles
from slopewise.addin.tables.table import Table
from slopewise.core.cells import Column, quote
from slopewise.core.totals import Clues, NotData, alike, find_totals, surest


@dataclass
class SetAside:
    reasons: dict[int, str] = field(default_factory=dict)
    """By row number."""
    notes: list[str] = field(default_factory=list)
    to_come: dict[int, str] = field(default_factory=dict)
    """Rows that lose only their outcome."""


def set_aside(table: Table, roles: Roles, columns: list[Column], request: Request) -> SetAside:
    """`columns` are the outcome, the predictors and any weights, over the whole body."""
    hidden = [row for row in table.sheet.grid.hidden_rows if table.first <= row <= table.last]
    aside = SetAside(_headings(table, roles) | dict.fromkeys(hidden, "hidden or filtered out"))
    if hidden:
        rows = "1 hidden row was" if len(hidden) == 1 else f"{len(hidden):,} hidden rows were"
        aside.notes.append(f"{rows} left out. Unhide rows, or clear the filter, to use them.")
    if request.options.totals == "keep":
        return aside
    clues, by_label, labels = read_labels(table, [each.column for each in roles.fitted])
    modelled = [each.column for each in (*roles.fitted, *map(Headings(table).named, request.options.by))]
    plans = planned_rows(table, roles.outcome.column, modelled)
    found = surest(plans, _not_data(table, roles, columns, clues, hidden), by_label)
    is_complete = ~rows_with(np.isnan(np.array([column.values for column in columns])))
    # A doubtful row with a gap is not fitted either way.
    found = {
        row: each
        for row, each in sorted(found.items())
        if row not in aside.reasons and (each.certain or is_complete[row - table.first])
    }

    def called(row: int) -> str:
        label = clues.names.get(row - table.first) or (table.sheet.text(row, labels) if labels else "")
        place = column_letter(row) if table.sheet.across else str(row)
        return f"{place} ({quote(label)})" if label else place

    line = "Column" if table.sheet.across else "Row"

    doubts = {row: each for row, each in found.items() if not each.certain}
    is_skipped = request.options.totals == "skip"
    if doubts and request.options.totals == "auto":
        # Rows may be in doubt for several reasons, and each is given with its own rows.
        said = [f"{each.said_of(list(map(called, rows)), line)}: {each.why}." for each, rows in alike(doubts)]
        raise RowsInDoubtError(" ".join(said), len(doubts), has_others=len(doubts) < len(found))
    last = table.last - table.first
    if table.last not in {*found, *aside.reasons} and is_complete[last] and list(clues.names) == [last]:
        # Too little to ask about, but enough to mention, and for totals=skip.
        found[table.last] = NotData("something other than data", "only its label says so", False)
    for each, rows_alike in alike(found):
        is_out, was = each.certain or is_skipped, "was" if len(rows_alike) == 1 else "were"
        fate = f"and {was} left out" if is_out else f"but {was} used as data"
        aside.notes.append(f"{each.said_of(list(map(called, rows_alike)), line)}, {fate}: {each.why}.")
        if is_out:
            (aside.to_come if each.is_to_come else aside.reasons).update(dict.fromkeys(rows_alike, each.noun))
    return aside


def _headings(table: Table, roles: Roles) -> dict[int, str]:
    """Words in a column of numbers are a fault in a row of data, but not in a row that is only a heading."""
    body, sheet, reasons = table.body, table.sheet, {}
    chosen = [each.column for each in roles.fitted if each.column in table.numeric]
    worded = rows_with(sheet.block(chosen, table.first, table.last) >= TEXT)
    header = [sheet.words(chosen, row) for row in table.header]
    for at in np.flatnonzero(worded).tolist():
        if sheet.words(chosen, table.first + at) in header:
            reasons[table.first + at] = "repeats the header"
        elif np.count_nonzero(body[:, at]) == 1:
            reasons[table.first + at] = "a heading or note"
    return reasons


def _not_data(
    table: Table, roles: Roles, columns: list[Column], clues: Clues, hidden: list[int]
) -> dict[int, NotData]:
    """By row number. What the workbook knows comes first, and the detector judges the rest."""
    known = derived_rows(table, roles.outcome.column, [each.column for each in roles.predictors])
    for listed in table.sheet.grid.excel_tables:
        if listed.has_totals and listed.area.overlap(table.area) and listed.area.bottom <= table.last:
            known[listed.area.bottom] = NotData("a totals row", "its Excel table says so", True)
    for at in clues.names:
        if columns[0].faults.get(at) == NO_RESULT:
            known[table.first + at] = NotData("a totals row", "the label says so, beside a formula", True)
    header = doubtful_header(table)
    clues = clues._replace(known={row - table.first: each for row, each in known.items() if each.certain})
    found = header | known
    # A total may cover every row, or only those that show.
    for passed_over in ([*header, *hidden], list(header)) if hidden else (list(header),):
        positions = [row - table.first for row in passed_over]
        outcome, *predictors = (column.without(positions) if positions else column for column in columns)
        weights = predictors.pop() if roles.weights else None
        for at, each in find_totals(outcome, predictors, clues, weights).items():
            if each.certain or table.first + at not in found or at in clues.known:
                found[table.first + at] = each
    return found
