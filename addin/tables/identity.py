"""The columns that tell one row from another, and so name a row in a sentence."""

import re
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from slopewise.addin.tables.columns import Heading
from slopewise.addin.tables.marks import DATE, PLACEHOLDER
from slopewise.addin.tables.table import Table
from slopewise.core.cells import fold

_MOST_TRIED = 8
# A few names may repeat.
_DISTINCT = 0.9
_NAMES_AN_ID = re.compile(r"(.*[\s_.])?(id|code|key|ref|no|nr|number)\.?|.*#")


def identifying_columns(table: Table, unused: Sequence[Heading]) -> tuple[Heading, ...]:
    """A column of names, dates or IDs or, failing that, two that do it together, such as Store and Month."""

    def can_name(heading: Heading) -> bool:
        marks = table.marks(heading.column)
        is_words = 2 * int(np.count_nonzero((marks >= PLACEHOLDER) | (marks == DATE))) > table.height
        return is_words or bool(_NAMES_AN_ID.fullmatch(fold(heading.name)))

    named = list(filter(can_name, unused))[:_MOST_TRIED]
    for headings in (*combinations(named, 1), *combinations(named, 2)):
        rows = zip(*(table.sample(each.column) for each in headings), strict=True)
        keys = [key for key in rows if key[0] not in (None, "")]
        if keys and len(set(keys)) >= _DISTINCT * len(keys):
            return headings
    return ()
