"""Fixed effects, absorbed: each unit's own level is taken out of a column, with no term for it."""

from collections.abc import Iterator, Sequence

import numpy as np
import scipy

from slopewise.core.arrays import Floats, Indices
from slopewise.core.cells import Column
from slopewise.core.errors import LimitError
from slopewise.core.limits import paced

# A second pass takes out what the first one's rounding and tolerance left.
_PASSES = 2
_TOLERANCE = 1e-9
_MOST_ITERATIONS = 10_000


class Absorption:
    """For one category or two. The one with more levels is taken out by its means, and the other is solved
    from what those leave (its Schur complement) by conjugate gradients."""

    def __init__(self, units: Sequence[Column], weights: Floats | None) -> None:
        self._weights = weights
        self._names = " and ".join(column.name for column in units)
        self.codes = [column.values.astype(np.intp) for column in units]
        pairs = zip(self.codes, units, strict=True)
        self.totals = [
            np.bincount(codes, weights, len(column.levels)).astype(float) for codes, column in pairs
        ]
        """The weight of each level's rows."""
        self._shares = [np.divide(1, total, np.zeros(len(total)), where=total > 0) for total in self.totals]
        self._large, *self._small = sorted(range(len(units)), key=lambda at: -len(units[at].levels))
        self.level_counts = [int(np.count_nonzero(total)) for total in self.totals]
        self.rank = sum(self.level_counts)
        """How many levels are estimated."""
        if self._small:
            self._link(self._large, *self._small)

    def _link(self, large: int, small: int) -> None:
        rows, columns, sparse = self.codes[large], self.codes[small], scipy.sparse
        weights = np.ones(len(rows)) if self._weights is None else self._weights
        self._scales = np.sqrt(self._shares[small])
        entries = weights * np.sqrt(self._shares[large])[rows] * self._scales[columns]
        crossed = sparse.csr_array((entries, (rows, columns)), (len(self.totals[large]), len(self._scales)))
        crossed = crossed[np.flatnonzero(self.totals[large])]
        graph = sparse.block_array([[None, crossed], [crossed.T, None]])
        groups = sparse.csgraph.connected_components(graph, directed=False)[1][crossed.shape[0] :]
        # Among levels that rows link, a constant could move to the other category. The first is held at zero.
        met = np.flatnonzero(self.totals[small])
        _, firsts, groups = np.unique(groups[met], return_index=True, return_inverse=True)
        self._baselines = np.arange(len(self._scales))
        self._baselines[met] = met[firsts[groups]]
        self.rank -= len(firsts)
        # Dropping that level would leave a tiny eigenvalue to slow the solve, so the constant is deflated.
        totals = self.totals[small][met]
        roots = np.sqrt(totals / np.bincount(groups, totals)[groups])
        constants = sparse.csr_array((roots, (groups, met)), (len(firsts), len(self._scales)))
        across, back = sparse.vstack([crossed, constants]), sparse.vstack([crossed, -constants]).T.tocsr()
        self._complement = sparse.linalg.LinearOperator(
            (len(self._scales),) * 2, lambda v: v - back @ (across @ v), dtype=np.float64
        )

    def partial_out(self, columns: Sequence[Floats]) -> Iterator[tuple[Floats, list[Floats]]]:
        """What is left of each column, and what each level of each category took from it."""
        for column in paced(columns, "Use fewer predictors, or keep one column in within."):
            effects = [np.zeros(len(total)) for total in self.totals]
            for _ in range(_PASSES):
                column = self._take_means(column, effects)
                for small in self._small:
                    step = self._solve(self._sums(column, small))
                    effects[small] += step
                    column = column - step[self.codes[small]]
            yield self._take_means(column, effects) if self._small else column, effects

    def _sums(self, column: Floats, at: int) -> Floats:
        weighted = column if self._weights is None else column * self._weights
        return np.bincount(self.codes[at], weighted, len(self.totals[at]))  # type: ignore[return-value]

    def _take_means(self, column: Floats, effects: list[Floats]) -> Floats:
        means = self._sums(column, self._large) * self._shares[self._large]
        effects[self._large] += means
        left: Floats = column - means[self.codes[self._large]]
        return left

    def _solve(self, sums: Floats) -> Floats:
        sums = sums * self._scales
        if not 0 < (size := np.abs(sums).max()) < np.inf:
            return np.zeros(len(sums))
        solved, failed = scipy.sparse.linalg.cg(
            self._complement, sums / size, rtol=_TOLERANCE, maxiter=_MOST_ITERATIONS
        )
        if failed:
            raise LimitError(
                f"Too few rows link {self._names} to tell their effects apart. Keep one in within."
            )
        step: Floats = solved * self._scales * size
        return step - step[self._baselines]

    def variance(self, codes: Sequence[Indices]) -> Floats:
        """Of the level that such rows share, for errors of variance 1. With two categories it is exact when
        every pair of levels has the same weight, and otherwise close."""
        overall = 1 / float(self.totals[0].sum())
        parts = [shares[each] - overall for shares, each in zip(self._shares, codes, strict=False)]
        return overall + np.sum(parts, axis=0)  # type: ignore[no-any-return]
