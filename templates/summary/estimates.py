"""How predictions and fitted values are shown."""

import numpy as np

from slopewise.core.model import Fit
from slopewise.templates.numbers import (
    PLAIN,
    Display,
    decimals_for,
    decimals_to_show,
    number_code,
)
from slopewise.templates.page import Page


def estimate_decimals(fit: Fit) -> int:
    """Enough to show the usual miss to three digits."""
    if fit.is_logistic:
        return decimals_for(min(float(fit.fitted.mean()), 0.5), 3)
    miss = float(np.median(np.abs(fit.residuals)))
    if fit.spec.link.is_log and miss:
        # A miss is then a share of the value, so the smallest values need the most decimals.
        miss = 10 * fit.typical_miss * float(fit.fitted.min())
    return decimals_to_show(fit.data.outcome, miss or None)


def estimate_display(page: Page, fit: Fit) -> Display:
    return page.display(fit.response, estimate_decimals(fit))


def residual_display(fit: Fit) -> Display:
    unit = fit.response.unit
    largest = float(np.abs(fit.residuals).max())
    return Display(number_code(largest, estimate_decimals(fit), PLAIN if unit.kind == "date" else unit))
