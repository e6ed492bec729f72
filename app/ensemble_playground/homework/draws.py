"""Each student's data for a task: the first draw that does not meet the goal already, and can."""

from collections import Counter
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from ..core.memo import Memo
from ..core.messages import Message
from ..core.parameters import LARGEST_SEED
from ..settings import DataSettings, Settings
from .links import Values, changed
from .search import Budget, solve
from .tasks import LessonTask, Task, WrittenTask

# These decide which data a student gets. Changing one would change it under homework that is out.
MOST_DRAWS = 80
SAMPLE_IDS = [f"sample-{number}" for number in range(1, 7)]
LONG_SEARCHES, LONG_TRIES, SHORT_TRIES = 3, 100, 14
SEARCH_SECONDS = 20.0  # estimated: for the long searches together, and for all of one student's draws

Fairness = Literal["fair", "met_already", "unsolved"]


class Draw(NamedTuple):
    start: Values
    fairness: Fairness


class Trial(TypedDict):
    fair: bool
    verdict: Message


_hints: Memo[list[Values]] = Memo(2)
_draws: Memo[Draw] = Memo(24)


def _reseeded(task: Task, screen: Values, draw: int) -> Values:
    seed = int(screen.get(task.seed) or Settings.controls()[task.seed]["default"])
    return task.tidied(screen | {task.seed: str((seed + draw) % (LARGEST_SEED + 1))})


def _found_hints(task: WrittenTask) -> list[Values]:
    """What solves it for made-up students mostly does for real ones, and spares each a long search."""
    hints, budget = list[Values](), Budget(SEARCH_SECONDS)
    for student in [each for each in SAMPLE_IDS if not task.is_met(task.start, each)][:LONG_SEARCHES]:
        found = solve(task, task.start, student, hints, LONG_TRIES, budget)
        hints += [found] if found and found not in hints else []
    return hints


def solves(task: Task, start: Values, changes: Values, student: str) -> bool:
    """Within the locks, which may leave too little of a solution."""
    return task.is_met(task.held(start, changed(start, changes))[0], student)


def _is_solvable(task: Task, student: str, draw: int, budget: Budget) -> bool:
    start = _reseeded(task, task.start, draw)
    if isinstance(task, LessonTask):
        solved = _reseeded(task, changed(task.start, task.solution), draw)
        return task.is_met(task.held(start, solved)[0], student)
    assert isinstance(task, WrittenTask)
    hints = _hints.get(task.key, lambda: _found_hints(task))
    found = solve(task, start, student, hints, SHORT_TRIES, budget)
    if not hints:
        budget.seconds = 0  # other data is no likelier to help
    return found is not None


def _first_fair(task: Task, student: str, draws: int) -> Draw:
    budget, unsolved = Budget(SEARCH_SECONDS), None
    for draw in range(draws):
        if budget.seconds <= 0:
            break
        start = _reseeded(task, task.start, draw)
        budget.seconds -= task.seconds(start, student)
        if task.is_met(start, student):
            continue
        if _is_solvable(task, student, draw, budget):
            return Draw(start, "fair")
        unsolved = unsolved or Draw(start, "unsolved")
    return unsolved or Draw(task.start, "met_already")


def known_draw(task: Task, student: str) -> Draw | None:
    return _draws.find((task.key, student, True))


def drawn(task: Task, student: str, redraws: bool = True) -> Draw:
    def draw() -> Draw:
        if task.page != "theory":
            return _first_fair(task, student, MOST_DRAWS if redraws else 1)
        # That page's requests carry no id, so the link holds the student's own seed.
        start, fairness = _first_fair(task, student, 1)
        seed = DataSettings.from_query({"student": student}).personal(int(start.get("seed", 0)))
        own = start | {"seed": str(seed)} if redraws else start
        is_sound = isinstance(task, LessonTask) and solves(task, own, task.solution, student)
        return Draw(own, "fair") if is_sound and not task.is_met(own, student) else Draw(start, fairness)

    return _draws.get((task.key, student, redraws), draw)


def trial(task: Task, redraws: bool = True) -> Trial:
    """How the task works out for made-up students, for its teacher to know before handing it out."""
    for condition, outcome in zip(task.conditions, task.outcomes(task.start, SAMPLE_IDS[0]), strict=True):
        if isinstance(task, WrittenTask) and not outcome.numbers:
            return {"fair": False, "verdict": Message("tasks.trial.no_number", goal=condition)}
    counts = Counter(drawn(task, student, redraws).fairness for student in SAMPLE_IDS)
    worst = next((each for each, _ in counts.most_common() if each != "fair"), None) or "fair"
    verdict = Message(f"tasks.trial.{worst}", count=counts[worst], all=len(SAMPLE_IDS))
    return {"fair": worst == "fair", "verdict": verdict}
