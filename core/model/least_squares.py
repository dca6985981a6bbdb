"""A solved specification: its coefficients, residuals and leverage, before any inference."""

import math
import time
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NoReturn

import numpy as np

from slopewise.core.arrays import Flags, Floats, frozen, row_blocks, row_norms, unit_rows
from slopewise.core.data.dataset import Dataset
from slopewise.core.errors import DomainError, InputError, NotEnoughDataError
from slopewise.core.limits import FITS_IN_CHECKS, MAX_TERMS, check_time
from slopewise.core.model.design import UnitLevels, absorb, pose_problem
from slopewise.core.model.specification import Specification
from slopewise.core.model.terms import Power, Product
from slopewise.core.solver import Problem, Solution, solve

# A row with leverage this close to 1 is fitted by a term of its own.
FULL_LEVERAGE = 1 - 1e-10
_TIMED_CELLS = 10_000


def ratio(top: float, bottom: float) -> float:
    return top / bottom if bottom else math.nan


def _finite(values: Floats) -> Floats:
    if not np.isfinite(values).all():
        raise DomainError("A slope or a miss is too large for Excel to hold. Give x or y in other units.")
    return values


class LeastSquares:
    """Arrays over terms follow `spec.terms`. All is on the link's scale, and computed when asked for."""

    data: Dataset
    spec: Specification
    problem: Problem
    solution: Solution
    units: UnitLevels | None
    coefficients: Floats
    n: int
    rank: int
    """How many coefficients were estimated, not counting the units' own levels."""
    df_residual: int
    residual_se: float
    is_exact: bool
    """Whether every row lies on the line, though there are rows to spare."""
    _seconds: float
    _solve = staticmethod(solve)

    def __init__(self, data: Dataset, spec: Specification) -> None:
        n, needed = data.n, len(spec.terms)
        if n < needed:
            raise NotEnoughDataError(
                f"The model needs at least {needed} usable rows, and the data has {n}. Add rows"
                + (", or use fewer predictors." if len(spec.slope_terms) > 1 else ".")
            )
        start = time.thread_time() if n * needed > _TIMED_CELLS else None
        problem, units = pose_problem(data, spec), None
        if data.within:
            problem, units = absorb(problem, data)
        solution = self._solve(problem)
        rank = solution.whitener.shape[1]
        spare = n - rank - (units.absorption.rank if units else 0)
        vars(self).update(
            data=data,
            spec=spec,
            problem=problem,
            solution=solution,
            units=units,
            coefficients=frozen(solution.coefficients),
            n=n,
            rank=rank,
            df_residual=spare,
            residual_se=ratio(solution.residual_norm, math.sqrt(spare)),
            is_exact=solution.residual_norm == 0 and spare > 0,
            _seconds=0.0 if start is None else time.thread_time() - start,
        )
        if rank < needed:
            self._refuse_if_unusable()
            if self._centring_is_lost():
                LeastSquares.__init__(self, data, spec.uncentred())

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("A Fit cannot be changed. Fit again with other data or options.")

    def _refuse_slow_checks(self, share: float = 1.0) -> None:
        """Before this share of the fit's work is done again."""
        check_time(FITS_IN_CHECKS * share * self._seconds, 0.0, "Use fewer rows or fewer predictors.")

    def _refuse_if_unusable(self) -> None:
        if self.df_model == 0:
            name = self.data.predictors[0].name
            if units := " and ".join(column.name for column in self.data.within):
                raise NotEnoughDataError(
                    f"Once each {units} has its own level, {name} does not vary, so there is no slope. "
                    "To compare units with one another, use cluster in place of within."
                )
            raise NotEnoughDataError(
                f"{name} does not vary, so there is no slope to find. Use rows with different values "
                f"of {name}."
            )
        lost = [term for term, repeats in zip(self.spec.terms, self.redundant, strict=True) if repeats]
        for term in self.spec.terms:
            if isinstance(term, Power) and term.left in lost and term not in lost:
                raise InputError(
                    f"{term.left.name} repeats other predictors, so its curve cannot be told "
                    "apart from them. Leave that predictor out, or lower the degree."
                )

    def _centring_is_lost(self) -> bool:
        """Whether a centred interaction passes part of its coefficient to a term that has none."""
        lost = {term.variables for term, gone in zip(self.spec.terms, self.redundant, strict=True) if gone}
        products = (term for term in self.spec.terms if type(term) is Product and term.variables not in lost)
        return any(not lost.isdisjoint(term.expanded()) for term in products)

    @property
    def df_model(self) -> int:
        return self.rank - self.spec.has_intercept

    @property
    def df_tests(self) -> float:
        """Of the textbook tests and ranges."""
        return self.df_residual

    @property
    def row_weights(self) -> Floats | None:
        """Those of the least-squares problem."""
        return self.data.weights

    @property
    def redundant(self) -> Flags:
        """Which coefficients belong to a term that repeats earlier ones."""
        return np.isnan(self.coefficients)

    @property
    def slopes(self) -> Floats:
        return self.coefficients[self.spec.slope_places]

    @property
    def classic_errors(self) -> Floats:
        """The textbook standard errors, whatever the options say."""
        return self.solution.unit_errors * self.residual_se

    @property
    def residual_norm(self) -> float:
        """The square root of `rss`, which does not overflow where that does."""
        return self.solution.residual_norm

    @property
    def rss(self) -> float:
        return self.residual_norm * self.residual_norm

    @property
    def tss(self) -> float:
        """The sum of squares about the mean; about zero with no intercept, and within any units."""
        return self.rss + self.solution.explained_norm * self.solution.explained_norm

    @cached_property
    def typical_miss(self) -> float:
        """The residual SE for a row of average weight."""
        weights = self.data.weights
        return self.residual_se / (1.0 if weights is None else math.sqrt(weights.mean()))

    @property
    def x(self) -> list[Floats]:
        return [column.values for column in self.data.predictors]

    def term_column(self, place: int) -> Floats:
        """For a curve or an interaction it is centred and scaled."""
        return self.spec.terms[place].column(self.x)

    def within_units(self, columns: Sequence[Floats]) -> Sequence[Floats]:
        """Each column less what the units' own levels account for."""
        if not self.units:
            return columns
        self._refuse_slow_checks(min(len(columns) / len(self.spec.terms), 1.0))
        return [left for left, _ in self.units.absorption.partial_out(columns)]

    def basis_of(self, columns: Sequence[Floats]) -> Floats:
        """Rows of the solver's centred design matrix, from the slopes' columns."""
        basis = np.empty((len(self.spec.terms), len(columns[0])))
        basis[0] = 1.0
        for row, column, shift in zip(basis[-len(columns) :], columns, self.solution.shift, strict=True):
            np.subtract(column, shift, row)
        return basis.T

    def _basis_blocks(self) -> Iterator[tuple[slice, Floats]]:
        # However few the terms, blocks as short as the widest model's stay in the cache.
        for rows in row_blocks(self.n, MAX_TERMS):
            yield rows, self.basis_of([column[rows] for column in self.problem.columns])

    def basis_times(self, factors: Floats) -> Floats:
        """The used rows' basis times a vector or a matrix."""
        product = np.empty((*factors.shape[1:], self.n))
        for rows, basis in self._basis_blocks():
            product[..., rows] = factors.T @ basis.T
        return product.T

    def basis_sums(self, shares: Floats) -> Floats:
        """The transpose of the used rows' basis, times a vector or a matrix."""
        sums = (basis.T @ shares[rows] for rows, basis in self._basis_blocks())
        return sum(sums, np.zeros(1))

    def weighted(self, rows: Floats) -> Floats:
        """Per-row values times the square root of each row's weight."""
        if self.row_weights is not None:
            rows = (rows.T * np.sqrt(self.row_weights)).T
        return rows

    @cached_property
    def orthonormal_design(self) -> Floats:
        design = self.basis_times(self.solution.whitener)
        if self.row_weights is not None:
            design *= np.sqrt(self.row_weights)[:, None]
        return frozen(_finite(design))

    @cached_property
    def coordinates(self) -> Floats:
        """A row for each term's weighted column, over the orthonormal design. Lengths and angles are kept."""
        design, roots = self.orthonormal_design, self.weighted(np.ones(self.n))
        parts = ((basis.T * roots[rows]) @ design[rows] for rows, basis in self._basis_blocks())
        return frozen(sum(parts, np.zeros(1)))

    @property
    def centred_coordinates(self) -> Floats:
        """The same about the columns' means, when there is an intercept."""
        level = unit_rows(self.coordinates[: self.spec.has_intercept])
        return self.coordinates - self.coordinates @ level.T @ level

    @cached_property
    def term_leverage(self) -> Floats:
        """The part of `leverage` that comes from the terms, and so bears on the slopes."""
        squares: Floats = np.einsum("ij,ij->i", self.orthonormal_design, self.orthonormal_design)
        return frozen(squares.clip(max=1.0))

    @property
    def unit_leverage(self) -> Floats | float:
        if not self.units:
            return 0.0
        variance = self.units.absorption.variance(self.units.absorption.codes)
        return variance if self.data.weights is None else variance * self.data.weights

    @cached_property
    def leverage(self) -> Floats:
        return frozen((self.term_leverage + self.unit_leverage).clip(max=1.0))

    @cached_property
    def model_residuals(self) -> Floats:
        if self.solution.residual_norm == 0:
            return frozen(np.zeros(self.n))
        with np.errstate(all="ignore"):
            residuals = (self.problem.y - self.solution.y_shift) - self.basis_times(self.solution.centred)
            return frozen(_finite(residuals))

    @property
    def model_outcome(self) -> Floats:
        return self.spec.link.apply(self.data.outcome.values) if self.units else self.problem.y

    @property
    def model_fitted(self) -> Floats:
        return self.model_outcome - self.model_residuals

    @property
    def weighted_residuals(self) -> Floats:
        return _finite(self.weighted(self.model_residuals))

    @cached_property
    def vif(self) -> Floats:
        """For each slope, how many times its variance is inflated by overlap with the other terms."""
        whitener = self.solution.whitener[self.spec.slope_places]
        inflation = row_norms(self.centred_coordinates[self.spec.slope_places]) * row_norms(whitener)
        return frozen(np.where(np.isnan(self.slopes), np.nan, np.maximum(inflation**2, 1.0)))

    def generalised_vif(self) -> dict[int, float]:
        """Fox and Monette's, per term, for each predictor: a category's own levels are not overlap.

        Empty when the numbers overflow.
        """
        owners = np.array([term.variables[0].predictor for term in self.spec.slope_terms])
        columns = self.centred_coordinates[self.spec.slope_places]
        lengths = row_norms(columns)[:, None]
        whitener = self.solution.whitener[self.spec.slope_places] * lengths
        if not np.isfinite(whitener).all():
            return {}
        inflation = {}
        for place in np.unique(owners).tolist():
            own = owners == place
            parts = (columns[own] / lengths[own], whitener[own])
            volumes = [np.linalg.svd(part, compute_uv=False) for part in parts]
            inflation[place] = max(1.0, math.exp(2 * float(np.log(volumes).sum()) / own.sum()))
        return inflation
