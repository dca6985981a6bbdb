"""The likeliest division of a table into groups that each end in a subtotal, found by a beam search."""

import heapq
import math
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from slopewise.core.limits import paced
from slopewise.core.totals.signs import Hypothesis, Match
from slopewise.core.totals.sums import MEAN, Sums

# The prior odds of having subtotals, of a group as long as the one before, and of one that ends at a sign.
_ANY_GROUPS, _SAME_SIZE, _SIGNED = 0.3, 0.5, 2.0
# Those of what often breaks the pattern, of what seldom does, and of subtotals that stop before the end.
_OFTEN, _SELDOM, _STOPS_EARLY = 0.5, 0.05, 0.003
_PLAUSIBLE = 5.0
# The subtotal of one row repeats it. That keeps the groups in step, but is no proof that there are any.
_REPEAT = Match(100.0)
_BEAM = math.log(1e4)
_FIRST_WINDOW, _HITS_WEIGHED, _NEAR_ROWS, _LONGEST_RUN = 32, 3, 500, 1_000
_TOO_MANY = "The table has very many subtotals. Take them out, or add totals=keep if they are data."


class _Group(NamedTuple):
    size: int
    subtotal: int
    match: Match
    before: "_Group | None"


def after_groups(table: Sums) -> Hypothesis:
    count, signs = len(table.values), table.signs
    stops = [*sorted(signs.labelled), count]
    # For each row that a group may start at, the best way there and its log odds.
    groups: dict[int, _Group | None] = {0: None}
    scores, starts, top, leading, best, best_score = {0: 0.0}, [0], 0.0, 0.0, None, -math.inf
    for start in _in_order(starts, count):
        if last := groups[start]:
            left = count - last.subtotal - 1
            score = scores[start] + math.log(max(_STOPS_EARLY, _SELDOM**left, _OFTEN * (left <= last.size)))
            if score > best_score:
                best, best_score = last, score
        # The best way so far is always followed, even where another has run on ahead of it.
        leading = max(leading, scores[start])
        if start == count or scores[start] < min(leading, top - _BEAM):
            continue
        for end, odds, group in _moves(table, start, stops[bisect_right(stops, start)], last):
            score = scores[start] + math.log(odds)
            if end not in scores:
                heapq.heappush(starts, end)
            if score > scores.get(end, -math.inf):
                scores[end], groups[end], top = score, group, max(top, score)
    matches, strays, final = {}, list[int](), best
    while best:
        matches[best.subtotal] = best.match
        passed = range(best.before.subtotal + 1, best.subtotal - best.size) if best.before else ()
        # As many rows follow the last subtotal as followed the one before, such as an SD under each mean.
        strays += [*passed, *(range(best.subtotal + 1, count)[: len(passed)] if best is final else ())]
        # The row above a late first group is likely to be a subtotal that has gone stale.
        strays += [] if best.before or best is final else range(1, best.subtotal - best.size)[-1:]
        # Rows of zeros may be a group of their own, with a subtotal that only a label would show.
        start = best.subtotal - best.size
        zeros = int(table.values[start : best.subtotal].any(axis=1).argmax())
        strays += [start + zeros - 1] if zeros > 2 and best.subtotal not in signs.labelled else []
        best = best.before
    # Somewhere in a table, one row is the mean of a few before it.
    is_pattern = (
        sum(0.5 if match.meaning == "average" else match is not _REPEAT for match in matches.values()) >= 1
    )
    is_pattern |= not signs.labelled.isdisjoint(matches)
    # A campaign may be called All visitors, and one subtotal by itself is rare.
    prior = _ANY_GROUPS * (_SELDOM if len(matches) == 1 and signs.may_be_a_name(min(matches)) else 1)
    return signs.weigh(math.exp(min(best_score, 600)) * prior * is_pattern, matches, strays)


def _in_order(starts: list[int], count: int) -> Iterator[int]:
    """Empties a heap of rows, which may grow meanwhile."""
    for block in paced(range(0, count + 1, _LONGEST_RUN), _TOO_MANY):
        while starts and starts[0] < block + _LONGEST_RUN:
            yield heapq.heappop(starts)


def _moves(
    table: Sums, start: int, stop: int, last: _Group | None
) -> Iterator[tuple[int, float, _Group | None]]:
    """Each row that the next group could start at, with the odds and the groups so far. `stop` has a sign."""
    values, size, end = table.values, last.size if last else 0, min(stop + 1, len(table.values))
    # A row may be in no group, as the total of several groups is.
    if start in table.signs.labelled:
        yield start + 1, _OFTEN, last
    elif last or not start:
        yield start + 1, _SELDOM, last
    # Rows that add up to nothing may come before the first group.
    later = set() if start else _starts_of_runs(table, stop)
    yield from ((at, _SELDOM / at, None) for at in later)
    is_repeated = (
        start + 1 < end and not (np.abs(values[start + 1] - values[start]) > table.chance.step / 2).any()
    )
    if is_repeated and start not in table.signs.labelled and (start + 1 == stop or values[start].any()):
        is_likely = start + 1 == stop or start + 2 == len(values)
        yield start + 2, _PLAUSIBLE if is_likely else _OFTEN, _Group(1, start + 1, _REPEAT, last)
    likely = {stop, start + size, *(at - 1 for at in later)}
    moves = list(_subtotals(table, start, stop, last, likely))
    yield from moves
    # A total to date takes in the one before.
    if last and last.subtotal == start - 1 and all(group.match.odds < _PLAUSIBLE for _, _, group in moves):
        yield from _subtotals(table, start - 1, stop, last, {stop})


def _subtotals(
    table: Sums, start: int, stop: int, last: _Group | None, likely: set[int]
) -> Iterator[tuple[int, float, _Group]]:
    """The rows that may sum up those from `start`."""
    end = min(stop + 1, len(table.values))
    ends = np.array([at for at in {*likely, *_sums_from(table, start, stop)} if start + 1 < at < end])
    if not len(ends):
        return
    rows = table.chance.of(ends, table.values[last.subtotal] if last else np.nan)
    totals, means = table.odds(ends, rows, *table.between(start, ends))
    for at, as_total, as_mean in zip(ends.tolist(), totals.tolist(), means.tolist(), strict=True):
        # Subtotals are seldom means, but if the first is then all are.
        as_one_of_many = as_mean / (1 if table.signs.meanings.get(at) == "average" else MEAN)
        match = Match(as_total) if as_total > as_one_of_many else Match(as_mean, "average")
        odds, size = max(as_total, as_one_of_many), at - start
        prior = _SIGNED if at == stop else _SAME_SIZE if last and size == last.size else 1 / (size + 1)
        # With no sign, a row must add up plausibly, and in the same way as the subtotal before.
        is_plausible = odds > _PLAUSIBLE and (not last or match.meaning == last.match.meaning)
        if is_plausible or at == stop:
            yield (
                at + 1,
                (odds if last and is_plausible else match.odds) * prior,
                _Group(size, at, match, last),
            )


def _sums_from(table: Sums, start: int, stop: int) -> Iterator[int]:
    """The nearest rows that are the sum of those from `start` in some column, or their mean in all."""
    first, size, step, most = start + 2, _FIRST_WINDOW, table.chance.step, 0
    while first < stop:
        rows = slice(first, min(stop, first + size))
        values, (sums, counts) = table.values[rows], table.between(start, rows)
        hits = (np.abs(values - sums) <= table.chance.rounding(values, counts)).sum(axis=1)
        hits += (np.abs(values - sums / counts) <= step / 2).all(axis=1)
        best = np.flatnonzero(hits)[np.argsort(-hits[hits > 0], kind="stable")[:_HITS_WEIGHED]]
        yield from (first + best).tolist()
        most = max(most, hits.max())
        # A subtotal may leave a column empty, or hold a price there, so a partial hit must do in time.
        is_found = most >= len(step) or (most and rows.stop - start > _NEAR_ROWS)
        first, size = stop if is_found else first + size, 4 * size


def _starts_of_runs(table: Sums, stop: int) -> set[int]:
    """Where a run starts that adds up to one of the largest rows, or to `stop`."""
    values, starts = table.values, set()
    largest = np.argpartition(-np.nansum(np.abs(values) / table.chance.step, axis=1), _HITS_WEIGHED)
    for end in {*largest[:_HITS_WEIGHED].tolist(), stop} - {len(values)}:
        first = max(2, end - _LONGEST_RUN)
        sums, counts = table.between(slice(first, max(first, end - 1)), end)
        hits = (np.abs(values[end] - sums) <= table.chance.rounding(values[end], counts)).sum(axis=1)
        starts |= {first + int(hits.argmax())} if 2 * hits.max(initial=0) >= values.shape[1] else set()
    return starts
