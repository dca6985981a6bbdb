"""Does the answer's range, from a random sample, hold the slope of the whole data set?"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from benchmarks.trust.real import Source
from slopewise.core import Fit, InputError, fit
from slopewise.core.checks import diagnose
from slopewise.core.model.answer import answer_fit

FEWEST_ROWS = 1_500
SIZES = (25, 60, 300)
_SAMPLES = 150
# With fewer of a set's samples at one level, its share is mostly noise.
_FEWEST_AT_LEVEL = 50
_ALL_ROWS = "totals=keep"


class Trial(NamedTuple):
    textbook_holds: bool
    holds: bool
    width: float
    """Over the textbook's."""
    level: str


def trial(line: Fit, truth: float, *, judged: bool = False) -> Trial:
    (low, high), (safe_low, safe_high) = (each.confidence_intervals[1] for each in (line, answer_fit(line)))
    width = (safe_high - safe_low) / (high - low) if high > low else 1.0
    level = diagnose(line).verdict.level if judged else ""
    return Trial(low <= truth <= high, safe_low <= truth <= safe_high, width, level)


def choose_columns(source: Source, rng: np.random.Generator, wild: bool) -> list[str]:
    """The column most correlated with a random outcome, 0 to 2 others, and that outcome. Or none."""
    outcomes, predictors = source.columns(wild)
    if not outcomes or len(predictors) < 2:
        return []
    y = rng.choice(outcomes)
    links = source.frame[[name for name in predictors if name != y]].corrwith(source.frame[y]).abs()
    if not len(links := links[links < 0.99]):
        return []
    return [links.idxmax(), *rng.permutation(links.index.drop(links.idxmax()))[: rng.choice([0, 0, 1, 2])], y]


def trials(sources: Iterable[Source], wild: bool = False) -> Iterator[dict[int, list[Trial]]]:
    for source in sources:
        if not (columns := choose_columns(source, rng := source.rng(), wild)):
            continue
        rows = source.frame[columns].dropna().to_numpy(float)
        whole = fit(rows[:, :-1], rows[:, -1], _ALL_ROWS)
        if whole.is_exact or whole.redundant.any():
            continue
        found: dict[int, list[Trial]] = {size: [] for size in SIZES}
        for size in SIZES:
            for sample in rows[rng.integers(len(rows), size=(_SAMPLES, size))]:
                # A sample in which the predictor does not vary has no slope, and is refused.
                with suppress(InputError):
                    line = fit(sample[:, :-1], sample[:, -1], _ALL_ROWS)
                    if not line.redundant[1]:
                        found[size].append(trial(line, whole.slopes[0], judged=True))
        yield found


def figures(by_set: list[list[Trial]]) -> str:
    by_set = [each for each in by_set if each]
    textbook, held = (np.array([np.mean([t[field] for t in each]) for each in by_set]) for field in (0, 1))
    every = [each for own in by_set for each in own]
    lines = [
        f"{len(by_set)} sets: textbook holds {textbook.mean():.1%} "
        f"(worst tenth {np.quantile(textbook, 0.1):.0%}), "
        f"answer {held.mean():.1%} (worst tenth {np.quantile(held, 0.1):.1%}), "
        f"median width {np.median([each.width for each in every]):.2f}"
    ]
    judged = [each for each in every if each.level]
    for level in ("sound", "care", "fix"):
        if own := [each for each in judged if each.level == level]:
            sets = ([each.holds for each in trials if each.level == level] for trials in by_set)
            shares = [np.mean(each) for each in sets if len(each) >= _FEWEST_AT_LEVEL] or [np.nan]
            lines.append(
                f"    {level}: {len(own) / len(judged):.0%} of {len(judged):,}, holds "
                f"{np.mean([each.holds for each in own]):.1%} "
                f"(worst tenth of {len(shares)} sets {np.quantile(shares, 0.1):.0%}), "
                f"width {np.median([each.width for each in own]):.2f}"
            )
    return "\n".join(lines)
