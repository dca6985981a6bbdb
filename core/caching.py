"""Results that several parts of a report need, worked out once."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

_Key = TypeVar("_Key")
_Result = TypeVar("_Result")


def weakly_cached(function: Callable[[_Key], _Result]) -> Callable[[_Key], _Result]:
    """Keep each result for as long as its argument lives. A result must not refer to its argument."""
    known: WeakKeyDictionary[_Key, _Result] = WeakKeyDictionary()

    @wraps(function)
    def cached(key: _Key) -> _Result:
        if key not in known:
            known[key] = function(key)
        return known[key]

    return cached
