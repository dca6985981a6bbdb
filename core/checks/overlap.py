"""Overlap: predictors that repeat one another, wholly or nearly."""

import math

from slopewise.core.analyses.inflation import own_terms, variance_inflation
from slopewise.core.checks.result import Check
from slopewise.core.model import Fit
from slopewise.core.model.separation import down_to_one_level
from slopewise.core.model.terms import Power
from slopewise.core.words import listing, show_number

NAME = "Overlap"
MOST_INFLATION = 10.0
# That of two predictors that correlate at 0.7.
_SOME_INFLATION = 2.0


def check_overlap(fit: Fit) -> Check:
    interacting = {place for parts in fit.term_predictors if len(set(parts)) > 1 for place in parts}
    terms = list(zip(fit.spec.terms, fit.term_predictors, fit.redundant, strict=True))
    # A category that is down to one level is what kept the other levels' rows out, and must stay.
    emptied = set(down_to_one_level(fit.data))
    # Units may absorb a part of an interaction, as they do the treated group in a before-and-after study.
    if repeated := [
        term.name
        for term, parts, redundant in terms
        if redundant and not (fit.units and len(parts) == 1 and parts[0] in interacting)
        if emptied.isdisjoint(parts)
    ]:
        verb, it, them = ("is", "it repeats", "it") if len(repeated) == 1 else ("are", "they repeat", "them")
        constant = f"the level of each {fit.data.within[0].name}" if fit.units else "a constant"
        finding = (
            f"{listing(repeated)} {verb} redundant: {it} other terms or {constant}, so the data cannot "
            f"give {them} a separate slope."
        )
        too_curved = all(isinstance(term, Power) for term in fit.spec.terms if term.name in repeated)
        advice = "Lower the degree." if too_curved else f"Leave {them} out, or else what {it}."
        return Check(NAME, "Warning", finding, advice)
    if len(fit.data.predictors) - len(fit.handmade) == 1:
        return Check(NAME, "OK", "There is one predictor, so nothing can overlap.", "", 1.0)
    if not any(term.variables for term in own_terms(fit)):
        return Check(
            NAME, "OK", "Only an interaction varies within the units, so nothing can overlap.", "", 1.0
        )
    inflation = variance_inflation(fit)
    if not inflation:
        return Check(NAME, "Not checked", "The numbers are too large or too small to compare.")
    worst = max(inflation.values())
    if worst < MOST_INFLATION:
        each = "Each predictor" if worst < _SOME_INFLATION else "Some predictors move together, but each"
        return Check(NAME, "OK", f"{each} brings information of its own.", "", worst)
    names = [
        fit.data.predictors[place].name for place, factor in inflation.items() if factor >= MOST_INFLATION
    ]
    verb = "overlaps with the other predictors" if len(names) == 1 else "move closely together"
    finding = (
        f"{listing(names)} {verb}, so separate slopes are shaky: their ranges are up to "
        f"{show_number(math.sqrt(worst), 2)} times as wide. Predictions are still sound."
    )
    return Check(NAME, "Warning", finding, "Keep just one of those that overlap, or combine them.", worst)
