"""What Summary, Forecast and Refresh share: the sheet that VBA sends, and the replies that it acts on."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from slopewise.addin.bridge.blocks import Message, single_values
from slopewise.addin.bridge.protocol import RANGE_NAME_PREFIX
from slopewise.addin.ribbon.drafts import new_draft
from slopewise.addin.ribbon.fingerprint import fingerprint, reference
from slopewise.addin.tables import Area, Candidate, Grid, Request, RowsInDoubtError
from slopewise.addin.tables.grid import ExcelTable, Formula
from slopewise.core.cells import fold, quote
from slopewise.core.column_options import quoted
from slopewise.core.options import parse_options

# Excel cannot open two workbooks of one name, so this is a name that no user would choose.
_DRAFT_NAME = "slopewise-temporary-draft"
# An InputBox shows about 1,000 characters, and grows with each line.
_MOST_LISTED = 16
# A control that is back at its default gives way to what is typed.
_DEFAULTS = {"log": "none", "model": "auto", "weighting": "auto"}


class Exchange:
    """One request from VBA. Drafts go under `home`."""

    def __init__(self, message: Message, home: Path) -> None:
        self.message, self.home, self.grid = message, home, _read_grid(message)
        self.areas = tuple(map(Area.parse, self.values("range")))

    def values(self, label: str) -> list[Any]:
        return single_values(self.message, label)

    def answered_by(self, action: Callable[["Exchange"], list[str]]) -> list[str]:
        """Doubtful rows become a Yes or No, which `confirmed` reads when the request comes again."""
        try:
            return action(self)
        except RowsInDoubtError as doubt:
            return ["confirm", doubt.question]

    def request(self) -> tuple[Request, bool]:
        """The selection with the ribbon's options, and whether to list all rows."""
        choices = {name: text.strip() for name, text in (block.cells for block in self.message["choice"])}
        all_rows = choices.pop("all_rows", "no") == "yes"
        weights = choices.pop("weights", "") or None
        typed = choices.pop("more", "")
        if by := choices.pop("by", ""):
            choices["by"] = quoted(by)
        chosen = [f"{name}={text}" for name, text in choices.items() if text and _DEFAULTS.get(name) != text]
        options = parse_options(";".join([*chosen, typed]))
        return self.confirmed(Request(self.areas, weights=weights, options=options)), all_rows

    def confirmed(self, request: Request) -> Request:
        """With the user's Yes or No on leaving out doubtful rows. No still leaves out the certain ones."""
        if not self.message["confirmed"]:
            return request
        (is_yes,) = self.values("confirmed")
        return replace(request, options=replace(request.options, totals="skip" if is_yes else "certain"))

    def reply(
        self, write: Callable[[Path], None], tracked: Sequence[Area] = (), watched: Sequence[Area] = ()
    ) -> list[str]:
        """Write a draft, and name it with the ranges that it tracks and the columns that make it stale."""
        formula, names = fingerprint(self.grid, watched) if watched else ("", {})
        for number, area in enumerate(tracked, start=1):
            names[f"{RANGE_NAME_PREFIX}{number}"] = "=" + reference(self.grid.sheet, area)
        with new_draft(self.home, _DRAFT_NAME) as path:
            write(path)
        return ["sheet", str(path), formula, *chain.from_iterable(names.items())]


def _read_grid(message: Message) -> Grid:
    columns = message["column"]
    top, numbers = columns[0].top, [column.left for column in columns]
    hidden_columns = zip(numbers, single_values(message, "hidden_column"), strict=True)
    return Grid(
        [column.cells for column in columns],
        top=top,
        left=numbers[0],
        workbook=single_values(message, "workbook")[0],
        sheet=single_values(message, "sheet")[0],
        hidden_rows={row for row, hidden in enumerate(message["hidden_rows"][0].cells, top) if hidden},
        hidden_columns={number for number, hidden in hidden_columns if hidden},
        merged=list(map(Area.parse, single_values(message, "merged"))),
        excel_tables=[
            ExcelTable(Area.parse(address), has_header, has_totals)
            for address, has_header, has_totals in (block.cells for block in message["excel_table"])
        ],
        formulas={
            block.left: {row: Formula(text) for row, text in enumerate(block.cells, block.top) if text}
            for block in message["formulas"]
        },
        formats=dict(zip(numbers, single_values(message, "format"), strict=True)),
        date1904=single_values(message, "date1904")[0],
    )


def ask_for_column(question: str, candidates: Sequence[Candidate], default: str) -> list[str]:
    lines = [f"{each.letter}:  {quote(each.name)}" for each in candidates[:_MOST_LISTED]]
    if len(candidates) > _MOST_LISTED:
        lines.append(f"and {len(candidates) - _MOST_LISTED} more, up to {candidates[-1].letter}")
    return ["ask", "\n".join([question, "", *lines]), default]


def key_of(answer: str, candidates: Sequence[Candidate]) -> str:
    """A letter that was listed means that column, even if another is headed by it."""
    return next((each.key for each in candidates if fold(each.letter) == fold(answer)), answer)
