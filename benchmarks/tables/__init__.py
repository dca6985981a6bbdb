"""Does Slopewise fit exactly the rows that were meant? A seeded benchmark of clean and messy tables.

Run with `python -m benchmarks.tables`. For a quick slice, call `run("clean", 200)` or `run("messy", 100)`.
A model wrote the kinds of table, and chose their proportions, in several sets and without sight of the
reader's rules. The first two sets look for traps, and the others are weighted towards everyday sheets.
"""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.tables.cases import Case, make_case
from benchmarks.tables.judge import Verdict, judge_formulas, judge_report


class Result(NamedTuple):
    case: Case
    report: Verdict
    formulas: Verdict | None


def run(family: str, count: int, seed: int = 0, kind: str | None = None) -> Iterator[Result]:
    """Judge the first `count` cases of a family in `cases.FAMILIES`, such as "clean" or "messy"."""
    with TemporaryDirectory() as folder:
        for index in range(count):
            case = make_case(family, seed, index, kind)
            yield Result(case, judge_report(case, Path(folder)), judge_formulas(case.table))
