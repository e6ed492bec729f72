"""One plain sentence about a result, which also says when the ensemble did not help."""

import math
from functools import reduce

from ..core.arrays import Json
from ..core.messages import Message
from ..data.dataset import Dataset


def error_text(error: float, classes: int) -> str:
    return f"{error:.1%}" if classes else f"{error:.3g}" if error < 1000 else f"{error:,.0f}"


def _chance_gap(error: float, dataset: Dataset) -> float:
    """How far apart two equally good models' errors typically fall, on this many points."""
    spread = math.sqrt(error * (1 - error)) if dataset.classes else math.sqrt(2) * error
    return spread * math.sqrt(2 / dataset.sizes[dataset.headline])


def summarise(panels: list[Json], dataset: Dataset) -> Message:
    part = dataset.headline
    drawn = [panel for panel in panels if panel["error"][part] is not None]
    if not drawn:
        return Message("summary.nothing")

    def error(panel: Json) -> float:
        return float(panel["error"][part])

    def name(panel: Json) -> Message:
        repeated = sum(other["title"].text() == panel["title"].text() for other in panels) > 1
        place = next(place for place, other in enumerate(panels, 1) if other is panel)
        return Message("summary.numbered" if repeated else "summary.named", title=panel["title"], place=place)

    def gain(before: Json, after: Json) -> int:
        gap = error(before) - error(after)
        return (
            0
            if abs(gap) <= _chance_gap((error(before) + error(after)) / 2, dataset)
            else 1
            if gap > 0
            else -1
        )

    where = Message(f"summary.on_{part}", count=f"{dataset.sizes[part]:,}")
    singles = [panel for panel in drawn if panel["size"] == 1]
    ensembles = [panel for panel in drawn if panel["size"] > 1]
    best = min(ensembles or singles, key=error)
    values = {"best": name(best), "error": error_text(error(best), dataset.classes), "where": where}
    if len(drawn) == 1:
        sentences = [Message("summary.alone", **values)]
    else:
        comparable = bool(singles and ensembles)
        rival = min(singles if comparable else (panel for panel in drawn if panel is not best), key=error)
        verdict = (
            ["level", "helped", "hurt"][gain(rival, best)]
            if comparable
            else ["close", "ahead"][gain(rival, best)]
        )
        rival_error = error_text(error(rival), dataset.classes)
        verdict = "equal" if comparable and rival_error == values["error"] else verdict
        sentences = [Message(f"summary.{verdict}", **values, rival=name(rival), rival_error=rival_error)]
        idle = [panel for panel in ensembles if verdict == "helped" and gain(rival, panel) < 1]
        sentences += [Message("summary.idle", title=name(panel)) for panel in idle[:1]]
    if "members" in best and gain(best, member := min(best["members"], key=error)) > 0:
        member_error = error_text(error(member), dataset.classes)
        sentences.append(Message("summary.member_wins", member=member["name"], error=member_error))
    if dataset.classes and not (dataset.train.y != dataset.train.y[0]).any():
        return Message("summary.one_class")
    return reduce(lambda first, second: Message("summary.both", first=first, second=second), sentences)
