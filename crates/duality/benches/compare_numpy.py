"""Times the discrete Legendre transform beside NumPy's maximum over the outer product, then its growth with size.

Run from the workspace: python3 crates/duality/benches/compare_numpy.py
"""

import json
import math
import os
import statistics
import subprocess
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

COMPARED_POINTS = 10_000
# By default glibc hands large blocks back to the kernel, so only large sizes pay for fresh pages on every run.
KEEP_FREED_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**32)}
SHAPES: dict[str, Callable[[Array], Array]] = {
    "convex": lambda points: points * points / 2,
    "wavy": lambda points: points * points / 2 + np.sin(5 * points),
    "noisy": lambda points: points * points / 2 + np.sin(1e6 * points * points),
}


class Measurement(NamedTuple):
    seconds: float
    bytes: int
    checksum: float


def build() -> str:
    """Builds the Rust benchmark and returns its path."""
    command = ["cargo", "bench", "-p", "pacproof-duality", "--bench", "legendre", "--no-run", "--message-format=json"]
    lines = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return next(path for line in lines if (path := json.loads(line).get("executable")))


def measure_ours(executable: str, count: int, shape: str, keep_freed_memory: bool = False) -> Measurement:
    environment = {**os.environ, **(KEEP_FREED_MEMORY if keep_freed_memory else {})}
    return Measurement(**json.loads(subprocess.check_output([executable, str(count), shape], env=environment)))


def measure_numpy(count: int, shape: str) -> Measurement:
    axis = 2 * np.arange(count) / (count - 1) - 1
    points, slopes = 4 * axis, 5 * axis
    values = SHAPES[shape](points)
    times = []
    for _ in range(5):
        start = time.perf_counter()
        # Subtracting in place spares NumPy a second table.
        table = np.outer(slopes, points)
        table -= values
        conjugate = table.max(axis=1)
        times.append(time.perf_counter() - start)
        size = table.nbytes
        del table
    return Measurement(statistics.median(times), size, float(conjugate.sum()))


def main() -> None:
    executable = build()
    print(f"| {COMPARED_POINTS:,} points | NumPy {np.__version__} | pacproof | Ratio |\n| --- | --- | --- | --- |")
    for shape in SHAPES:
        ours, theirs = measure_ours(executable, COMPARED_POINTS, shape), measure_numpy(COMPARED_POINTS, shape)
        if not math.isclose(ours.checksum, theirs.checksum, rel_tol=1e-9):
            raise SystemExit(f"the results differ for {shape}: {ours.checksum} against {theirs.checksum}")
        ratio = theirs.seconds / ours.seconds
        print(f"| {shape} | {theirs.seconds * 1e3:.0f} ms | {ours.seconds * 1e6:.0f} µs | {ratio:,.0f} |")
    print("\n| Points | Time | Per point | With memory reused | Peak memory | Per point |\n" + "| --- " * 6 + "|")
    for count in (10**4, 10**5, 10**6, 10**7):
        ours = measure_ours(executable, count, "convex")
        reusing = measure_ours(executable, count, "convex", keep_freed_memory=True)
        print(
            f"| {count:,} | {ours.seconds * 1e3:.3g} ms | {ours.seconds / count * 1e9:.1f} ns "
            f"| {reusing.seconds / count * 1e9:.1f} ns | {ours.bytes / 1e6:.3g} MB | {ours.bytes / count:.0f} B |"
        )


if __name__ == "__main__":
    main()
