"""The layers that docs/developing.md describes, held by reading the source."""

import ast
import json
from collections import Counter
from dataclasses import replace
from functools import cache
from graphlib import TopologicalSorter
from io import BytesIO
from pathlib import Path

import numpy as np
import openpyxl
import pytest

from slopewise.addin.report_json import as_json
from slopewise.addin.report_text import as_text
from slopewise.core.model import Fit
from slopewise.core.model.terms import INTERCEPT, Variable
from slopewise.core.report import Field, Report, ReportTable
from slopewise.core.report.regression import regression_report
from slopewise.core.report.sections import Findings, TableSection
from slopewise.core.words import Finding
from slopewise.core.words.slopes import Step, step_of
from slopewise.templates.report import write_report
from slopewise.templates.summary.workings import expression
from tests.libreoffice import recalculated
from tests.templates.summary.sheets import SOURCE, base_fit, fit_of, section

ROOT = Path(__file__).parents[1]
TREES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for package in ("core", "udfs", "templates", "addin")
    for path in (ROOT / package).rglob("*.py")
}


@cache
def imports(module):
    """Those inside functions and for type checking too."""
    found = set()
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.ImportFrom) and f"{node.module}.".startswith("slopewise."):
            source = node.module.partition(".")[2]
            names = (f"{source}.{alias.name}".lstrip(".") for alias in node.names)
            found |= {name if name in TREES else source for name in names}
        elif isinstance(node, ast.Import):
            found |= {alias.name.removeprefix("slopewise.") for alias in node.names} & TREES.keys()
    return found


def needs(module):
    found, waiting = set(), {module}
    while waiting:
        waiting = set().union(*map(imports, waiting)) - found
        found |= waiting
    return found


def attributes(module):
    return [node for node in ast.walk(TREES[module]) if isinstance(node, ast.Attribute)]


def test_no_import_cycle():
    order = list(TopologicalSorter({module: imports(module) for module in TREES}).static_order())
    assert order.index("core.model.terms") < order.index("core.model.fit") < order.index("addin.report")


@pytest.mark.parametrize(
    ("package", "barred"),
    [
        ("core", ("udfs", "templates", "addin")),
        ("udfs", ("templates", "addin")),
        ("templates", ("addin",)),
        ("addin.tables", ("core.model", "core.solver", "core.report", "templates")),
        ("core.report.sections", ("core.report.regression",)),
        ("templates.sheet", ("core.report.regression", "templates.summary")),
    ],
)
def test_each_layer_needs_only_those_below_it(package, barred):
    needed = set().union(*(needs(module) for module in TREES if module.startswith(package)))
    assert needed
    assert sorted(name for name in needed if name.startswith(barred)) == []


def test_only_the_model_reads_the_solvers_internals():
    outside = [module for module in TREES if not module.startswith(("core.model", "core.solver"))]
    assert [m for m in outside if any(name.startswith("core.solver.") for name in imports(m))] == []
    readers = {m for m in outside if {"solution", "problem"} & {node.attr for node in attributes(m)}}
    # A module that calls the solver's public entry may keep its own solution.
    assert {module for module in readers if "core.solver" not in imports(module)} == set()


def test_one_module_touches_xlsxwriters_private_parts():
    def pries(node):
        is_private = node.attr.startswith("_") and not node.attr.startswith("__")
        return is_private and getattr(node.value, "id", "") != "self"

    prying = [m for m in TREES if m.startswith("templates") and any(map(pries, attributes(m)))]
    assert prying == ["templates.xlsx"]


def test_no_two_classes_share_a_name():
    classes = (node.name for tree in TREES.values() for node in tree.body if isinstance(node, ast.ClassDef))
    assert [name for name, count in Counter(classes).items() if count > 1] == []


class Root(Variable):
    def column(self, x):
        return np.sqrt(x[self.predictor])

    def derivative(self, x, rates):
        return rates.get(self.predictor, 0.0) / (2 * self.column(x))


@step_of.register
def _(term: Root, fit, slope):
    return Step(1, f"When {term.name} is 1 higher", "+1 in its root")


@expression.register
def _(term: Root, values, page):
    return f"SQRT({values.cell(term.predictor)})"


def test_a_new_kind_of_term_is_a_class_with_its_sentence_and_its_excel_expression(tmp_path):
    spend = np.linspace(1, 100, 40)
    sales = 5 + 20 * np.sqrt(spend) + np.random.default_rng(0).normal(0, 1, 40)
    slope, intercept = np.polyfit(np.sqrt(spend), sales, 1)
    line = fit_of({"Spend": spend}, sales)
    fit = Fit(line.data, line.options, line.spec._replace(terms=(INTERCEPT, Root("SQRT(Spend)", 0))))
    report = regression_report(fit, SOURCE)

    assert f"When SQRT(Spend) is 1 higher, Sales is {slope:.3g}" in as_text(report)
    assert "* SQRT(Spend)" in as_text(report)
    (effect,) = json.loads(as_json(report))["effects"]
    assert (effect["change"], effect["effect"]) == ("+1 in its root", pytest.approx(slope, rel=1e-12))

    write_report(report, path := tmp_path / "root.xlsx")
    entry, predicted, *_ = section(recalculated(path)[0].active, "Prediction calculator")[1:]
    assert predicted[1] == pytest.approx(intercept + slope * np.sqrt(entry[1]), rel=1e-12)


FIELDS = [Field("store", "Store", "text"), Field("gain", "Gain", "estimate"), Field("p", "p", "p")]
NEW_SECTIONS = [
    TableSection(key="gains", title="Gains", table=ReportTable(FIELDS, [("Leeds", 1.5, float("nan"))])),
    Findings(key="advice", title="Advice", findings=[Finding("Next", "Open in York.")]),
]


@pytest.mark.parametrize(
    "report",
    [regression_report(base_fit(), SOURCE), Report(name="Stores", title="Stores", subtitle="", sections=[])],
    ids=["beside a fit", "with no fit"],
)
def test_a_new_section_appears_in_the_sheet_the_terminal_and_the_json(report):
    report = replace(report, sections=[*report.sections, *NEW_SECTIONS])
    write_report(report, stream := BytesIO())
    sheet = openpyxl.load_workbook(stream).active
    assert section(sheet, "Gains") == [["Store", "Gain", "p"], ["Leeds", 1.5, "n/a"]]
    assert section(sheet, "Advice") == [["Next", "Open in York."]]
    assert "Gains Store Gain p Leeds 1.500 - Advice - Open in York." in " ".join(as_text(report).split())
    printed = json.loads(as_json(report))
    assert printed["gains"] == [{"store": "Leeds", "gain": 1.5, "p": None}]
    assert printed["advice"] == [{"topic": "Next", "text": "Open in York."}]
