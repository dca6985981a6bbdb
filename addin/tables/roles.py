"""Choosing which columns are the outcome, the predictors, the weights and the labels."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from slopewise.addin.tables.columns import Heading, Headings
from slopewise.addin.tables.identity import identifying_columns
from slopewise.addin.tables.marks import DATE, is_value
from slopewise.addin.tables.request import Candidate, OutcomeNeededError, Request
from slopewise.addin.tables.table import Table
from slopewise.addin.tables.units import is_date_format
from slopewise.core.arrays import Floats
from slopewise.core.cells import cell_text, fold, quote
from slopewise.core.cells.kinds import MISSING_MARKERS
from slopewise.core.data.lags import names_periods
from slopewise.core.data.names import is_made_up, listed, quoted
from slopewise.core.data.outcome import says_yes
from slopewise.core.data.roles import dropped
from slopewise.core.errors import NotEnoughDataError, OptionError
from slopewise.core.limits import check_size
from slopewise.core.options import Options

_SAMPLE_ROWS = 1_000
_ROWS_COMPARED, _LEAST_DISTINCT = 20, 5
# A logarithm is often stored to three decimals.
_LOG_ROUNDING = 1e-3


@dataclass(frozen=True)
class Roles:
    outcome: Heading
    predictors: tuple[Heading, ...]
    weights: Heading | None
    labels: tuple[Heading, ...]
    notes: tuple[str, ...]
    dropped: tuple[Heading, ...] = ()
    """Those of `predictors` that the options leave out."""
    clocks: tuple[Heading, ...] = ()
    """Unused columns that may give lags their periods."""

    @property
    def fitted(self) -> tuple[Heading, ...]:
        return (*self.predictors, self.outcome, *([self.weights] if self.weights else []))


def choose_roles(table: Table, headings: Headings, request: Request) -> Roles:
    outcome = None if request.y is None else headings.named(request.y)
    weights = None if request.weights is None else headings.named(request.weights)
    predictors = list(dict.fromkeys(map(headings.named, request.x)))
    named = [each for each in (outcome, weights, *predictors) if each]
    if twice := [each.name for each in named if named.count(each) > 1]:
        raise OptionError(
            f"{quote(twice[0])} is given two roles. Use each column only once: as x, y or weights."
        )
    notes: list[str] = []
    options = request.options
    in_options = [each for each in _named_in(options, headings) if each not in named]
    # Of the options that name columns, only log can name the outcome.
    in_x = [each for each in _named_in(replace(options, log=()), headings) if each not in named]
    in_model = _named_in(replace(options, log=(), drop=(), cluster=(), within=(), by=()), headings)
    has_predictors = bool(predictors or set(in_x) & set(in_model))
    if outcome is None or not predictors:
        free = [each for each in headings.all if each not in (*named, *in_x)]
        numbers = _numbers(table, free, needed=(outcome is None) + (not has_predictors), notes=notes)
        categories = [each for each in free if is_category(table, each.column)]
        # Ctrl-selecting a column of categories is the ribbon's way to make it a predictor.
        picked = categories if len(request.areas) > 1 else []
        if outcome is None:
            usable = {*numbers, *categories}
            yes_or_no = [each for each in free if each in usable and has_two_values(table, each.column)]
            rivals = [each for each in yes_or_no if each in categories and _looks_like_outcome(table, each)]
            outcome = _outcome(
                table,
                headings,
                numbers,
                yes_or_no,
                options,
                has_predictors=has_predictors,
                must_ask=request.can_ask and bool(rivals),
            )
            if rivals and outcome not in yes_or_no:
                notes.append(
                    f"{outcome.name} is taken as the outcome. "
                    f"To predict {quoted([each.name for each in rivals], 'or')}, name it with --y."
                )
            numbers, categories, picked = (
                [each for each in some if each != outcome] for some in (numbers, categories, picked)
            )
        if not predictors:
            chosen = _not_the_outcome(table, _well_filled(table, numbers, outcome, notes), outcome, notes)
            chosen += picked
            if not chosen and not has_predictors and len(categories) == 1:
                chosen = categories
            if not chosen and not has_predictors:
                raise _no_predictor(table, outcome, [each for each in free if each != outcome])
            predictors = [each for each in headings.all if each in (*chosen, *in_x)]
            if request.y and (passed := [each.name for each in categories if each not in chosen]):
                notes.append(f"Not used, being text and not asked for: {listed(passed)}.")
    predictors += [each for each in in_options if each not in (outcome, *predictors)]
    left = tuple(predictors[at] for at in dropped([each.name for each in predictors], options))
    unused = [each for each in headings.all if each not in (outcome, weights, *predictors)]
    clocks = [
        each for each in unused if options.lag and (names_periods(each.name) or _holds_dates(table, each))
    ]
    labels = identifying_columns(table, [each for each in headings.all if each in (*unused, *left)])
    return Roles(outcome, tuple(predictors), weights, labels, tuple(notes), left, tuple(clocks))


def _named_in(options: Options, headings: Headings) -> list[Heading]:
    """A column that an option names need not also be chosen."""
    found = {
        headings.named(name) for name in options.columns if headings.headed(name) or not is_made_up(name)
    }
    return [each for each in headings.all if each in found]


def is_category(table: Table, column: int) -> bool:
    """Whether a column is text that repeats, as opposed to names or notes."""
    if column in table.numeric:
        return False
    cells = table.sheet.cells(column, table.first, min(table.last, table.first + _SAMPLE_ROWS))
    words = [word for cell in cells if (word := fold(cell_text(cell)))]
    return 2 * len(words) >= min(table.height, _SAMPLE_ROWS) and 1 < len(set(words)) <= len(words) / 2


def _count(table: Table, heading: Heading) -> int:
    return int(np.count_nonzero(is_value(table.marks(heading.column))))


def _numbers(table: Table, free: list[Heading], needed: int, notes: list[str]) -> list[Heading]:
    """The numeric columns that may be chosen without being named."""
    numbers = [each for each in free if each.column in table.numeric]
    grid = table.sheet.grid
    if hidden := [each for each in numbers if each.column in grid.hidden_columns]:
        notes.append(f"Hidden columns were not used: {listed([each.name for each in hidden])}.")
        numbers = [each for each in numbers if each not in hidden]
    unnamed = [each for each in numbers if table.header and not each.spellings]
    clutter = [
        each for each in unnamed if 2 * _count(table, each) < table.height or _counts_rows(table, each)
    ]
    if clutter and len(numbers) - len(clutter) >= needed:
        notes.append(
            f"Not used, having no header and only row numbers or a few cells: "
            f"{listed([each.name for each in clutter])}."
        )
        numbers = [each for each in numbers if each not in clutter]
    return numbers


def _counts_rows(table: Table, heading: Heading) -> bool:
    """pandas and R write row numbers under an empty header."""
    cells = table.sheet.cells(heading.column, table.first, min(table.last, table.first + _SAMPLE_ROWS))
    texts = [text for text in map(cell_text, cells) if text]
    if heading.column != min(table.columns) or not all(map(str.isdecimal, texts)):
        return False
    return all(int(earlier) < int(later) for earlier, later in pairwise(texts)) and texts[:1] in (
        ["0"],
        ["1"],
    )


def _holds_dates(table: Table, heading: Heading) -> bool:
    if is_date_format(table.sheet.grid.formats.get(heading.column, "")):
        return True
    return 2 * int(np.count_nonzero(table.marks(heading.column) == DATE)) > table.height


def has_two_values(table: Table, column: int) -> bool:
    cells = set(table.sheet.cells(column, table.first, min(table.last, table.first + _SAMPLE_ROWS)))
    words: set[str] = set()
    for cell in cells:
        words |= {fold(cell_text(cell))} - {"", *MISSING_MARKERS}
        if len(words) > 2:
            break
    return len(words) == 2


def _looks_like_outcome(table: Table, heading: Heading) -> bool:
    """Of a column of two texts: whether it says yes or no."""
    cells = table.sheet.cells(heading.column, table.first, min(table.last, table.first + _SAMPLE_ROWS))
    return any(says_yes(cell_text(cell)) for cell in cells)


def _outcome(
    table: Table,
    headings: Headings,
    numbers: list[Heading],
    yes_or_no: list[Heading],
    options: Options,
    *,
    has_predictors: bool,
    must_ask: bool,
) -> Heading:
    """A column of two texts is more often a predictor, so numbers come first unless the model is logistic."""
    if (options.model == "logistic" or not numbers) and yes_or_no:
        if len(yes_or_no) == 1:
            return yes_or_no[0]
        candidates = yes_or_no
    elif not numbers:
        raise NotEnoughDataError(
            f"The table at {table.address} has no column of numbers left to be the outcome. "
            "Check that the range covers the data."
        )
    elif len(numbers) <= (1 if has_predictors else 2) and not must_ask:
        # Nobody predicts the date from the sales, whichever side it is on.
        return max(numbers, key=lambda each: (not _holds_dates(table, each), each.column))
    else:
        candidates = sorted({*numbers, *yes_or_no}, key=lambda each: each.column)
    names = quoted([each.name for each in candidates])
    raise OutcomeNeededError(
        f"The table at {table.address} has {len(candidates)} columns to choose from: {names}. "
        f"Say which is the outcome, such as --y {quote(candidates[-1].name)}.",
        [Candidate(each.name, each.letter, headings.key(each)) for each in candidates],
    )


def _not_the_outcome(
    table: Table, numbers: list[Heading], outcome: Heading, notes: list[str]
) -> list[Heading]:
    """A helper column that holds the outcome's logarithm, or the reverse, would explain it all."""
    if len(numbers) < 2:
        return numbers
    rows = range(table.first, table.last + 1, table.height // _ROWS_COMPARED + 1)
    y, *x = (np.array([table.sheet.number(row, each.column) for row in rows]) for each in (outcome, *numbers))
    twins = [each for each, v in zip(numbers, x, strict=True) if _is_log_of(v, y) or _is_log_of(y, v)]
    if len(twins) == len(numbers):
        return numbers
    if twins:
        notes.append(
            f"Not used, being {outcome.name} on another scale: {listed([each.name for each in twins])}."
        )
    return [each for each in numbers if each not in twins]


def _is_log_of(logs: Floats, values: Floats) -> bool:
    known = ~np.isnan(logs) & (values > 0)
    logs, values = logs[known], values[known]
    return len(set(logs.tolist())) >= _LEAST_DISTINCT and any(
        np.allclose(logs, log(values), rtol=0, atol=_LOG_ROUNDING) for log in (np.log, np.log10)
    )


def _well_filled(table: Table, numbers: list[Heading], outcome: Heading, notes: list[str]) -> list[Heading]:
    """A predictor that is mostly empty would take most of the rows out with it."""
    needed = _count(table, outcome) / 2
    filled = [each for each in numbers if _count(table, each) >= needed] or numbers
    # Said now, since what follows is slow for thousands of columns.
    check_size(0, len(filled))
    if sparse := [each.name for each in numbers if each not in filled]:
        notes.append(f"Not used, being mostly empty: {listed(sparse)}.")
    return filled


def _no_predictor(table: Table, outcome: Heading, others: list[Heading]) -> NotEnoughDataError:
    mend = "Check that the range covers both x and y."
    empty = [each for each in others if not table.marks(each.column).any()]
    if empty:
        mend = f"There is nothing under {quoted([each.name for each in empty])}. {mend}"
    elif names := [each.name for each in others]:
        mend += (
            f" To use {quoted(names, 'or')}, unhide it if it is hidden. If it holds categories, "
            "select it and the outcome with Ctrl, or name it with --x."
        )
    elif table.sheet.grid.ragged:
        mend = "Separate the columns with commas, semicolons or tabs."
    return NotEnoughDataError(
        f"The table at {table.address} has only one column of numbers to use, {quote(outcome.name)}. {mend}"
    )
