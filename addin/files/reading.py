"""What the readers of every format share."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, repeat, zip_longest
from typing import Any

from slopewise.addin.files.limits import check_cells
from slopewise.addin.files.progress import Progress
from slopewise.addin.tables import Area, Grid

_BATCH_ROWS = 2_000
_NO_CELLS = (None,) * _BATCH_ROWS


@dataclass(frozen=True)
class Reading:
    """What to read of a file, and whom to tell on the way."""

    sheet: str | None = None
    area: Area | None = None
    """The only cells that are wanted. A reader may give more."""
    encoding: str | None = None
    progress: Progress = lambda done, total: None
    preview: Callable[[Grid, int], None] = lambda head, rows: None
    """Shown the first rows of a large sheet and its full height, so that it can refuse before the rest."""


class PackedColumn(Sequence[Any]):
    """Cells in batches. One that is all text is kept as one string, in a seventh of the memory."""

    def __init__(self, batches: list[Sequence[Any]], height: int) -> None:
        self._batches, self._height = batches, height
        self._opened: tuple[int, Sequence[Any]] = -1, ()

    def _batch(self, place: int) -> Sequence[Any]:
        if self._opened[0] != place:
            batch = self._batches[place]
            self._opened = place, batch.split("\0") if isinstance(batch, str) else batch
        return self._opened[1]

    def __len__(self) -> int:
        return self._height

    def __iter__(self) -> Iterator[Any]:
        return chain.from_iterable(map(self._batch, range(len(self._batches))))

    def __getitem__(self, at: Any) -> Any:
        if isinstance(rows := range(self._height)[at], int):
            return self._batch(rows // _BATCH_ROWS)[rows % _BATCH_ROWS]
        first, skipped = divmod(rows.start, _BATCH_ROWS)
        cells = chain.from_iterable(map(self._batch, range(first, len(self._batches))))
        return list(islice(cells, skipped, skipped + max(rows.stop - rows.start, 0), rows.step))


def _packed(cells: Sequence[Any]) -> Sequence[Any]:
    with suppress(TypeError):
        if (joined := "\0".join(cells)).count("\0") < len(cells):
            return joined
    return cells


def gather_columns(
    rows: Iterable[Sequence[Any]], height: int, place: str, progress: Progress
) -> list[PackedColumn]:
    """Turn rows into columns, a batch at a time so that both are never held whole. None pads short rows."""
    columns: list[list[Sequence[Any]]] = []
    remaining, done = iter(rows), 0
    while batch := list(islice(remaining, _BATCH_ROWS)):
        if (width := max(map(len, batch))) > len(columns):
            check_cells(place, width * height)
            columns.extend([_NO_CELLS] * (done // _BATCH_ROWS) for _ in range(width - len(columns)))
        batches = chain(zip_longest(*batch), repeat(_NO_CELLS[: len(batch)]))
        for column, cells in zip(columns, batches, strict=False):
            column.append(_packed(cells))
        done += len(batch)
        progress(done, max(done, height))
    return [PackedColumn(batches, done) for batches in columns]
