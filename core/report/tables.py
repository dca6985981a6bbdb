"""Tables with keyed columns. A number that does not exist is NaN, and a cell that does not apply is None."""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple, TypeAlias

from slopewise.core.cells import Unit

Cell: TypeAlias = str | float | bool | None
Kind: TypeAlias = Literal[
    "text", "flag", "count", "number", "amount", "estimate", "error", "t", "p", "ratio", "share"
]
"""What a field holds, which decides its format.

An amount is in the field's unit. A row's estimates and its error share enough digits to show the doubt. A
flag is shown by its label where it is true.
"""

_PLAIN = Unit()


class Field(NamedTuple):
    key: str
    label: str
    kind: Kind = "number"
    unit: Unit = _PLAIN
    sheet_only: bool = False


P = Field("p", "p", "p")
LOW_AND_HIGH = Field("low", "Low", "estimate"), Field("high", "High", "estimate")


class ReportTable(NamedTuple):
    fields: Sequence[Field]
    rows: Sequence[Sequence[Cell]]
    redundant: Collection[int] = ()
    """The rows whose numbers are NaN because their term repeats others."""

    def brief(self) -> "ReportTable":
        """Without the fields that only the sheet has room for."""
        kept = [at for at, field in enumerate(self.fields) if not field.sheet_only]
        if len(kept) == len(self.fields):
            return self
        rows = [[row[at] for at in kept] for row in self.rows]
        return ReportTable([self.fields[at] for at in kept], rows, self.redundant)


class Figure(NamedTuple):
    """One statistic of the whole."""

    label: str
    value: float
    kind: Kind = "number"
    short_label: str = ""
    """The terminal shows only the figures that have one."""
