"""Naming a table's columns, and finding the one that a user names."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate

from slopewise.addin.tables.table import Table
from slopewise.core.cells import fold, quote
from slopewise.core.data.names import quoted, suggestion
from slopewise.core.errors import AmbiguityError, OptionError

_UNIT = re.compile(r"[(\[].*[)\]]|.*[$€£¥%].*|in .*|.*000s?|usd|eur|gbp|units?|kg|km|m|h|hours|days")


@dataclass(frozen=True)
class Heading:
    column: int
    letter: str
    name: str
    spellings: frozenset[str]
    """Each folded text that names it; none if nothing stands over the column."""


class Headings:
    def __init__(self, table: Table) -> None:
        sheet = table.sheet
        rows = [[sheet.text(row, column) for column in table.columns] for row in table.header]
        names = _names(rows) if rows else [""] * len(table.columns)
        uses = Counter(map(fold, names))
        noun = "Row" if sheet.across else "Column"
        self.all: list[Heading] = []
        for place, (column, name) in enumerate(zip(table.columns, names, strict=True)):
            letter, parts = sheet.letter(column), [row[place] for row in rows]
            shown = (
                f"{noun} {letter}" if not name else name if uses[fold(name)] == 1 else f"{name} ({letter})"
            )
            spellings = {name, shown, *parts, " ".join(parts)} if name else set()
            self.all.append(Heading(column, letter, shown, frozenset(map(fold, spellings)) - {""}))
        self._table = table
        self._by_name, self._by_spelling = (defaultdict[str, list[Heading]](list) for _ in range(2))
        self._by_letter = {each.letter: [each] for each in self.all}
        for each in self.all:
            self._by_name[fold(each.name)].append(each)
            for spelling in each.spellings:
                self._by_spelling[spelling].append(each)

    def headed(self, wanted: str) -> list[Heading]:
        """The columns whose header is `wanted`, whatever its case or padding."""
        return self._by_name[fold(wanted)] or self._by_spelling[fold(wanted)]

    def matching(self, wanted: str) -> list[Heading]:
        """A header outranks a letter. `$B` is always the letter."""
        return self.headed(wanted) or self._by_letter.get(fold(wanted).removeprefix("$").upper(), [])

    def named(self, wanted: str) -> Heading:
        found = self.matching(wanted)
        if len(found) > 1:
            letters = " or ".join(each.letter for each in found)
            raise AmbiguityError(
                f"{len(found)} columns are headed {quote(wanted)}. Name one by its letter: {letters}."
            )
        if not found:
            names = [each.name for each in self.all]
            mend = suggestion(wanted, names) or f"Its columns are {quoted(names)}."
            raise OptionError(f"The table at {self._table.address} has no column {quote(wanted)}. {mend}")
        return found[0]

    def key(self, heading: Heading) -> str:
        """What names this column and no other."""
        return next(
            key
            for key in (heading.name, heading.letter, f"${heading.letter}")
            if self.matching(key) == [heading]
        )


def repeats_a_name(names: list[str]) -> bool:
    given = [fold(name) for name in names if name]
    return len(set(given)) < len(given)


def _names(rows: list[list[str]]) -> list[str]:
    """One name for each column from a header of one or more rows."""
    names = rows[-1]
    for above in reversed(rows[:-1]):
        if repeats_a_name(names):
            # A merged cell keeps its text in its first column.
            above = list(accumulate(above, lambda left, cell: cell or left, initial=""))[1:]
        elif not all(upper for upper, name in zip(above, names, strict=True) if name):
            # A word over some of the columns groups them, and is needed only where a column has no name.
            above = [
                upper if not name or _UNIT.fullmatch(fold(name)) else ""
                for upper, name in zip(above, names, strict=True)
            ]
        names = [f"{upper} {name}".strip() for upper, name in zip(above, names, strict=True)]
    return names
