"""Set up makes a model sheet, and Summary reads it back. Every later release must read every version."""

import json
from dataclasses import replace

from slopewise.addin.ribbon.exchange import Exchange
from slopewise.addin.ribbon.model_choices import DAMAGED, ModelChoices, read_choices
from slopewise.addin.ribbon.model_start import starting_choices
from slopewise.addin.tables import Area, Request
from slopewise.addin.tables.choice import choose_table, regrown, two_ends
from slopewise.addin.tables.columns import Headings
from slopewise.addin.tables.groups import fill_groups
from slopewise.addin.tables.values import TableValues
from slopewise.core.cells import quote
from slopewise.core.errors import InputError, LimitError
from slopewise.core.limits import MAX_TERMS
from slopewise.core.options import Options, parse_options
from slopewise.templates.model_sheet import write_model_sheet
from slopewise.templates.sheet.markers import MODEL_SHEET_KEY

VERSION = 1
# The sheet says what the model is, and the ribbon only how to read the cells and give the ranges.
_FROM_RIBBON = ("level", "interval", "se", "holdout", "by", "decimal", "dates", "totals", "weighting")


def set_up(exchange: Exchange) -> list[str]:
    grid, request = exchange.grid, Request(exchange.areas, options=_ribbon_options(exchange))
    table = choose_table([grid], request)
    if table.possible_last:
        raise two_ends(table, table.possible_last)
    headings = Headings(table).all
    if len(headings) > MAX_TERMS:
        raise LimitError(
            f"The table has {len(headings):,} columns, past the limit of {MAX_TERMS}. Select fewer."
        )
    values = TableValues(fill_groups(table)[0], request.options)
    columns = starting_choices(values, headings, set(table.sheet.grid.hidden_columns))
    areas = regrown(table, replace(request, x=tuple(each.name for each in headings))).areas
    # A column with no header of its own is listed by its letter, which holds only until it moves.
    lettered = [
        each.column for each in headings if not each.spellings or each.name.endswith(f" ({each.letter})")
    ]
    pinned = (
        [table.sheet.on_sheet(Area(table.top, min(lettered), table.top, max(lettered)))] if lettered else []
    )
    marker = {MODEL_SHEET_KEY: VERSION, "lettered": list(map(str, pinned)), "across": table.sheet.across}
    source, options = f"the table on {quote(grid.sheet)}", ModelChoices([each for each, _ in columns]).options
    return exchange.reply(
        lambda path: write_model_sheet(path, source, json.dumps(marker), columns, options), (*areas, *pinned)
    )


def read_model_sheet(exchange: Exchange) -> Request:
    (block,) = exchange.message["model_sheet"]
    areas = _source(block.cells[0], exchange.areas)
    choices = read_choices([block.cells[row :: block.height] for row in range(block.height)])
    request = Request(
        areas,
        y=choices.names("outcome")[0],
        x=tuple(choices.names("driver", "control", "unit")),
        weights=next(iter(choices.names("weight")), None),
        options=parse_options(f"{choices.options}; {_ribbon_options(exchange)}"),
    )
    return exchange.confirmed(request)


def _ribbon_options(exchange: Exchange) -> Options:
    chosen = exchange.request()[0].options
    return Options(**{name: getattr(chosen, name) for name in _FROM_RIBBON})


def _source(marker: str, tracked: tuple[Area, ...]) -> tuple[Area, ...]:
    """Where the table is now."""
    try:
        fields = json.loads(marker)
        is_newer = fields[MODEL_SHEET_KEY] > VERSION
        pinned = [] if is_newer else list(map(Area.parse, fields["lettered"]))
        across = not is_newer and fields["across"]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise InputError(DAMAGED) from None
    if is_newer:
        raise InputError(
            "A newer Slopewise made this model sheet. Update Slopewise, or click Set up on the data."
        )
    for then, now in zip(pinned, reversed(tracked), strict=False):
        if (then.rows != now.rows) if across else (then.columns != now.columns):
            raise InputError(
                "This sheet lists some columns by their letters, and they have moved. "
                "Give each column a header of its own, and click Set up on the data."
            )
    return tracked[: len(tracked) - len(pinned)]
