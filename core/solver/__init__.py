"""The one least-squares solver: Gram-Schmidt on cross products, in as many bits as the data needs.

53 bits serve most data. Iterative refinement in 73 gives a weak coefficient its last digits, after a second
round of Gram-Schmidt where terms overlap. An exact fit, or a worse overlap, takes 133.
"""

from slopewise.core.solver.cholesky import solve_by_cholesky
from slopewise.core.solver.line import solve_line
from slopewise.core.solver.precise import refine, reorthogonalise, solve_in_decimals
from slopewise.core.solver.problem import Problem, Solution
from slopewise.core.solver.rounding import Attempt

__all__ = ["Problem", "Solution", "solve", "solve_float64"]


def solve(problem: Problem) -> Solution:
    """Coefficients and standard errors good to about 13 digits for the data as given."""
    is_line = problem.intercept and len(problem.columns) == 1
    attempt = solve_line(problem) if is_line else solve_by_cholesky(problem)
    if attempt and attempt.accurate:
        return attempt.solution
    return _solve_in_extended_precision(problem, attempt)


def solve_float64(problem: Problem) -> Solution:
    """For fits that are repeated many times and need fewer digits: one pass, unless terms overlap."""
    attempt = solve_by_cholesky(problem)
    return attempt.solution if attempt else _solve_in_extended_precision(problem, None)


def _solve_in_extended_precision(problem: Problem, attempt: Attempt | None) -> Solution:
    pilot = attempt.solution if attempt else reorthogonalise(problem)
    return (pilot and refine(problem, pilot)) or solve_in_decimals(problem)
