from itertools import count

import numpy as np
import pytest

from slopewise.core import LogisticFit, Options, fit
from slopewise.core.analyses.effects import average_effects
from slopewise.core.checks import diagnose
from slopewise.core.errors import NUM, LimitError
from slopewise.core.limits import FITS_IN_CHECKS, paced, repeated
from slopewise.core.model.subfits import fit_windows
from slopewise.udfs import LR_CHECKS, LR_EXPLAIN, LR_SLOPE, LR_SUMMARY


@pytest.fixture
def run(monkeypatch):
    """Takes steps that each last so many seconds on a clock of its own, which it returns."""
    clock = []
    monkeypatch.setattr("time.thread_time", lambda: sum(clock))

    def take(seconds, sizes=None):
        for step in paced(seconds, "Use less.", sizes):
            clock.append(step)

    take.clock = clock
    return take


def test_a_job_of_minutes_is_refused_after_a_second(run):
    with pytest.raises(LimitError, match=r"about 250 seconds, past the limit of 60\. Use less\."):
        run([0.25] * 1000)
    assert sum(run.clock) == 1.25


@pytest.mark.parametrize(
    ("seconds", "sizes"),
    [([0.25] * 230, None), ([0.5] + [0.01] * 2000, None), ([5.0] + [0.01] * 99, [100_000] + [10] * 99)],
    ids=["just under", "a slow start", "one large step"],
)
def test_a_job_under_a_minute_runs_to_its_end(run, seconds, sizes):
    run(seconds, sizes)
    assert run.clock == seconds


@pytest.mark.parametrize(("options", "outlier"), [("", 500.0), ("within=x1", 0.0)])
def test_checks_that_would_repeat_a_slow_fit_for_minutes_are_refused(monkeypatch, options, outlier):
    rng = np.random.default_rng(2)
    x = np.column_stack([rng.integers(50, size=6000), rng.normal(size=(6000, 3))])
    y = x.sum(axis=1) + rng.uniform(size=6000)
    y[7] += outlier
    quick = fit(x, y, options)
    with monkeypatch.context() as slowly:
        slowly.setattr("time.thread_time", count(step=15).__next__)
        slow = fit(x, y, options)
    assert diagnose(quick)
    with pytest.raises(LimitError, match="Use fewer rows or fewer predictors"):
        diagnose(slow)


def test_a_fit_that_is_to_be_checked_is_refused_at_its_start(run):
    with pytest.raises(LimitError, match="about 100 seconds"), repeated(FITS_IN_CHECKS):
        run([0.25] * 80)
    assert sum(run.clock) == 1.25
    run([0.25] * 80)


@pytest.mark.parametrize(("seed", "formula"), list(enumerate([LR_CHECKS, LR_EXPLAIN, LR_SUMMARY])))
def test_formulas_with_checks_leave_time_for_them(monkeypatch, seed, formula):
    rng = np.random.default_rng(seed)
    x, y = np.column_stack([np.arange(300) % 20, rng.normal(size=(300, 9))]), rng.normal(size=300)
    monkeypatch.setattr("time.thread_time", count(step=3).__next__)
    assert formula(x, y, "within=x1") == NUM
    assert len(LR_SLOPE(x, y, "within=x1")) == 9


def test_setting_up_a_logistic_fits_rows_is_done_once_and_sets_no_pace(run, monkeypatch):
    rng = np.random.default_rng(3)
    model = fit(1.0 * (rng.random((2000, 40)) < 0.4), rng.integers(2, size=2000), "model=logistic")
    build = LogisticFit.at
    monkeypatch.setattr(LogisticFit, "at", lambda *rows: run.clock.append(2.0) or build(*rows))
    assert len(average_effects(model)) == 40
    assert run.clock == [2.0]


def test_windows_that_each_go_over_their_rows_are_refused_by_the_whole_job(monkeypatch):
    x = np.arange(60_000.0) % 97
    monkeypatch.setattr("time.thread_time", count(step=1.1).__next__)
    monkeypatch.setattr("slopewise.core.solver.batch._CHUNK_CELLS", 45_000)
    with pytest.raises(LimitError, match="a shorter window"):
        fit_windows(fit(x, 3 * x, "totals=keep").data, Options(), 50)


def test_a_slow_search_for_subtotals_is_refused(monkeypatch):
    rows = np.random.default_rng(0).uniform(10, 90, (4000, 3, 2)).round(2)
    rows[:, 2] = rows[:, :2].sum(axis=1)
    monkeypatch.setattr("time.thread_time", count(step=10).__next__)
    with pytest.raises(LimitError, match="very many subtotals"):
        fit(*rows.reshape(-1, 2).T)
