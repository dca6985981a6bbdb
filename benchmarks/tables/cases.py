"""Make a case from its seed and index: a table, how it is saved, and how its columns are asked for."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from statistics import StatisticsError

from xlsxwriter.utility import xl_col_to_name

from benchmarks.tables import (
    clean,
    clean_business,
    clean_industries,
    clean_offices,
    clean_records,
    clean_sectors,
    clean_studies,
    clean_teams,
    material,
    messy,
    messy_analyses,
    messy_business,
    messy_industries,
    messy_offices,
    messy_reports,
    messy_sectors,
    messy_teams,
    real,
)
from benchmarks.tables.table import Table

_LIKE_A_NUMBER = re.compile(
    rf"\W*\d|Q[1-4] \d|({'|'.join(material.MONTHS)}|Mon|Tue|Wed|Thu|Fri|Sat|Sun)\w*\W\d"
)

FAMILIES: dict[str, dict[str, tuple[int, Callable[[Random], Table]]]] = {
    "clean": {kind: (1, make) for kind, make in clean.KINDS.items()},
    "messy": messy.WEIGHTED_KINDS,
    "clean-2": {kind: (1, make) for kind, make in clean_records.KINDS.items()},
    "messy-2": messy_reports.WEIGHTED_KINDS,
    "clean-3": clean_studies.WEIGHTED_KINDS,
    "messy-3": messy_analyses.WEIGHTED_KINDS,
    "clean-4": clean_business.WEIGHTED_KINDS,
    "messy-4": messy_business.WEIGHTED_KINDS,
    "clean-5": clean_sectors.WEIGHTED_KINDS,
    "messy-5": messy_sectors.WEIGHTED_KINDS,
    "clean-6": clean_industries.WEIGHTED_KINDS,
    "messy-6": messy_industries.WEIGHTED_KINDS,
    "clean-7": clean_offices.WEIGHTED_KINDS,
    "messy-7": messy_offices.WEIGHTED_KINDS,
    "clean-8": clean_teams.WEIGHTED_KINDS,
    "messy-8": messy_teams.WEIGHTED_KINDS,
    "real": {"real_table": (1, real.real_table), "real_with_total": (1, real.real_with_total)},
}


@dataclass
class Case:
    kind: str
    seed: int
    index: int
    table: Table
    arguments: list[str]


def make_case(family: str, seed: int, index: int, kind: str | None = None) -> Case:
    """Naming the kind that an index would draw anyway gives the same case."""
    kinds = FAMILIES[family]
    weights = [weight for weight, _ in kinds.values()]
    kind = kind or Random(f"{seed} {index} {family}").choices(list(kinds), weights)[0]
    rng = Random(f"{seed} {index} {kind}")
    table = _fittable(rng, kinds[kind][1])
    _place(rng, table)
    return Case(kind, seed, index, table, _arguments(rng, table))


def _fittable(rng: Random, make: Callable[[Random], Table]) -> Table:
    while True:
        try:
            table = make(rng)
        except StatisticsError:  # workings on a constant column
            continue
        if table.is_fittable():
            return table


def _place(rng: Random, table: Table) -> None:
    if table.has_header and not table.titles and rng.random() < 0.12:
        material.add_titles(rng, table)
    table.workbook = table.workbook or table.excel_table or bool(table.merges) or rng.random() < 0.55
    if table.workbook:
        table.margin = rng.choice([0, 0, 0, 0, 1, 2])
        could_be_table = table.has_header and not table.merges and all(row.is_data for row in table.rows)
        table.excel_table = table.excel_table or (could_be_table and rng.random() < 0.15)


def _needs_no_names(table: Table) -> bool:
    """Two columns of numbers, the outcome on the right, and no dates or codes that could be a third."""
    others = (row[c] for row in table.data for c in range(len(table.header)) if c not in table.chosen)
    return (
        len(table.x) == 1 and table.x[0] < table.y and not any(_LIKE_A_NUMBER.match(str(v)) for v in others)
    )


def _arguments(rng: Random, table: Table) -> list[str]:
    if _needs_no_names(table) and rng.random() < 0.25:
        return []
    names = table.header
    if not table.has_header or rng.random() < 0.25:
        letters = [xl_col_to_name(table.margin + column) for column in range(len(names))]
        headers = {name.strip().upper() for name in names}
        names = [f"${letter}" if letter in headers else letter for letter in letters]
    return [f"--y={names[table.y]}", *(f"--x={names[column]}" for column in table.x)]
