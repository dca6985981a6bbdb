"""Choosing which columns are the outcome, the predictors, the weights and the labels."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np

from slopewise.addin.tables.columns import Heading, Headings
from slopewise.addin.tables.identity import identifying_columns
from slopewise.addin.tables.marks import DATE, is_value
from slopewise.addin.tables.request import Candidate, OutcomeNeededError, Request
from slopewise.addin.tables.table import SAMPLE_ROWS, Table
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
    options, notes = request.options, list[str]()
    # Of the options that name columns, only log can name the outcome.
    in_x = _named_in(replace(options, log=()), headings, named)
    in_model = _named_in(replace(options, log=(), drop=(), cluster=(), within=(), by=()), headings, named)
    has_predictors = bool(predictors or in_model)
    if outcome is None or not predictors:
        free = [each for each in headings.all if each not in (*named, *in_x)]
        numbers = _numbers(table, free, needed=(outcome is None) + (not has_predictors), notes=notes)
        categories = [each for each in free if is_category(table, each.column)]
        outcome = outcome or _outcome(table, headings, numbers, categories, request, has_predictors, notes)
        if not predictors:
            free, numbers, categories = (
                [each for each in some if each != outcome] for some in (free, numbers, categories)
            )
            chosen = _useful(table, numbers, outcome, notes)
            # Ctrl-selecting a column of categories is the ribbon's way to make it a predictor.
            if len(request.areas) > 1 or (len(categories) == 1 and not chosen and not has_predictors):
                chosen += categories
            elif categories and request.y:
                notes.append(_not_used(categories, "being text and not asked for"))
            if not chosen and not has_predictors:
                raise _no_predictor(table, outcome, free)
            predictors = [each for each in headings.all if each in (*chosen, *in_x)]
    predictors += [each for each in _named_in(options, headings, named) if each not in (outcome, *predictors)]
    left = tuple(predictors[at] for at in dropped([each.name for each in predictors], options))
    fitted = {outcome, weights, *predictors}
    unused = [each for each in headings.all if each not in fitted]
    clocks = [
        each for each in unused if options.lag and (names_periods(each.name) or _holds_dates(table, each))
    ]
    labels = identifying_columns(table, [each for each in headings.all if each not in fitted or each in left])
    return Roles(outcome, tuple(predictors), weights, labels, tuple(notes), left, tuple(clocks))


def _named_in(options: Options, headings: Headings, chosen: list[Heading]) -> list[Heading]:
    """A column that an option names need not also be chosen."""
    found = {
        headings.named(name) for name in options.columns if headings.headed(name) or not is_made_up(name)
    }
    return sorted(found.difference(chosen), key=headings.all.index)


def _words(table: Table, column: int) -> list[str]:
    return [word for cell in table.sample(column) if (word := fold(cell_text(cell)))]


def is_category(table: Table, column: int) -> bool:
    """Whether a column is text that repeats, as opposed to names or notes."""
    if column in table.numeric:
        return False
    words = _words(table, column)
    return 2 * len(words) >= min(table.height, SAMPLE_ROWS) and 1 < len(set(words)) <= len(words) / 2


def has_two_values(table: Table, column: int) -> bool:
    words: set[str] = set()
    for cell in set(table.sample(column)):
        words |= {fold(cell_text(cell))} - {"", *MISSING_MARKERS}
        if len(words) > 2:
            break
    return len(words) == 2


def _count(table: Table, heading: Heading) -> int:
    return int(np.count_nonzero(is_value(table.marks(heading.column))))


def _holds_dates(table: Table, heading: Heading) -> bool:
    if is_date_format(table.sheet.grid.formats.get(heading.column, "")):
        return True
    return 2 * int(np.count_nonzero(table.marks(heading.column) == DATE)) > table.height


def _not_used(headings: Iterable[Heading], why: str) -> str:
    return f"Not used, {why}: {listed([each.name for each in headings])}."


def _without(
    columns: list[Heading], is_unwanted: Callable[[Heading], bool], why: str, needed: int, notes: list[str]
) -> list[Heading]:
    """Pass over some columns and say why, unless that leaves fewer than are needed."""
    unwanted = dict.fromkeys(filter(is_unwanted, columns))
    if not unwanted or len(columns) - len(unwanted) < needed:
        return columns
    notes.append(_not_used(unwanted, why))
    return [each for each in columns if each not in unwanted]


def _numbers(table: Table, free: list[Heading], needed: int, notes: list[str]) -> list[Heading]:
    """The numeric columns that may be chosen without being named."""

    def is_clutter(each: Heading) -> bool:
        is_unnamed = bool(table.header) and not each.spellings
        return is_unnamed and (2 * _count(table, each) < table.height or _counts_rows(table, each))

    numbers, hidden = [each for each in free if each.column in table.numeric], table.sheet.grid.hidden_columns
    numbers = _without(numbers, lambda each: each.column in hidden, "being hidden", 0, notes)
    return _without(numbers, is_clutter, "being row numbers or a few cells with no header", needed, notes)


def _counts_rows(table: Table, heading: Heading) -> bool:
    """pandas and R write row numbers under an empty header."""
    words = _words(table, heading.column)
    if heading.column != min(table.columns) or not all(map(str.isdecimal, words)):
        return False
    return words[:1] in (["0"], ["1"]) and bool((np.diff(list(map(int, words))) > 0).all())


def _outcome(
    table: Table,
    headings: Headings,
    numbers: list[Heading],
    categories: list[Heading],
    request: Request,
    has_predictors: bool,
    notes: list[str],
) -> Heading:
    """A column of two texts is more often a predictor, so numbers come first unless the model is logistic."""
    two_valued = [each for each in (*numbers, *categories) if has_two_values(table, each.column)]
    rivals = [
        each.name
        for each in two_valued
        if each in categories and any(map(says_yes, _words(table, each.column)))
    ]
    if (request.options.model == "logistic" or not numbers) and two_valued:
        if len(two_valued) == 1:
            return two_valued[0]
        numbers = []
    elif not numbers:
        raise NotEnoughDataError(
            f"The table at {table.address} has no column of numbers left to be the outcome. "
            "Check that the range covers the data."
        )
    elif len(numbers) <= (1 if has_predictors else 2) and not (rivals and request.can_ask):
        # Nobody predicts the date from the sales, whichever side it is on.
        outcome = max(numbers, key=lambda each: (not _holds_dates(table, each), each.column))
        if rivals:
            mend = f"To predict {quoted(rivals, 'or')}, name it with --y."
            notes.append(f"{outcome.name} is taken as the outcome. {mend}")
        return outcome
    candidates = sorted({*numbers, *two_valued}, key=lambda each: each.column)
    names = quoted([each.name for each in candidates])
    raise OutcomeNeededError(
        f"The table at {table.address} has {len(candidates)} columns to choose from: {names}. "
        f"Say which is the outcome, such as --y {quote(candidates[-1].name)}.",
        [Candidate(each.name, each.letter, headings.key(each)) for each in candidates],
    )


def _useful(table: Table, numbers: list[Heading], outcome: Heading, notes: list[str]) -> list[Heading]:
    """A mostly empty predictor would take most rows out, and the outcome's logarithm would explain it all."""
    half = _count(table, outcome) / 2
    numbers = _without(numbers, lambda each: _count(table, each) < half, "being mostly empty", 1, notes)
    # Said now, since what follows is slow for thousands of columns.
    check_size(0, len(numbers))
    rows = range(table.first, table.last + 1, table.height // _ROWS_COMPARED + 1)
    y = np.array([table.sheet.number(row, outcome.column) for row in rows])

    def is_twin(each: Heading) -> bool:
        x = np.array([table.sheet.number(row, each.column) for row in rows])
        return _is_log_of(x, y) or _is_log_of(y, x)

    return _without(numbers, is_twin, f"being {outcome.name} on another scale", 1, notes)


def _is_log_of(logs: Floats, values: Floats) -> bool:
    known = ~np.isnan(logs) & (values > 0)
    logs, values = logs[known], values[known]
    return len(set(logs.tolist())) >= _LEAST_DISTINCT and any(
        np.allclose(logs, log(values), rtol=0, atol=_LOG_ROUNDING) for log in (np.log, np.log10)
    )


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
