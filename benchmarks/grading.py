"""How long `grade` takes for a class of 300, from a cold start: `python -m benchmarks.grading`."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ensemble_playground.homework.links import Work, mark_of, query_of

STUDENTS = 300
LESSONS = {"overfitting": {"p2.depth": "8"}, "plateau": {"p1.trees": "15"}, "jury": {"correlation": "0.08"}}
CHALLENGE = {"panels": "tree,bagging", "goal": "p2.fresh<13.5%", "free": "depth,trees"}
ASSIGNMENTS = {
    "three lessons": ({"tasks": ",".join(LESSONS)}, LESSONS),
    "a written challenge": (CHALLENGE, {"": {"depth": "5"}}),
}


def main() -> None:
    for name, (terms, changes) in ASSIGNMENTS.items():
        lines = ["id,link"]
        for student in (f"s{number}" for number in range(STUDENTS)):
            work = str(Work(changes, mark_of(student)))
            lines.append(f"{student},?{query_of(terms | {'student': student, 'work': work})}")
        with tempfile.TemporaryDirectory() as folder:
            (file := Path(folder, "class.csv")).write_text("\n".join(lines))
            command = [sys.executable, "-m", "ensemble_playground", "grade", f"?{query_of(terms)}", str(file)]
            began = time.perf_counter()
            summary = subprocess.run(command, check=True, capture_output=True, text=True).stderr.splitlines()[
                -1
            ]
        print(f"{name}: {time.perf_counter() - began:.1f} s. {summary}")


if __name__ == "__main__":
    main()
