"""A quick slice of benchmarks/tables, whose tables were written without sight of the rules."""

from collections import Counter

import pytest

from benchmarks.tables import run
from benchmarks.tables.cases import FAMILIES


def test_clean_tables_keep_every_value():
    results = list(run("clean", 600))
    outcomes = Counter(each.report.outcome for each in results)
    assert outcomes["wrong"] == 0
    assert outcomes["asked"] < 6
    formulas = Counter(each.formulas.outcome for each in results if each.formulas)
    assert formulas["wrong"] == 0
    assert formulas["refused"] < 6


def test_totals_are_never_fitted_unasked():
    outcomes = Counter(each.report.outcome for each in run("messy", 300))
    assert outcomes["wrong"] == 0
    assert outcomes["right"] >= 285


@pytest.mark.parametrize("family", [family for family in FAMILIES if "-" in family])
def test_the_other_sets_are_never_read_wrongly(family):
    outcomes = Counter(each.report.outcome for each in run(family, 150))
    assert outcomes["wrong"] == 0
    assert outcomes["right"] >= 125
