"""How one predictor's effect differs by group, or from low to high values of another."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from slopewise.core.analyses.drivers import focus_predictors
from slopewise.core.analyses.effects import TOO_MANY_EFFECTS, Effect, effect_at, effect_gap
from slopewise.core.cells import Column
from slopewise.core.limits import paced
from slopewise.core.model import Fit
from slopewise.core.model.specification import is_flag
from slopewise.core.words.numbers import digits_to_tell_apart, show, show_p
from slopewise.core.words.phrases import listing
from slopewise.core.words.slopes import change_words, range_words, step_of

_MOST_GROUPS = 5
_LOW_AND_HIGH = (0.1, 0.9)


def interaction_sentences(
    fit: Fit, effects: Sequence[Effect], only: frozenset[int] | None = None
) -> Iterator[tuple[str, str]]:
    """A topic and its text for each pair of predictors that interact, the clearest first."""
    pairs: dict[frozenset[int], list[int]] = {}
    for place, parts in enumerate(fit.term_predictors):
        if len(set(parts)) == 2 and not fit.redundant[place] and only in (None, frozenset(parts)):
            pairs.setdefault(frozenset(parts), []).append(place)
    p_values = {pair: fit.joint_p(places) for pair, places in pairs.items()}
    for pair in sorted(pairs, key=lambda pair: np.nan_to_num(p_values[pair], nan=1.0)):
        in_order = dict.fromkeys(fit.term_predictors[pairs[pair][0]])
        subject, moderator = sorted(in_order, key=lambda place: _rank(fit, place, effects))
        own = [effect for effect in effects if effect.variable.predictor == subject]
        names = [fit.data.predictors[place].name for place in (subject, moderator)]
        claim = _claim(names[0], names[1], p_values[pair], 1 - fit.options.level)
        yield " and ".join(names), f"{claim} {_figures(fit, own[0], moderator)}".strip()


def _rank(fit: Fit, place: int, effects: Sequence[Effect]) -> tuple[bool, bool, int]:
    """The subject is the predictor whose effect is known, then the focus, then the one with fewer groups."""
    column = fit.data.predictors[place]
    unknown = all(math.isnan(each.value) for each in effects if each.variable.predictor == place)
    return unknown, place not in focus_predictors(fit), 2 if is_flag(column) else len(column.levels)


def _claim(subject: str, moderator: str, p: float, threshold: float) -> str:
    if p >= threshold:
        return f"Chance could explain how the effect of {subject} differs with {moderator} ({show_p(p)})."
    return f"The effect of {subject} differs with {moderator}{'' if math.isnan(p) else f' ({show_p(p)})'}."


def moderator_values(column: Column) -> dict[float, str]:
    """The values of the moderator to describe, each with its words."""
    if column.is_category:
        return {float(code): level for code, level in enumerate(column.levels)}
    if is_flag(column):
        return {0.0: "0", 1.0: "1"}
    low, high = np.quantile(column.values, _LOW_AND_HIGH, method="nearest").tolist()
    if low == high:
        low, high = float(column.values.min()), float(column.values.max())
    words = ("early", "late") if column.unit.kind == "date" else ("low", "high")
    digits = digits_to_tell_apart(low, high)
    return {v: f"{word} ({show(v, column.unit, digits)})" for v, word in zip((low, high), words, strict=True)}


def _figures(fit: Fit, effect: Effect, moderator: int) -> str:
    column, outcome, variable = fit.data.predictors[moderator], fit.response.name, effect.variable
    settings = moderator_values(column)
    # Only the values are wanted, and they are the same without the slow allowances.
    textbook = fit.allowing_for(())
    at = {
        value: effect_at(textbook, variable, {moderator: value}).value
        for value in paced(list(settings), TOO_MANY_EFFECTS)
    }
    known = [value for value in settings if math.isfinite(at[value])]
    if len(known) < 2:
        return ""
    first, last = known if len(known) == 2 else sorted(known, key=at.__getitem__)[:: len(known) - 1]
    gap = effect_gap(fit, variable, {moderator: last}, {moderator: first})
    step = step_of(variable, fit, gap.value if math.isnan(effect.value) else effect.value)
    difference = f"{change_words(fit, gap.value * step.size)}{range_words(fit, gap, step.size)}"
    contrast = f"where {column.name} is {settings[last]} than where it is {settings[first]}"
    if math.isnan(effect.value):
        # The units absorb each effect by itself, and only the gap between them is known.
        return f"{step.opening}, the change in {outcome} is {difference} {contrast}."
    shown = known if len(known) <= _MOST_GROUPS else [first, last]
    changes = [
        f"{change_words(fit, at[value] * step.size)} where {name} is {settings[value]}"
        for name, value in zip([column.name, *["it"] * len(shown)], shown, strict=False)
    ]
    if len(shown) < len(known):
        return f"{step.opening}, {outcome} runs from {' to '.join(changes)}."
    text = f"{step.opening}, {outcome} is {listing(changes, most=_MOST_GROUPS)}."
    is_pair_of_groups = len(settings) == 2 and (column.is_category or is_flag(column))
    return text + f" So the change is {difference} {contrast}." * is_pair_of_groups
