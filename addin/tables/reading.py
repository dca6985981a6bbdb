"""From a sheet and a request to a data set."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from slopewise.addin.tables.choice import choose_table, regrown, two_ends
from slopewise.addin.tables.columns import Headings
from slopewise.addin.tables.grid import Grid
from slopewise.addin.tables.groups import fill_groups
from slopewise.addin.tables.marks import BLANK, MISSING, is_value, rows_with
from slopewise.addin.tables.others import other_columns, other_headings, readable
from slopewise.addin.tables.request import Request, TableData
from slopewise.addin.tables.roles import Roles, choose_roles
from slopewise.addin.tables.rows import set_aside
from slopewise.addin.tables.table import Table
from slopewise.addin.tables.values import TableValues, refuse_extra_fields
from slopewise.core.data.dataset import Dataset, LeftOut, assemble
from slopewise.core.data.names import listed
from slopewise.core.data.roles import unread
from slopewise.core.data.source import Source
from slopewise.core.errors import AmbiguityError, InputError, NotEnoughDataError
from slopewise.core.limits import check_size

RoleChooser = Callable[[Table, Headings, Request], Roles]


def read_table(
    sheets: Grid | Iterable[Grid], request: Request, choose: RoleChooser = choose_roles
) -> TableData:
    """Find the table on one sheet or among several, choose its columns and read its rows."""
    table = choose_table([sheets] if isinstance(sheets, Grid) else sheets, request)
    refuse_extra_fields(table)
    headings = Headings(table)
    # Like --x and --y, --by may give a column's letter.
    by = tuple(headings.named(name).name for name in request.options.by)
    request = replace(request, options=replace(request.options, by=by))
    if table.possible_last:
        table = _to_either_end(table, table.possible_last, request, choose)
    roles, dataset, row_notes = _read(table, headings, request, choose)

    grid = table.sheet.grid
    notes = (*request.notes, *grid.notes, *roles.notes, *row_notes, *_rest_of_columns(table, roles, request))
    named = replace(
        request,
        y=headings.key(roles.outcome),
        x=tuple(map(headings.key, roles.predictors)),
        weights=headings.key(roles.weights) if roles.weights else None,
    )
    return TableData(
        dataset,
        Source(grid.workbook, grid.sheet, _address(table, request), notes),
        regrown(table, named),
        tuple(table.column_area(each.column) for each in roles.fitted),
        {each.name: table.column_area(each.column) for each in other_headings(table, roles)},
    )


def _to_either_end(table: Table, last: int, request: Request, choose: RoleChooser) -> Table:
    """The longer of two readings, if it adds no data and so gives the same answer."""
    longer = replace(table, last=last, possible_last=None)
    with suppress(InputError):
        roles, dataset, _ = _read(longer, Headings(longer), request, choose)
        below = table.sheet.block([each.column for each in roles.fitted], table.last + 1, last)
        valued = np.flatnonzero(rows_with(is_value(below))) + table.last + 1
        if not np.isin(valued, dataset.inputs.rows).any():
            return longer
    raise two_ends(table, last)


def _read(
    table: Table, headings: Headings, request: Request, choose: RoleChooser
) -> tuple[Roles, Dataset, list[str]]:
    table, grouped, doubtful = fill_groups(table)
    roles = choose(table, headings, request)
    modelled = [each for each in roles.predictors if each not in roles.dropped]
    if names := [each.name for each in modelled if each.column in doubtful]:
        raise AmbiguityError(
            f"{names[0]} is filled on only some rows, and a blank could mean the value above or none. "
            'Fill in each row: copy the value down, or type "None".'
        )
    check_size(table.height - len(table.sheet.grid.hidden_rows), len(roles.predictors))
    values = TableValues(table, request.options)
    judges = values.readable([roles.outcome, *modelled, *filter(None, [roles.weights])])
    aside = set_aside(table, roles, judges, request)
    aside.reasons = _empty_ends(table, roles) | aside.reasons
    if names := [each.name for each in roles.fitted if each.column in grouped]:
        aside.notes.append(f"In {listed(names)}, a value written once for a group of rows was used for each.")
    kept = np.ones(len(values.rows), np.bool_)
    kept[[row - table.first for row in aside.reasons if row >= table.first]] = False
    if not kept.any():
        raise NotEnoughDataError(f"No row of {table.address} is left to fit. {' '.join(aside.notes)}")
    values.keep(kept)
    labels = list(map(values.cells, roles.labels))
    outcome = values.column(roles.outcome)
    if aside.to_come:
        outcome = outcome.without(np.searchsorted(values.rows, list(aside.to_come)).tolist())
    dataset = assemble(
        [
            values.column(each)
            if each in modelled or request.options.lag
            else readable(values, each) or unread(each.name, len(values.rows))
            for each in roles.predictors
        ],
        outcome,
        options=request.options,
        others=other_columns(table, roles, values),
        weights=values.column(roles.weights) if roles.weights else None,
        rows=values.rows,
        labels=list(zip(*labels, strict=True)) if len(labels) > 1 else next(iter(labels), None),
        set_aside=[LeftOut(row, reason) for row, reason in (aside.reasons | aside.to_come).items()],
        strict=False,
    )
    return roles, dataset, aside.notes


def _empty_ends(table: Table, roles: Roles) -> dict[int, str]:
    """Rows with no value at either end of the table, which a data set would not list."""
    marks = table.sheet.block([each.column for each in roles.fitted], table.first, table.last)
    last = int(np.flatnonzero(rows_with((marks != BLANK) & (marks != MISSING))).max(initial=-1))
    under_header = range(table.header[-1] + 1 if table.top < table.first else table.first, table.first)
    reason = f"no value for {', '.join(each.name for each in roles.fitted)}"
    return dict.fromkeys([*under_header, *range(table.first + last + 1, table.last + 1)], reason)


def _address(table: Table, request: Request) -> str:
    if len(request.areas) < 2:
        return table.address
    picked = map(table.sheet.on_sheet, request.areas)
    return ",".join(replace(table, columns=tuple(area.columns)).address for area in picked)


def _rest_of_columns(table: Table, roles: Roles, request: Request) -> list[str]:
    """A note on any numbers further down the fitted columns, which the user may think were used."""
    bottom = table.sheet.area.bottom
    if request.is_settled and not table.sheet.across:
        bottom = min(bottom, request.areas[0].bottom)
    below = table.sheet.block([each.column for each in roles.fitted], table.last + 1, bottom)
    rows = np.flatnonzero(rows_with(is_value(below)))
    if not len(rows):
        return []
    row = table.last + 1 + int(rows[0])
    return [f"The table ends at row {table.last}. The numbers from row {row} down are not part of it."]
