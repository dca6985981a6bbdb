"""How far the fit typically misses: its own rows, and rows that it has not seen."""

import math

import numpy as np

from slopewise.core.analyses.out_of_sample import out_of_sample, root_mean_square
from slopewise.core.model import Fit, LogisticFit
from slopewise.core.model.link import IDENTITY, LOG
from slopewise.core.words.numbers import show_amount, show_number
from slopewise.core.words.phrases import count_of


def show_miss(fit: Fit, miss: float, digits: int = 3) -> str:
    """The size of any difference on the link's scale. In logs it is a percentage."""
    if fit.spec.link.is_log:
        return f"{show_number(100 * abs(float(LOG.invert(np.array(miss))) - 1), digits)}%"
    return show_amount(abs(miss), fit.response.unit, digits)


def miss_sentence(fit: Fit) -> str:
    if isinstance(fit, LogisticFit):
        own = show_miss(fit, root_mean_square(fit.residuals, fit.data.weights))
        plain = show_number(100 * math.sqrt(fit.base_rate * (1 - fit.base_rate)))
        return (
            f"A probability typically misses what happened by {own}{_unseen(fit)} "
            f"The overall rate alone would miss by {plain}."
        )
    model = "line" if fit.has_one_slope else "model"
    row = "" if fit.data.weights is None else " in a row of average weight"
    own = show_miss(fit, fit.typical_miss)
    return f"The {model} typically misses {fit.data.outcome.name} by about {own}{row}{_unseen(fit)}"


def _unseen(fit: Fit) -> str:
    """Ends the sentence."""
    unseen = out_of_sample(fit)
    error = unseen.error(LOG if fit.spec.link.is_log else IDENTITY)
    miss = show_miss(fit, error).removesuffix(" percentage points")
    if not (held := fit.data.held_out):
        return "." if math.isnan(error) else f", or {miss} on a row that it has not seen."
    rows = f"the last {count_of(held.n, 'row').removeprefix('1 ')}, held out of the fit"
    if math.isnan(error):
        return f". It cannot predict {rows}."
    lost = int((~unseen.known).sum())
    aside = f" {lost:,} of them {'has' if lost == 1 else 'have'} a category that the fit never met." * bool(
        lost
    )
    return f", or {miss} on {rows}.{aside}"
