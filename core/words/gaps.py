"""Why a fit that succeeded still leaves some rows out or some figures undefined."""

from slopewise.core.model import Fit
from slopewise.core.words.logistic import LINEAR_ONLY
from slopewise.core.words.phrases import count_of, left_out_notice, listing

_MOST_ROWS = 20


def why(fit: Fit) -> str:
    reasons = [
        left_out_notice(fit.data, _MOST_ROWS)
        or f"{'All ' * (not fit.data.held_out)}{count_of(fit.n, 'row')} were used."
    ]
    if held := fit.data.held_out:
        reasons.append(
            f"The last {count_of(held.n, 'usable row')} {'is' if held.n == 1 else 'are'} held out."
        )
    inputs = fit.data.inputs
    if any(len(column.gaps) > len(inputs.skipped) for column in inputs.columns) and fit.data.left_out:
        reasons.append("Fill in a row's values to use it.")
    if repeated := fit.redundant_names:
        reasons.append(
            f"#N/A marks a redundant term, which repeats others or never varies: {listing(repeated)}."
        )
    if fit.units:
        reasons.append(
            f"Each {fit.data.within[0].name} has an intercept of its own, so LR_INTERCEPT gives #N/A."
        )
    if fit.is_logistic:
        return " ".join([*reasons, LINEAR_ONLY])
    if fit.df_residual == 0:
        reasons.append(
            f"A standard error, t, p or range needs at least {fit.n + 1} rows, so they give #DIV/0!."
        )
    elif not fit.standard_errors[~fit.redundant].any():
        reasons.append("This is an exact fit: the standard errors are 0, so t gives #DIV/0!.")
    if fit.tss == 0:
        reasons.append(f"{fit.data.outcome.name} does not vary, so R, R² and p give #DIV/0!.")
    return " ".join(reasons)
