"""Reading a file and comparing on it, as the rows grow: `python -m benchmarks.reading`."""

import csv
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from .timing import milliseconds, print_table

SIZES = (1_000, 10_000, 100_000)
HEADINGS = ["Format", "Rows", "Size", "Reading", "For each row", "Comparing", "Panels drawn", "Peak memory"]


def write_file(path, rows):
    from openpyxl import Workbook
    from sklearn.datasets import make_moons

    x, y = make_moons(rows, noise=0.35, random_state=0)
    columns = range(1, rows + 1), *x.round(6).T.tolist(), np.array(["upper", "lower"])[y].tolist()
    table = [("id", "width", "height", "kind"), *zip(*columns, strict=True)]
    if path.suffix == ".csv":
        with path.open("w", newline="") as file:
            csv.writer(file).writerows(table)
    else:
        book = Workbook()
        for row in table:
            book.active.append(row)
        book.save(path)


def measure(path, warm_up, rows):
    """Processor time with the default panels, and the peak memory of the whole process."""
    from ensemble_playground import compare
    from ensemble_playground.data.reading import Choice, read_table

    compare(data=read_table(warm_up.read_bytes(), Choice()).table)
    content, start = path.read_bytes(), time.process_time()
    table = read_table(content, Choice()).table
    reading = time.process_time() - start
    panels = compare(data=table)["panels"]
    comparing = time.process_time() - start - reading
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return [
        path.suffix[1:], f"{rows:,}", f"{len(content) / 2**20:.2f} MB", milliseconds(reading),
        f"{reading / rows * 1e6:.0f} µs", milliseconds(comparing),
        f"{sum('unavailable' not in panel for panel in panels)} of {len(panels)}", f"{peak / 2**20:.0f} MB",
    ]  # fmt: skip


def results(folder):
    # A new process for each task, so that no peak includes another's.
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for ending in ("csv", "xlsx"):
            warm_up, path = folder / f"warm_up.{ending}", folder / f"table.{ending}"
            pool.submit(write_file, warm_up, 200).result()
            for rows in SIZES:
                pool.submit(write_file, path, rows).result()
                yield pool.submit(measure, path, warm_up, rows).result()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print_table(HEADINGS, results(Path(folder)))
