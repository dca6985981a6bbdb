"""A report, and the kinds of section that any analysis can fill. Each renderer has one function for each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum, auto
from typing import dataclass_transform

from slopewise.core.arrays import Floats
from slopewise.core.cells import Unit
from slopewise.core.checks.result import Check, Verdict
from slopewise.core.data.dataset import Dataset
from slopewise.core.data.source import Source
from slopewise.core.options import Options
from slopewise.core.report.tables import Cell, Figure, ReportTable
from slopewise.core.words import Finding, count_of, left_out_notice


class Part(IntEnum):
    """Where a section stands on the sheet. The terminal keeps the report's own order."""

    FIRST_PAGE = auto()
    WHAT_IF = auto()
    DETAILS = auto()
    APPENDIX = auto()


@dataclass_transform(kw_only_default=True, frozen_default=True)
@dataclass(frozen=True, kw_only=True)
class Section:
    """Each kind is a dataclass. A renderer passes over one that it has no function for, such as a chart."""

    title: str
    note: str = ""
    part: Part = Part.DETAILS

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)


class Findings(Section):
    findings: Sequence[Finding]
    title: str = "The answer"
    part: Part = Part.FIRST_PAGE
    headline: str = ""
    """Stands in for the title in the terminal."""
    warning: str = ""
    """For the terminal, which has no banner for the report's `notice`."""
    asides: Sequence[Finding] = ()
    """For the terminal too. The sheet has them beside the table that they are about."""
    key: str = ""
    """The section's name in the JSON, which leaves out a section that has none."""


class Trust(Section):
    verdict: Verdict
    checks: Sequence[Check]


class TableSection(Section):
    table: ReportTable
    key: str = ""
    """The section's name in the JSON. One that has none is detail, for the sheet alone."""
    caption: str = ""
    """Stands in for the title and the note in the terminal."""
    most_lines: int | None = None
    """How many rows the terminal shows."""
    json_only: bool = False


class Correlations(TableSection):
    """The sheet shades its cells from -1 to 1."""


class Figures(Section):
    figures: Sequence[Figure]


class Bars(Section):
    name: str
    """The chart's own title."""
    bars: Sequence[tuple[str, float]]
    unit: Unit


class Ranges(Section):
    name: str
    axis: str
    names: Sequence[str]
    figures: Floats
    """A row for each name: its estimate, low and high."""


class Equation(Section):
    text: str


class Provenance(Section):
    """Where the data came from, and which rows of it were left out."""

    source: Source
    data: Dataset
    options: str


@dataclass(frozen=True, kw_only=True)
class Report:
    name: str
    """For the sheet's tab, such as "Summary of Sales"."""
    title: str
    subtitle: str = ""
    sections: Sequence[Section]
    notice: str = ""
    """Stands under the title."""
    notice_is_warning: bool = False
    facts: Mapping[str, Cell] = field(default_factory=dict)
    """The JSON's first keys."""
    user_names: Sequence[str] = ()
    """The headers and categories that the texts quote, so that the sheet can cut long ones short."""
    settings: str = ""
    """What the sheet keeps for Refresh."""
    date1904: bool = False
    """Whether the sheet will be copied into a workbook with that date system."""

    def made_from(self, data: Dataset, options: Options, source: Source, date1904: bool) -> "Report":
        """With all that it must say of its data: in the subtitle, in the notice and in a last section."""
        provenance = Provenance(title="Where this came from", source=source, data=data, options=str(options))
        subtitle = (self.subtitle, f"{count_of(data.n, 'row')} from {source}", str(options))
        roles = data.inputs.roles
        columns = data.inputs.columns if roles.by is None else (*data.inputs.columns, roles.x[roles.by])
        return replace(
            self,
            subtitle="  ·  ".join(filter(None, subtitle)),
            sections=[*self.sections, provenance],
            notice=left_out_notice(data),
            notice_is_warning=any(entry.faulty for entry in data.left_out),
            facts={"outcome": data.outcome.name, "n": data.n, **self.facts},
            user_names=[name for column in columns for name in (column.name, *column.levels)],
            settings=source.settings,
            date1904=date1904,
        )


def by_group(key: str, title: str, texts: Mapping[str, str]) -> list[Section]:
    """What there is to say of each group, if anything."""
    findings = [Finding(name, f"{name}: {text}") for name, text in texts.items() if text]
    return [Findings(key=key, title=title, part=Part.DETAILS, findings=findings)] if findings else []
