"""What speaks against a row apart from its numbers: its label, the lack of one, or an empty row above."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from slopewise.core.arrays import Indices
from slopewise.core.totals.clues import Clues
from slopewise.core.totals.words import Meaning, may_be_a_name, says_no_more

CERTAIN, DOUBTFUL = 1000.0, 20.0
"""The odds against chance at which a row is left out, and at which it is asked about."""
CERTAIN_ALONE, DOUBTFUL_ALONE = 10_000.0, 120.0
"""The same for one row with no sign, since every table has a last row and a largest one."""

# What each sign multiplies the odds by. None is enough by itself.
CALLED_TOTAL, SIGN = 300.0, 30.0
_MOST_WORDS, _BORNE_OUT = 3, 0.2


class Match(NamedTuple):
    odds: float
    meaning: Meaning = "total"


class Hypothesis(NamedTuple):
    """Rows that may sum up others, with the odds for each and for them all together."""

    odds: float
    matches: Mapping[int, Match]
    signed: Set[int]
    """Those of the rows whose signs count."""
    strays: Sequence[int]
    """Rows among them that they pass over."""
    is_weak: bool = False
    """Whether its only signs are labels that may be names, or labels of a mean, which many rows are near."""


NO_HYPOTHESIS = Hypothesis(0.0, {}, frozenset(), ())


class Signs:
    """The signs of some of a table's rows, by their places among those."""

    def __init__(self, rows: Indices, meanings: Mapping[int, Meaning], clues: Clues) -> None:
        def places(marked: Collection[int]) -> dict[int, int]:
            found = np.flatnonzero(np.isin(rows, list(marked))) if marked else rows[:0]
            return dict(zip(found.tolist(), rows[found].tolist(), strict=True))

        named = places(meanings)
        self.meanings = {place: meanings[at] for place, at in named.items()}
        self._words = {place: clues.names[at].lower() for place, at in named.items()}
        self._uses = Counter(self._words.values())
        self._odd, self._apart = places(clues.odd_labels).keys(), places(clues.after_gaps).keys()
        self.labelled = self._odd | named.keys()
        self.rows = (
            self._odd | self._apart | {at for at, word in self._words.items() if self._uses[word] == 1}
        )

    def may_be_a_name(self, at: int) -> bool:
        return at in self._words and may_be_a_name(self._words[at])

    def weigh(self, odds: float, matches: Mapping[int, Match], strays: Sequence[int] = ()) -> Hypothesis:
        """A sign counts once, and not if it is as common on other rows, as a category's name is."""
        words = {at: self._words[at] for at in matches if at in self._words}
        uses = Counter(words.values())
        borne_out = {at for at, match in matches.items() if match.odds >= _BORNE_OUT}
        named = {at for at, word in words.items() if at in borne_out and 2 * uses[word] > self._uses[word]}
        odd = self._odd & borne_out if 2 * len(self._odd & {*matches, *strays}) > len(self._odd) else set()
        apart = self._apart & borne_out
        count = min(_MOST_WORDS, len({self._words[at] for at in named})) + bool(odd) + bool(apart)
        fitting = {at for at in named if matches[at].meaning != "average"}
        is_total = any(self.meanings[at] == "total" and says_no_more(self._words[at]) for at in fitting)
        if any(matches[at].odds >= 1 for at in named | odd | apart):
            odds *= SIGN**count * (CALLED_TOTAL / SIGN if is_total else 1)
        is_weak = not odd and not apart and all(map(self.may_be_a_name, fitting))
        return Hypothesis(odds, matches, named | odd | apart, strays, is_weak)
