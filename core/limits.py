"""The largest problem that Slopewise accepts."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from slopewise.core.errors import LimitError

MAX_ROWS = 1_048_576
MAX_TERMS = 500
MAX_DESIGN_CELLS = 50_000_000
MAX_SECONDS = 60.0
FITS_IN_CHECKS = 5
"""Checks that have to fit again cost about this many fits in all."""
# Long enough that loading a library, or one slow step, does not set the pace.
_TRIAL_SHARE = 1 / 60
_Step = TypeVar("_Step")
_repeats = ContextVar("repeats", default=1.0)


def check_size(rows: int, terms: int) -> None:
    """Refuse a problem past a limit. `terms` does not count the intercept."""
    if rows > MAX_ROWS:
        raise LimitError(f"The data has {rows:,} rows, past the limit of {MAX_ROWS:,}. Use fewer rows.")
    if terms > MAX_TERMS:
        raise LimitError(
            f"The model has {terms:,} terms, past the limit of {MAX_TERMS}. Use fewer predictors."
        )
    if rows * terms > MAX_DESIGN_CELLS:
        raise LimitError(
            f"{rows:,} rows by {terms:,} terms is past the limit of {MAX_DESIGN_CELLS:,} cells. "
            "Use fewer rows or fewer predictors."
        )


def check_time(needed: float, spent: float, advice: str) -> None:
    if needed - spent > MAX_SECONDS:
        raise LimitError(
            f"This would take about {needed:,.0f} seconds, past the limit of {MAX_SECONDS:g}. {advice}"
        )


@contextmanager
def repeated(times: float) -> Iterator[None]:
    """Around work that will be done so many times, so that it is refused at its start."""
    token = _repeats.set(_repeats.get() * times)
    try:
        yield
    finally:
        _repeats.reset(token)


def paced(steps: Sequence[_Step], advice: str, sizes: Sequence[int] | None = None) -> Iterator[_Step]:
    """The steps of a long job, which is refused as soon as its pace shows that it would take too long.

    CPU time is counted, so other programs have no say. Where steps differ in `sizes`, the job has the benefit
    of the doubt: it is as far along as their number or their sizes say.
    """
    sizes = sizes or [1] * len(steps)
    start, size_done, whole = time.thread_time(), 0, sum(sizes)
    for done, (step, size) in enumerate(zip(steps, sizes, strict=True)):
        if done and (spent := time.thread_time() - start) > _TRIAL_SHARE * MAX_SECONDS:
            needed = spent / max(done / len(steps), size_done / whole)
            check_time(_repeats.get() * needed, spent, advice)
        yield step
        size_done += size
