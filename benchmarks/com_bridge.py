"""Times LR_PVALUE against an ordinary xlwings function, through xlwings' real DLL and COM server.

Both run in one server, in turns, on fresh data for each call. Slopewise gets the typed arrays that its VBA
sends, and the peer gets rows of Variants, as from `Range.Value`. VBA's own packing loop is not included.
Times are the CPU time of both processes, which Windows counts in ticks, and so are taken over batches.

    python -m benchmarks.com_bridge

On Linux it runs itself under the Wine that `.ci/wine` sets up.
"""

import sys
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from slopewise.addin.bridge.blocks import CellKind
from slopewise.addin.bridge.protocol import ENTRY_MODULE, dll_name
from slopewise.addin.install import dll

REPEATS_BY_ROWS = {10: 200, 50: 200, 1_000: 100, 10_000: 20, 100_000: 5}
BATCHES = 4
BLANKS = 3
RTOL = 1e-6
PEER = """
import time

import numpy as np
import xlwings as xw
from scipy.stats import linregress


@xw.func
def cpu_time():
    return time.process_time()


@xw.func
@xw.arg("x", np.array)
@xw.arg("y", np.array)
def clean(x, y):
    return linregress(x, y).pvalue


@xw.func
@xw.arg("x", np.array)
@xw.arg("y", np.array)
def gappy(x, y):
    filled = ~np.isnan(y)
    return linregress(x[filled], y[filled]).pvalue
"""


def calls(server: Any, rows: int, messy: bool, random: np.random.Generator) -> list[Callable[[], float]]:
    """The peer's call and ours, on the same new data. The peer cannot take a header, so it gets none."""
    x = random.normal(size=rows)
    y = (x / rows**0.5 + random.normal(size=rows)).tolist()
    x_kinds, y_kinds, y_cells = bytearray(rows), bytearray(rows), list[float | None](y)
    for place in random.choice(rows, BLANKS * messy, replace=False):
        y_kinds[place], y_cells[place] = CellKind.BLANK, None

    def column(label: str, header: str, kinds: bytearray, numbers: list[float]) -> Any:
        if messy:
            return dll.com_column(label, bytes([CellKind.TEXT]) + kinds, [len(header), *numbers], header)
        return dll.com_column(label, bytes(kinds), numbers)

    blocks = [column("x", "Price", x_kinds, x.tolist()), column("y", "Sales", y_kinds, y)]
    ours = dll.com_array(["LR_PVALUE", False, dll.com_array(blocks)])
    theirs = dll.com_array([tuple(zip(x.tolist())), tuple(zip(y_cells))])
    return [
        lambda: server.CallUDF("peer", "gappy" if messy else "clean", theirs),
        lambda: server.CallUDF(ENTRY_MODULE, "formula", ours),
    ]


def compare(server: Any, rows: int, repeats: int, messy: bool) -> list[float]:
    """Mean milliseconds for the peer and for Slopewise, after a batch that warms both up."""
    random, seconds = np.random.default_rng([rows, messy]), np.zeros((BATCHES + 1, 2))

    def cpu_time() -> float:
        return float(time.process_time() + server.CallUDF("peer", "cpu_time", dll.com_array([])))

    for batch, spent in enumerate(seconds):
        pairs, answers = [calls(server, rows, messy, random) for _ in range(repeats)], []
        for side in (batch % 2, 1 - batch % 2):
            start = cpu_time()
            answers.append([pair[side]() for pair in pairs])
            spent[side] = cpu_time() - start
        np.testing.assert_allclose(*answers, rtol=RTOL)
    return list(1000 * seconds[1:].mean(axis=0) / repeats)


def measure(folder: Path) -> None:
    (folder / "peer.py").write_text(PEER)
    library = Path(sys.prefix, dll_name(64))
    command = dll.server_command(Path(sys.executable).with_name("pythonw.exe"))
    server = dll.activate(library, command, dll.START)
    try:
        server.Exec(f"import sys; sys.path.append({str(folder)!r})")
        print(f"{'Cells':<24}{'Rows':>9}{'Peer ms':>10}{'Ours ms':>10}{'Ratio':>8}")
        for messy, cells in enumerate(("numbers", f"header and {BLANKS} blanks")):
            for rows, repeats in REPEATS_BY_ROWS.items():
                peer, ours = compare(server, rows, repeats, bool(messy))
                print(f"{cells:<24}{rows:>9,}{peer:>10.2f}{ours:>10.2f}{peer / ours:>7.1f}x")
    finally:
        dll.activate(library, command, dll.STOP)


def main() -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        if sys.platform == "win32":
            measure(Path(folder))
            return 0
        wine = import_module("tests.addin.windows.wine")
        if not wine.is_ready():
            sys.exit("Wine and its Windows Python are not set up: run .ci/wine")
        python = wine.make_environment(Path(folder, "env"))
        status, output = wine.run(python, wine.windows_path(__file__), seconds=900)
        print(output, end="")
        return int(status)


if __name__ == "__main__":
    sys.exit(main())
