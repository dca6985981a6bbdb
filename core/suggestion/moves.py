"""The forms one step from a fit's own that are worth fitting. Score tests screen out the rest."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from slopewise.core.arrays import Floats, Indices
from slopewise.core.caching import weakly_cached
from slopewise.core.cells import Column
from slopewise.core.data.dataset import Dataset, reassemble
from slopewise.core.data.lags import names_a_unit, names_periods
from slopewise.core.data.structure import is_sorted_by_outcome, row_times
from slopewise.core.errors import InputError
from slopewise.core.model import Fit
from slopewise.core.model.residuals import Residuals, rescaled
from slopewise.core.model.separation import left_out_levels
from slopewise.core.model.terms import Level
from slopewise.core.suggestion.form import OUTCOME, Form, FormChoice, form_of, options_for

_MOST_DEGREE, _MOST_LAG, _MOST_ROWS_LOST = 3, 3, 0.25
_MOST_PAIRED, _MOST_TRIED = 15, 6
# An addition's score is its terms' chi-square less their number.
_LEAST_SCORE, _PER_LOG_TRIED = 2.0, 2.0
# What a cubic, or a lag in rows with no dates, must score on top: neither is likely beforehand.
_UNLIKELY = 10.0
# Codes with more values than this must be named as such: they may as well be a count or an age.
_FEW_CODES, _MOST_CODES, _FEWEST_ROWS_PER_CODE = 12, 60, 3
# Across a narrower span, a logarithm is all but a straight line.
_LEAST_SPAN_TO_LOG = 1.5
# A correlation that only rounding keeps from 1.
_SAME_COLUMN = 0.9999
_WEAK_P, _NEEDLESS_P = 0.3, 0.01
# With no dates, a column that follows its own neighbours may just show how the table was sorted.
_MOST_SELF_CORRELATION = 0.3


class _Addition(NamedTuple):
    form: Form
    columns: list[Floats]
    """What the move would bring into the model, or near enough."""
    doubt: float = 0.0
    """Comes off its score."""


def next_forms(fit: Fit) -> list[Form]:
    moves = _Moves(fit)
    forms = dict.fromkeys([*moves.simpler(), *moves.other_scales(), *moves.promising()])
    return [form for form in forms if form != moves.form]


@weakly_cached
def restated_columns(fit: Fit) -> set[int]:
    """Places in x of those that say nothing new: a redundant one, or either of a column and its logarithm."""
    return _Moves(fit).restated


def _can_log(column: Column) -> bool:
    """Judged on every row, since those that are still to be predicted need a logarithm too."""
    if column.is_category or column.unit.kind == "date":
        return False
    low, high = np.nanmin(column.values), np.nanmax(column.values)
    return bool(low > 0 and high > _LEAST_SPAN_TO_LOG * low)


class _Moves:
    def __init__(self, fit: Fit) -> None:
        self.fit, self.form, self.x = fit, form_of(fit), fit.data.inputs.roles.x
        self.sources = sources = fit.data.inputs.roles.sources
        tied = {at for made in fit.handmade.values() for at in (v.predictor for v in made.term.variables)}
        # A column that was made by hand, and its parts, would no longer match if one of them changed.
        self.free = {
            place: at
            for at, (place, lag) in enumerate(sources)
            if not lag and at not in {*tied, *fit.handmade}
        }
        """From a place in x to the place among the predictors."""
        self.numbers = [place for place in self.free if not self.x[place].is_category]

    def _values(self, place: int) -> Floats:
        return self.fit.data.predictors[self.free[place]].values

    def _degree(self, place: int) -> int:
        return self.fit.spec.degrees.get(self.free[place], 1)

    def _terms(self, *places: int) -> list[int]:
        """Those that involve all of these columns."""
        return [term for term, own in enumerate(self._owners) if own.issuperset(places)]

    @cached_property
    def _owners(self) -> list[set[int]]:
        return [{self.sources[at][0] for at in parts} for parts in self.fit.term_predictors]

    def _without(self, places: set[int], *options: str) -> Form:
        return frozenset(c for c in self.form if not (c.columns & places and c.option in options))

    def _straight(self, place: int) -> Form:
        return self._without({place}, "log", "curve")

    @cached_property
    def _distinct(self) -> dict[int, int]:
        return {place: len(np.unique(self._values(place))) for place in self.numbers}

    @cached_property
    def _positive(self) -> list[int]:
        return [
            place
            for place in self.numbers
            if self._distinct[place] > 2 and _can_log(self.x[place]) and not names_periods(self.x[place].name)
        ]

    @cached_property
    def _loggable(self) -> list[int]:
        return [place for place in self._positive if place not in self._log_pairs]

    @cached_property
    def _log_pairs(self) -> set[int]:
        """Each column that has its logarithm beside it, and that logarithm."""
        if not self._positive:
            return set()
        logs = [np.log(self._values(place)) for place in self._positive]
        links = np.abs(np.corrcoef(logs, list(map(rescaled, self.fit.x)))[: len(logs), len(logs) :])
        pairs = [(self._positive[row], self.sources[at][0]) for row, at in np.argwhere(links > _SAME_COLUMN)]
        return {place for pair in pairs if pair[0] != pair[1] for place in pair}

    @cached_property
    def _redundant(self) -> set[int]:
        redundant = self.fit.redundant
        return {at for at in self.free if redundant[self._terms(at)].all()}

    @property
    def restated(self) -> set[int]:
        return self._redundant | (self._log_pairs & self.free.keys())

    @cached_property
    def _p_values(self) -> dict[int, float]:
        """Of each whole column. One that is redundant has 1."""
        return {at: float(np.nan_to_num(self.fit.joint_p(self._terms(at)), nan=1.0)) for at in self.free}

    def simpler(self) -> Iterator[Form]:
        for choice in sorted(self.form):
            if choice.option == "curve":
                lower = {choice._replace(detail=degree) for degree in range(2, min(choice.detail, 4))}
                yield from (self.form - {choice} | {each} for each in sorted(lower))
                yield self.form - {choice}
                if choice.column in self._loggable:
                    yield self._straight(choice.column) | {FormChoice("log", choice.column)}
            elif (
                choice.option == "interact"
                and not self.fit.joint_p(self._terms(*choice.columns)) < _NEEDLESS_P
            ):
                yield self.form - {choice}
        # The controls of a focus are there to be allowed for, whether or not they predict.
        # And without its column, a level that was left out would be back in the next summary.
        if not (self.fit.options.focus or left_out_levels(self.fit.data)):
            yield from self._without_weak_columns()

    def _without_weak_columns(self) -> Iterator[Form]:
        lagged = {choice.column for choice in self.form if choice.option == "lag"}
        weak = [place for place, p in self._p_values.items() if p > _WEAK_P and place not in lagged]
        weak.sort(key=self._p_values.__getitem__, reverse=True)
        if len(weak) == len(self.fit.data.inputs.roles.names):
            weak.pop()
        # Redundant columns go in one step, since the fit is the same without any number of them.
        pairs = ({at} for at in sorted(self.restated - self._redundant - lagged))
        for places in filter(None, [set(weak), set(weak[:1]), self._redundant - lagged, *pairs]):
            drops = {FormChoice("drop", place) for place in places}
            yield self._without(places, "log", "curve", "category", "interact") | drops

    def other_scales(self) -> Iterator[Form]:
        """A change of the outcome's scale changes every residual, so no score can screen it."""
        outcome, straight = FormChoice("log", OUTCOME), self._without(set(self.numbers), "log", "curve")
        if outcome in self.form:
            yield from (self.form - {outcome}, straight - {outcome})
        elif _can_log(self.fit.data.inputs.outcome):
            yield from (self.form | {outcome}, straight | {outcome})
            yield straight | {outcome, *(FormChoice("log", place) for place in self._loggable)}

    def promising(self) -> list[Form]:
        additions = [*self._bends(), *self._categories(), *self._interactions(), *self._lags()]
        if not additions:
            return []
        columns = [column for addition in additions for column in addition.columns]
        sizes = np.array([len(addition.columns) for addition in additions])
        shares = Residuals.of(self.fit).shares(columns)
        scores = np.add.reduceat(shares * self.fit.df_residual - 1, np.cumsum(sizes) - sizes)
        # The more that are tried, the higher the best would score by chance.
        scores -= [addition.doubt + _PER_LOG_TRIED * np.log(len(additions)) for addition in additions]
        best = np.argsort(-scores, kind="stable")[:_MOST_TRIED]
        return [additions[at].form for at in best if scores[at] > _LEAST_SCORE]

    def _main_columns(self, place: int) -> list[Floats]:
        variables = [v for v in self.fit.spec.main_effects.values() if v.predictor == self.free[place]]
        columns = [v.column(self.fit.x) for v in variables if not isinstance(v, Level) or v.code]
        return [column - column.mean() for column in map(rescaled, columns)]

    def _bends(self) -> Iterator[_Addition]:
        for place in (place for place in self.numbers if not names_a_unit(self.x[place].name)):
            log, values, degree = FormChoice("log", place), self._values(place), self._degree(place)
            if log in self.form:
                yield _Addition(self.form - {log}, [rescaled(values)])
            elif place in self._loggable:
                yield _Addition(self._straight(place) | {log}, [np.log(values)])
            # A cubic in time soon runs wild, and the future is what it would be used for.
            is_time = self.x[place].unit.kind == "date" or names_periods(self.x[place].name)
            (centred,) = self._main_columns(place)
            for higher in range(degree + 1, min(_MOST_DEGREE - is_time, self._distinct[place] - 2) + 1):
                curve = self._without({place}, "curve") | {FormChoice("curve", place, higher)}
                yield _Addition(
                    curve, [centred * centred * (centred if higher == 3 else 1)], _UNLIKELY * (higher == 3)
                )

    def _categories(self) -> Iterator[_Addition]:
        for place in self.numbers:
            column, values = self.x[place], self._values(place)
            is_named = names_a_unit(column.name) or names_periods(column.name)
            if 2 < self._distinct[place] <= (_MOST_CODES if is_named else _FEW_CODES):
                # Every row counts here too: one with a code that the fit never met could not be predicted.
                codes, counts = np.unique(column.values[~np.isnan(column.values)], return_counts=True)
                is_code = column.unit.kind == "number" and not (codes % 1).any()
                if is_code and counts.min() >= _FEWEST_ROWS_PER_CODE and len(codes) == self._distinct[place]:
                    levels = [(values == code).astype(np.float64) for code in codes]
                    yield _Addition(self._straight(place) | {FormChoice("category", place)}, levels)

    def _interactions(self) -> Iterator[_Addition]:
        strongest = sorted(sorted(self.free, key=self._p_values.__getitem__)[:_MOST_PAIRED])
        parts = {place: self._main_columns(place) for place in strongest}
        for left, right in combinations(strongest, 2):
            choice = FormChoice("interact", left, right)
            if choice not in self.form and 0 < len(parts[left]) * len(parts[right]) <= _FEW_CODES:
                yield _Addition(self.form | {choice}, [a * b for a in parts[left] for b in parts[right]])

    def _lags(self) -> Iterator[_Addition]:
        data, times = self.fit.data, row_times(self.fit.data)
        if not times and is_sorted_by_outcome(data):
            return
        places = [
            place
            for place in self.numbers
            if self.x[place].unit.kind != "date"
            and not (names_periods(self.x[place].name) or names_a_unit(self.x[place].name))
            and (times or _follows_no_neighbour(self.x[place].values))
        ][:_MOST_PAIRED]
        for lag, rows in _earlier_rows(self.fit, places[0]).items() if places else ():
            for place in places:
                if FormChoice("lag", place, lag) not in self.form:
                    earlier = np.where(rows < 0, np.nan, self.x[place].values[rows])
                    lags = {FormChoice("lag", place, each) for each in range(1, lag + 1)}
                    centred = np.nan_to_num(earlier - self._values(place).mean())
                    yield _Addition(self.form | lags, [centred], 0 if times else _UNLIKELY)


_earlier: WeakKeyDictionary[Dataset, dict[int, Indices]] = WeakKeyDictionary()


def _earlier_rows(fit: Fit, place: int) -> dict[int, Indices]:
    """For each lag that most rows have, the input row so far back, or -1. Any lag's timeline serves."""
    data = fit.data
    if data not in _earlier:
        _earlier[data] = {}
        with suppress(InputError):
            options = options_for(form_of(fit) | {FormChoice("lag", place, 1)}, fit)
            roles, lags = reassemble(data, options).inputs.roles, range(1, _MOST_LAG + 1)
            assert roles.timeline and roles.counted is not None
            columns = roles.timed_values() | {place: np.arange(len(roles.counted), dtype=np.float64)}
            found = roles.timeline.lagged(columns, roles.counted, [(place, lag) for lag in lags])
            for lag, rows in zip(lags, (each[data.positions] for each in found), strict=True):
                if np.isnan(rows).mean() < _MOST_ROWS_LOST:
                    _earlier[data][lag] = np.nan_to_num(rows, nan=-1).astype(np.intp)
    return _earlier[data]


def _follows_no_neighbour(values: Floats) -> bool:
    centred = rescaled(values[~np.isnan(values)])
    centred -= centred.mean()
    # Hours since a start, for one unit after another, rise at most steps though they hardly correlate.
    if abs(np.sign(np.diff(centred)).mean()) > 0.5:
        return False
    return bool(abs(centred[1:] @ centred[:-1]) < _MOST_SELF_CORRELATION * (centred @ centred))
