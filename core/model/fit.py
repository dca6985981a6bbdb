"""A fit with its inference: what `fit` returns, and what the checks, words and report are made from."""

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from slopewise.core.arrays import Floats, Indices, frozen, row_norms
from slopewise.core.cells import Column
from slopewise.core.data.dataset import Dataset
from slopewise.core.data.new_rows import read_new_x
from slopewise.core.distributions import f_tail, t_multiplier
from slopewise.core.errors import InputError, LinearOnlyError, NotEnoughDataError
from slopewise.core.model.allowances import Allowance, Widened, widen
from slopewise.core.model.covariance import COVARIANCES, Clustered, Covariance
from slopewise.core.model.estimates import Estimates
from slopewise.core.model.handmade import Handmade, find_handmade
from slopewise.core.model.least_squares import ratio
from slopewise.core.model.prediction import Predicting, Predictions
from slopewise.core.model.specification import Specification, specify
from slopewise.core.model.terms import Monomial, Variable
from slopewise.core.options import Options


class Anova(NamedTuple):
    df_model: int
    df_residual: int
    ss_model: float
    ss_residual: float
    ms_model: float
    ms_residual: float
    f: float
    p: float


def _wald(values: Floats, spread: Floats) -> float:
    """F for values whose covariance is `spread` times its transpose. NaN if that is singular."""
    if not (np.isfinite(spread).all() and np.isfinite(values).all()):
        return math.nan
    whitened, _, rank, _ = np.linalg.lstsq(spread, values, rcond=1e-7)
    return float(whitened @ whitened) / len(values) if rank == len(values) else math.nan


def _pooled_p(values: Floats, variances: Floats, df: Floats) -> float:
    """That uncorrelated estimates are all zero, where each variance has its own degrees of freedom."""
    total, doubt = float(variances.sum()), float(variances @ (1 / df))
    top_df, bottom_df = total**2 / float(variances @ variances), total / doubt if doubt else math.inf
    return f_tail(float(values @ values) / total, top_df, bottom_df)


class Fit(Predicting):
    """A least-squares fit. It cannot be changed.

    Arrays over terms have the intercept first, if there is one. A statistic that the data cannot give is NaN.
    t and p test each slope against `options.null` and the intercept against zero: two-sided, Student's t.
    """

    options: Options
    covariance: Covariance
    allowances: tuple[Allowance, ...] = ()
    """What widens `estimates`, `combine` and the joint tests. Only `answer_fit` gives a fit any."""
    is_logistic = False
    _refit: "tuple[set[int] | None, Fit | None]" = None, None

    def __init__(self, data: Dataset, options: Options, spec: Specification | None = None) -> None:
        if data.classes and not self.is_logistic:
            raise LinearOnlyError("This")
        covariance = Clustered(data.cluster) if data.cluster else COVARIANCES[options.se]
        vars(self).update(options=options, covariance=covariance)
        super().__init__(data, spec or specify(data, options))

    def without(self, indices: Indices) -> "Fit | None":
        """The same model on all but these used rows. None when the others cannot give every slope."""
        left_out, (kept, rest) = set(indices.ravel().tolist()), self._refit
        if left_out != kept:
            self._refuse_slow_checks()
            try:
                rest = type(self)(
                    self.data.subset(np.delete(np.arange(self.n), indices)), self.options, self.spec
                )
            except InputError:
                return None
            # Several checks ask for the fit without every unusual row.
            if len(left_out) >= len(kept or ()):
                vars(self)["_refit"] = left_out, rest
        return rest if rest and rest.rank == self.rank else None

    def allowing_for(self, allowances: tuple[Allowance, ...]) -> "Fit":
        widened = copy.copy(self)
        for name in ("confidence_intervals", "f_p_value", "_widened", "_term_p_values"):
            vars(widened).pop(name, None)
        vars(widened)["allowances"] = allowances
        return widened

    def __repr__(self) -> str:
        rows = zip(
            self.names, self.coefficients, self.standard_errors, self.t_values, self.p_values, strict=True
        )
        width = max(map(len, self.names))
        predictors = ", ".join(column.name for column in self.data.predictors)
        options = f" ({self.options})" if str(self.options) else ""
        return "\n".join(
            [
                f"Fit of {self.data.outcome.name} on {predictors}{options}: {self.n:,} rows, "
                f"{self._statistics_text()}",
                f"  {'':{width}}{'Estimate':>13}{'SE':>13}{'t':>10}{'p':>11}",
                *(f"  {name:{width}}{b:13.6g}{se:13.6g}{t:10.4g}{p:11.3g}" for name, b, se, t, p in rows),
            ]
        )

    def _statistics_text(self) -> str:
        return f"R² {self.r_squared:.4g}, residual SE {self.residual_se:.4g}"

    @property
    def response(self) -> Column:
        """What is predicted, with the name and the unit that it has in a sentence."""
        return self.data.outcome

    @property
    def response_label(self) -> str:
        """The heading of a prediction."""
        return f"Predicted {self.data.outcome.name}"

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(term.name for term in self.spec.terms)

    @property
    def redundant_names(self) -> list[str]:
        return [name for name, repeats in zip(self.names, self.redundant, strict=True) if repeats]

    @property
    def has_one_slope(self) -> bool:
        return len(self.spec.slope_terms) == 1

    @property
    def intercept(self) -> float:
        """NaN under `within`, where each unit has its own."""
        if self.spec.has_intercept:
            return float(self.coefficients[0])
        return 0.0 if self.spec.through_zero else math.nan

    @property
    def slope(self) -> float:
        if not self.has_one_slope:
            raise AttributeError(f"This fit has {len(self.slopes)} slopes. Use .slopes for all of them.")
        return float(self.coefficients[-1])

    @cached_property
    def _sandwich(self) -> Floats:
        return self.covariance.factor(self)

    @cached_property
    def spread_factor(self) -> Floats:
        """The line's standard error at a basis row is the length of `row @ spread_factor`."""
        return frozen(self.solution.whitener @ self._sandwich * self.residual_se)

    @property
    def standard_errors(self) -> Floats:
        if not self.covariance.is_robust:
            return frozen(self.classic_errors)
        errors = row_norms(self.solution.raw_whitener @ self._sandwich) * self.residual_se
        return frozen(np.where(self.redundant, np.nan, errors))

    @property
    def estimates(self) -> Estimates:
        null = self.options.null
        nulls = np.array([null * bool(term.variables) for term in self.spec.terms]) if null else None
        return self._estimates(self.coefficients, self.standard_errors, nulls, None)

    @cached_property
    def _widened(self) -> Widened:
        return widen(self, self.allowances, self.solution.raw_whitener)

    def _estimates(
        self, values: Floats, errors: Floats, nulls: Floats | float | None, contrasts: Floats | None
    ) -> Estimates:
        """With no `contrasts`, they are the coefficients."""
        df: Floats | float = self.covariance.df(self)
        if self.allowances:
            whitener = self.solution.whitener
            factors, df, _ = (
                self._widened if contrasts is None else widen(self, self.allowances, contrasts @ whitener)
            )
            errors = errors * factors
        return Estimates(values, errors, nulls, df, self.options.level, self.is_exact)

    def combine(self, contrasts: Floats, values: Floats | None = None) -> Estimates:
        """What y does, on the link's scale, for each row of changes in the terms' columns.

        For `values` that are not linear in the coefficients, the rows are their gradients (the delta method).
        """
        errors = row_norms(contrasts @ self.spread_factor)
        values = contrasts @ self.solution.centred if values is None else values
        return self._estimates(values, errors, self.options.null, contrasts)

    def joint_p(self, places: Sequence[int]) -> float:
        """Wald's test that these terms, which are part of no others, are all zero."""
        return self.joint_p_values([places])[0]

    def joint_p_values(self, groups: Iterable[Sequence[int]]) -> list[float]:
        """`joint_p` of each group of terms. Together, since allowances take a pass over the rows."""
        redundant = self.redundant.tolist()
        kept = [[at for at in places if not redundant[at] and self.residual_se > 0] for places in groups]
        tested = list(filter(None, kept))
        p_values = iter(self._pooled_p_values(tested) if self.allowances else map(self._wald_p, tested))
        return [next(p_values) if places else math.nan for places in kept]

    def _wald_p(self, places: list[int]) -> float:
        spread = self.spread_factor[places]
        sizes = row_norms(spread)
        sizes[sizes == 0] = 1.0
        f = _wald(self.solution.centred[places] / sizes, spread / sizes[:, None])
        return f_tail(f, len(places), self.covariance.df(self))

    def _pooled_p_values(self, groups: list[list[int]]) -> Iterator[float]:
        """Rao and Scott's: the textbook F over the mean widening of uncorrelated estimates of these terms.

        Wald's test would need the whole covariance, which a few units cannot give.
        """
        whitener, centred = self.solution.whitener, self.solution.centred
        parts = {at: np.linalg.qr(whitener[places].T) for at, places in enumerate(groups) if len(places) > 1}
        directions = np.vstack([whitener[:0], *(part.Q.T for part in parts.values())])
        factors, df, _ = widen(self, self.allowances, directions)
        for at, places in enumerate(groups):
            # One wide direction would drown a term that is clear by itself. Bonferroni's bound does not.
            p = (count := len(places)) * float(self._term_p_values[places].min())
            if at in parts:
                values = np.linalg.solve(parts[at].R.T, centred[places]) / self.residual_se
                p = min(_pooled_p(values, factors[:count] ** 2, df[:count]), p)
                factors, df = factors[count:], df[count:]
            yield p

    @cached_property
    def _term_p_values(self) -> Floats:
        """Of each centred term, in one pass over the rows."""
        return self.combine(np.eye(len(self.spec.terms)))._replace(nulls=None).p_values

    @property
    def t_values(self) -> Floats:
        return self.estimates.t_values

    @property
    def p_values(self) -> Floats:
        return frozen(self.estimates.p_values)

    @cached_property
    def confidence_intervals(self) -> Floats:
        """Low and high, in one row for each coefficient."""
        return frozen(self.estimates.intervals)

    @cached_property
    def t_multiplier(self) -> float:
        return t_multiplier(self.options.level, self.covariance.df(self))

    def _share_of_total(self, norm: float) -> float:
        return ratio(norm, math.hypot(self.solution.explained_norm, self.solution.residual_norm))

    @property
    def r_squared(self) -> float:
        """The share of the variation explained: uncentred with no intercept, and within any units."""
        return self._share_of_total(self.solution.explained_norm) ** 2

    @property
    def adjusted_r_squared(self) -> float:
        unexplained = self._share_of_total(self.solution.residual_norm) ** 2
        return 1 - unexplained * ratio(self.df_model + self.df_residual, self.df_residual)

    @property
    def r(self) -> float:
        """Pearson's correlation for one term; the multiple correlation for several."""
        size = self._share_of_total(self.solution.explained_norm)
        if not self.has_one_slope:
            return size
        if self.options.intercept:
            return math.copysign(size, self.slope)
        try:
            return Fit(self.data, replace(self.options, intercept=True)).r
        except NotEnoughDataError:
            return math.nan

    @cached_property
    def anova(self) -> Anova:
        """The classic table, whatever the covariance."""
        explained = self.solution.explained_norm
        signal_to_noise = ratio(explained, self.residual_se)
        f = signal_to_noise * signal_to_noise / self.df_model
        p = 0.0 if self.is_exact and explained else f_tail(f, self.df_model, self.df_residual)
        model = explained * explained
        mean_squares = model / self.df_model, ratio(self.rss, self.df_residual)
        return Anova(self.df_model, self.df_residual, model, self.rss, *mean_squares, f, p)

    @cached_property
    def f_statistic(self) -> float:
        """Tests that every slope is zero. Under robust standard errors it is the Wald form."""
        if not (self.covariance.is_robust and self.residual_se > 0):
            return self.anova.f
        tested = self.spec.slope_places
        fitted = self.weighted(self.basis_times(self.solution.centred))
        slopes = (fitted / self.residual_se @ self.orthonormal_design)[tested]
        return _wald(slopes, self._sandwich[tested])

    @cached_property
    def f_p_value(self) -> float:
        if self.allowances:
            return self.joint_p(range(len(self.spec.terms))[self.spec.slope_places])
        return (
            self.anova.p
            if self.is_exact
            else f_tail(self.f_statistic, self.df_model, self.covariance.df(self))
        )

    @cached_property
    def fitted(self) -> Floats:
        """The line's value for each used row, in y's own units."""
        return frozen(self.spec.link.invert(self.model_fitted))

    @cached_property
    def residuals(self) -> Floats:
        """y minus `fitted`, in y's own units."""
        if self.spec.link.is_log:
            return frozen(self.data.outcome.values - self.fitted)
        return self.model_residuals

    @cached_property
    def handmade(self) -> dict[int, Handmade]:
        """The predictors that are products or powers of others."""
        return find_handmade(self)

    def completed(self, x: Sequence[Floats] | Floats) -> list[Floats]:
        """Values for each predictor, with the handmade ones worked out again from their parts."""
        made = self.handmade
        return [made[at].factor * made[at].term.column(x) if at in made else v for at, v in enumerate(x)]

    @cached_property
    def term_predictors(self) -> list[tuple[int, ...]]:
        """For each term, the predictors that it multiplies, with a handmade one given by its parts."""

        def parts(variable: Variable) -> Monomial:
            made = self.handmade.get(variable.predictor)
            return made.term.variables if made else (variable,)

        return [tuple(p.predictor for v in term.variables for p in parts(v)) for term in self.spec.terms]

    def predict(self, new_x: Any) -> Predictions:
        """Predict from new cells, read by the same rules as x. A row that cannot be read gives NaN."""
        return self.predict_at(read_new_x(new_x, self.data, self.options).values)

    def predict_at(self, x: Floats) -> Predictions:
        """Predict from one row of numbers each. A category is given by its place in `levels`."""
        return self._predict(x, self.spread_factor, self.t_multiplier)

    def bounds(self, at: Predictions) -> tuple[Floats, Floats]:
        """Low and high of the kind of interval that the options ask for."""
        return (at.mean_low, at.mean_high) if self.options.interval == "mean" else (at.low, at.high)
