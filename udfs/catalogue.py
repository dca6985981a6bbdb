"""The formulas as data, read from their signatures and docstrings.

The VBA wrappers, the Function Wizard's help and the reference page are all generated from this.
"""

import inspect
from collections.abc import Callable
from typing import NamedTuple

from slopewise import udfs
from slopewise.udfs.definition import Help, Result


class Argument(NamedTuple):
    name: str
    help: str
    optional: bool
    kind: str


class CatalogueEntry(NamedTuple):
    name: str
    summary: str
    details: str
    function: Callable[..., Result]
    arguments: tuple[Argument, ...]

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(f'[{a.name}]' if a.optional else a.name for a in self.arguments)})"


def _describe(function: Callable[..., Result]) -> CatalogueEntry:
    summary, _, details = (inspect.getdoc(function) or "").partition("\n\n")
    arguments = []
    for name, parameter in inspect.signature(function).parameters.items():
        described: Help = parameter.annotation.__metadata__[0]
        arguments.append(Argument(name, described.text, parameter.default is None, described.kind))
    return CatalogueEntry(
        function.__name__, " ".join(summary.split()), " ".join(details.split()), function, tuple(arguments)
    )


FORMULAS = tuple(_describe(getattr(udfs, name)) for name in udfs.__all__)
