"""Normal residuals: the Shapiro-Francia test, with a warning only for a shape that matters."""

from slopewise.core.arrays import Floats
from slopewise.core.checks.result import FALSE_ALARM_RATE, Check
from slopewise.core.distributions import normal_tail, shapiro_francia
from slopewise.core.model import Fit

NAME = "Normal residuals"
USE_LOGISTIC = "Read a prediction as a rate, or use model=logistic."
_LEAST_SKEW = 0.6
_LEAST_HEAVY_TAILS = 1.5
# An even spread has an excess kurtosis of -1.2 and does no harm. Two humps go lower.
_TWO_HUMPS = -1.35


def check_normality(fit: Fit, standardized: Floats) -> Check:
    centred = standardized - standardized.mean()
    count, squares = len(centred), centred * centred
    variance = float(squares.mean())
    if variance < 1e-20:
        return Check(NAME, "Not checked", "The misses are all the same size.")
    w, z = shapiro_francia(standardized)
    p = normal_tail(z)
    name, y = fit.data.outcome.name, fit.data.outcome.values
    if ((y == y.min()) | (y == y.max())).all() and y.min() < y.max():
        finding = f"{name} takes only two values, so ranges for single predictions mean nothing."
        return Check(NAME, "Warning", finding, USE_LOGISTIC, w, p)
    if p >= FALSE_ALARM_RATE:
        return Check(NAME, "OK", "The misses are close enough to a bell curve.", "", w, p)
    skew = float(squares @ centred) / count / variance**1.5
    kurtosis = float(squares @ squares) / count / variance**2 - 3
    if words := _shape_in_words(skew, kurtosis):
        return Check(NAME, "Warning", *words, w, p)
    return Check(NAME, "OK", "The misses differ from a bell curve, but too little to matter.", "", w, p)


def _shape_in_words(skew: float, kurtosis: float) -> tuple[str, str] | None:
    harm = "The effects hold up, but ranges for single predictions will be off."
    if abs(skew) >= _LEAST_SKEW:
        return (
            f"The misses are lopsided: the big ones are mostly {'above' if skew > 0 else 'below'} "
            f"the fit. {harm}",
            "Look for what the rows with the biggest misses have in common.",
        )
    if kurtosis >= _LEAST_HEAVY_TAILS:
        return (
            f"Very big misses are more common than a bell curve allows. {harm}",
            "Look for what the rows with the biggest misses have in common.",
        )
    if kurtosis <= _TWO_HUMPS:
        return (
            f"The misses fall in two clusters, one above the fit and one below. {harm}",
            "Look for a grouping, and add it as a predictor.",
        )
    return None
