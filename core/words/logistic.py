"""What a logistic fit has to say besides its effects: the overall rate, and how well it ranks the rows."""

import numpy as np

from slopewise.core.analyses.classification import RankedCases
from slopewise.core.model import LogisticFit
from slopewise.core.model.separation import down_to_one_level, left_out_levels
from slopewise.core.words.numbers import show_number, show_share
from slopewise.core.words.phrases import count_of, listing

_TOP_SHARE = 0.1
# With fewer cases, a tenth of them is too few to speak of.
_LEAST_FOR_LIFT = 100
_MOST_LEVELS = 3

LINEAR_ONLY = (
    "This is a logistic model, which has no sums of squares, so LR_R, LR_R2, LR_RSE, LR_RSS, LR_TSS and "
    "LR_COMPARE give #N/A. LR_STATS says how well it fits."
)


def cases(fit: LogisticFit, count: float) -> str:
    noun = "row" if fit.data.weights is None else "case" if fit.has_counts else "weighted row"
    return f"{count:,.0f} {noun}{'s' * (round(count) != 1)}"


def rate_sentence(fit: LogisticFit) -> str:
    total = float(fit.counts.sum())
    count = f"{total * fit.base_rate:,.0f} of {cases(fit, total)} ({show_share(fit.base_rate)})"
    counted = " Each row counts as many times as its weight." * fit.has_counts
    if fit.data.weights is not None and not fit.has_counts:
        counted = " The weights are scaled to average 1. If they count cases, add weighting=counts."
    return f"{fit.data.outcome.name} is {fit.data.classes[1]} in {count}.{counted}"


def pure_levels_sentence(fit: LogisticFit) -> str:
    """Empty if no level was left out."""
    if not (found := left_out_levels(fit.data)):
        return ""
    levels = [f"{finding} ({count_of(rows, 'row')})" for finding, rows in found.most_common()]
    same = "".join(
        f" In those, {fit.data.predictors[at].name} is the same in every row, so it gets no figure or share."
        for at in down_to_one_level(fit.data)
    )
    return (
        f"{listing(levels, most=_MOST_LEVELS)}. No odds can be fitted to such rows, so they are left out "
        f"and get no probability. Every other figure is for the remaining {count_of(fit.n, 'row')}.{same}"
    )


def ranking_sentence(fit: LogisticFit) -> str:
    (no, yes), ranking = fit.data.classes, RankedCases(fit)
    text = (
        f"Given one {yes} and one {no}, the model puts the {yes} higher {show_share(ranking.auc)} "
        f"of the time (AUC {ranking.auc:.2f}, where a coin toss gives 0.50)."
    )
    if fit.counts.sum() >= _LEAST_FOR_LIFT:
        found = float(ranking.gain(np.array(_TOP_SHARE)))
        text += (
            f" Its likeliest tenth holds {show_share(found)} of all those with {yes}, "
            f"{show_number(found / _TOP_SHARE, 2)} times as many as a random tenth."
        )
    return text
