"""Correct digits on NIST's certified sets, and on random ill-conditioned problems.

Run with `python benchmarks/accuracy.py [NIST_FOLDER]`.
The folder has a CSV for each set and certified.json.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import statsmodels.api as sm
from numpy.typing import ArrayLike

from slopewise.core.arrays import Floats
from slopewise.core.solver import Problem, Solution, solve
from slopewise.core.solver.precise import solve_in_decimals
from slopewise.udfs import LR_COEFS


def digits(found: ArrayLike, truth: ArrayLike) -> float:
    """The fewest correct digits, up to 15. Against a true zero, the error is absolute."""
    expected = np.asarray(truth, dtype=float)
    errors = np.abs(np.asarray(found, dtype=float) - expected) / np.where(expected, np.abs(expected), 1)
    return max(0.0, float(-np.log10(max(errors.max(), 1e-15))))


def nist(folder: Path) -> None:
    print("Set, then digits in coefficients / standard errors for Slopewise and statsmodels")
    for name, certified in json.loads((folder / "certified.json").read_text()).items():
        table = np.loadtxt(folder / certified["file"], delimiter=",", skiprows=1)
        x, y, degree, intercept = table[:, 1:], table[:, 0], certified["degree"], certified["intercept"]
        ours = np.array(
            LR_COEFS(x.tolist(), y.tolist(), f"degree={degree}; intercept={intercept}"), dtype=object
        )
        design = np.column_stack([np.ones(len(y))] * intercept + [x**k for k in range(1, degree + 1)])
        theirs = sm.OLS(y, design).fit()
        pairs = (
            f"{digits(b, certified['coefficients']):.1f} / {digits(se, certified['standard_errors']):.1f}"
            for b, se in ((ours[1:, 1], ours[1:, 2]), (theirs.params, theirs.bse))
        )
        print(f"| {name} |", " | ".join(pairs), "|")


def awkward_problems(count: int) -> Iterator[Problem]:
    """Offsets to 1e8, mixed scales, overlap, rounding, sorting, zero slopes, and noise from 1e-5 to 1e4."""
    rng = np.random.default_rng(5)
    for _ in range(count):
        rows, size = int(10 ** rng.uniform(1, 4.5)), int(rng.choice([1, 1, 2, 5]))
        x = rng.normal(size=(rows, size)) + rng.normal(size=(rows, 1)) * 10 ** rng.uniform(-2, 1.5)
        x = x * 10 ** rng.uniform(-1, 3, size) + rng.choice([0, 10 ** rng.uniform(-1, 8)])
        x = x.round(rng.choice([2, 12]))
        x = np.sort(x, axis=0) if rng.random() < 0.2 else x
        y = x @ (rng.normal(size=size) * rng.choice([0, 1], size)) + rng.choice([0, 10 ** rng.uniform(-1, 6)])
        y += rng.normal(size=rows) * 10 ** rng.uniform(-5, 4)
        weights = 10 ** rng.uniform(-2, 2, rows) if rng.random() < 0.15 else None
        yield Problem(list(x.T.copy()), y, weights, rng.random() < 0.85)


def _figures(solution: Solution) -> Floats:
    return np.nan_to_num(np.append(solution.coefficients, solution.unit_errors * solution.residual_norm))


def main() -> None:
    if len(sys.argv) > 1:
        nist(Path(sys.argv[1]))
    kept = np.array(
        [digits(_figures(solve(p)), _figures(solve_in_decimals(p))) for p in awkward_problems(5000)]
    )
    print(
        f"Of {len(kept):,} random problems, {(kept < 13).sum()} kept under 13 digits; the "
        f"least was {kept.min():.1f}."
    )


if __name__ == "__main__":
    main()
