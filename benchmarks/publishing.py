"""How long `publish` takes from a cold start, and its file's size beside the estimate that it gave first.

python benchmarks/publishing.py [NAME ...]
"""

import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

CASES = {
    "default": [],
    "play": ["--slider", "noise:6", "--slider", "trees", "--play"],
    "every view": ["?runs=10", "--slider", "noise:6", "--views", "all"],
    "boosting": ["?panels=adaboost,gradient_boosting&learning_rate=0.3&view=loss"],
    "regression": ["?dataset=ripple&panels=tree,forest"],
    "six classes": ["?dataset=blobs&classes=6"],
    "real data": ["?dataset=breast_cancer&columns=all&panels=tree,forest&view=importance"],
}


def processor_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def measured(arguments: list[str], file: Path) -> str:
    command = [sys.executable, "-m", "ensemble_playground", "publish", *arguments, "-o", str(file)]
    began, used = time.perf_counter(), processor_seconds()
    said = subprocess.run(command, check=True, capture_output=True, text=True).stderr
    seconds, used = time.perf_counter() - began, processor_seconds() - used
    screens, estimate = re.findall(r"Screens: (\d+)\..* about ([\d.]+) MB", said)[0]
    return f"{screens} | {seconds:.1f} s | {used:.1f} s | {estimate} MB | {file.stat().st_size / 1e6:.1f} MB"


def main() -> None:
    print("| Case | Screens | Time | Processor | Estimate | Size |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or CASES:
            print(f"| {name} | {measured(CASES[name], Path(folder) / 'page.html')} |", flush=True)


if __name__ == "__main__":
    main()
