"""A glance at the numbers, so that a formula on plain data does not pay for the search."""

import numpy as np

from slopewise.core.arrays import Floats

_NEAR, _STALE = 2e-3, 2.3
_FOOT_ROWS = 7
_FEW_ROWS, _SHORT, _MANY_ROWS = 12, 60, 2_000


def may_hold_totals(columns: list[Floats]) -> bool:
    """Whether any row may be a sum, a mean or a forecast. The outcome comes first."""
    is_ruled_out = False
    for column in columns:
        if verdict := _largest_is_a_sum(column):
            return True
        is_ruled_out |= verdict is not None
    return _ends_in_mean_or_forecast(columns) or (not is_ruled_out and _running_total_meets_a_row(columns[0]))


def _largest_is_a_sum(values: Floats) -> bool | None:
    """Among positive numbers, if any row is a sum of its neighbours then the largest is. None for others."""
    at = int(values.argmax()) if len(values) <= _MANY_ROWS else _long_argmax(values)
    largest = values.item(at)
    if largest <= 0:
        return None
    # With subtotals among them, the neighbours add up to two or three times the total.
    near, far, is_outdone = _slack(largest), 3.1 * largest, False
    for side in (values[at + 1 :], values[at - 1 :: -1] if at else values[:0]):
        total = 0.0
        for count, value in enumerate(side[:_FEW_ROWS].tolist()):
            if value < 0:
                return None
            total += value
            if total > far:
                is_outdone = True
                break
            if count and total > near and (total + near) % largest < 2 * near:
                return True
        else:
            if len(side) > _FEW_ROWS and _reaches_exactly(side, largest, 5 * near):
                return True
    # A total that has gone stale, or was sorted in among its rows, is still about as large as all of them.
    return not is_outdone and _sum(values) < _STALE * largest


def _long_argmax(values: Floats) -> int:
    """numpy's argmax copies a read-only array, so it is shown only the run that holds the largest."""
    start = _MANY_ROWS * int(np.maximum.reduceat(values, np.arange(0, len(values), _MANY_ROWS)).argmax())
    return start + int(values[start : start + _MANY_ROWS].argmax())


def _sum(values: Floats) -> float:
    """Neither way warns of an overflow."""
    return sum(values.tolist()) if len(values) <= _SHORT else float(np.einsum("i->", values))


def _reaches_exactly(side: Floats, largest: float, near: float) -> bool:
    with np.errstate(all="ignore"):
        shares = side[:_MANY_ROWS].cumsum() / largest
    if len(side) > _MANY_ROWS and shares[-1] < 3:
        return True
    return bool((np.abs(shares[:, None] - (1, 2, 3)) < near / largest).any())


def _running_total_meets_a_row(values: Floats) -> bool:
    """At the first total the running total is twice the row, counting from one end or the other."""
    head, tail = values[:_MANY_ROWS], values[: -_MANY_ROWS - 1 : -1]
    with np.errstate(all="ignore"):
        for side in (head, tail):
            running = side.cumsum()
            at = int(np.abs(running / side - 2).argmin())
            if abs(running.item(at) - 2 * side.item(at)) <= _slack(side.item(at)):
                return True
        total = running.item(-1) if len(tail) == len(values) else float(values.sum())
    ends = (values.item(0), values.item(-1))
    return any(abs(total - parts * end) < 5 * _slack(end) for end in ends for parts in (2, 3))


def _ends_in_mean_or_forecast(columns: list[Floats]) -> bool:
    """Those have more decimals than typed numbers, or equal the mean, or lie on one line."""
    y = columns[0]
    first, foot = y.item(0), y[-_FOOT_ROWS:].tolist()
    y1, y2, y3 = foot[-3:]
    if _is_typed(first) and not _is_typed(y3) and _is_typed(y.item(1)):
        return True
    # From the end, take off each row in turn: a mean may have other statistics under it.
    count, slack = len(y), _slack(first) / 4
    total = _sum(y)
    if abs(first - total / count) < slack:
        return True
    for value in foot[: -min(_FOOT_ROWS, count - 2) : -1]:
        if abs(value - total / count) < slack + 1e-9 * abs(value):
            return True
        total, count = total - value, count - 1
    x1, x2, x3 = columns[-1][-3:].tolist()
    bend = (y3 - y2) * (x2 - x1) - (y2 - y1) * (x3 - x2)
    return len(columns) == 2 and abs(bend) < min(_slack(y3), abs(y3 - y2) / 50) * abs(x2 - x1)


def _slack(value: float) -> float:
    """How far rounding may have moved a number."""
    if not _is_typed(value):
        return 1e-9 * abs(value)
    return min(_NEAR * abs(value), 0.1 if value % 1 else 2.0)


def _is_typed(value: float) -> bool:
    return (value * 1000 + 1e-4) % 1 < 2e-4
