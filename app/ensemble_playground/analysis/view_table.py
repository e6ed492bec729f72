"""Every view that the server computes. Routes, lessons, OpenAPI and the page's requests follow from it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, get_args, get_origin, get_type_hints

from ..experiment import Experiment
from .views import (
    ambiguity,
    calibration,
    combiner,
    crowd,
    dependence,
    diagram,
    disagreement,
    drawing,
    grow,
    importance,
    loss_curves,
    margins,
    members,
    playback,
    rounds,
    stability,
    strips,
    sweeps,
    variance,
    votes,
)

WINDOW = ("zoom", "through", "slice")  # what a view with a map reads


@dataclass(frozen=True)
class View:
    compute: Callable[[Experiment], Any]  # gives a typed result, or an iterator of frames to stream
    summary: str
    reads: tuple[str, ...] = ()  # settings, beyond those of the data and the models
    needs: str | None = None  # what its `focus` panel must be able to show
    effort: float = 1  # as a multiple of drawing the panels
    in_lessons: bool = False  # whether a lesson can quote it
    quoted: Callable[[Experiment], Any] | None = (
        None  # what it then gets, if not the answer or the last frame
    )

    @property
    def streams(self) -> bool:
        return get_origin(get_type_hints(self.compute)["return"]) is Iterator

    @property
    def answer_type(self) -> Any:
        """Of the answer, or of each frame."""
        returned = get_type_hints(self.compute)["return"]
        return get_args(returned)[0] if self.streams else returned


# By route.
VIEW_TABLE = {
    "members": View(
        members.gallery, "A small map and the error of each member of panel `focus`", WINDOW, "members",
        effort=3, in_lessons=True,
    ),
    "member": View(
        members.member, "One `member`'s map, and what it was trained on", (*WINDOW, "score_class")
    ),
    "strips": View(strips.strips, "Small maps of up to five members of every panel", WINDOW),
    "playback": View(playback.playback, "Panel `focus` after each of its members", WINDOW, effort=8),
    "rounds": View(
        rounds.round_view, "What round `step` of a boosting panel was given and fitted, and the sum so far",
        (*WINDOW, "score_class"), rounds.NEEDS, in_lessons=True,
    ),
    "loss": View(
        loss_curves.loss_curves, "Every boosting panel's loss and error after each round", (), rounds.NEEDS,
        effort=4, in_lessons=True,
    ),
    "margins": View(
        margins.margins, "The training points' margins after each member, for every panel that grows", (),
        margins.NEEDS, effort=3, in_lessons=True,
    ),
    "votes": View(votes.votes, "Every member's vote at the spot `probe`", WINDOW),
    "tree": View(diagram.diagram, "One `member`'s tree, from `node` down", (*WINDOW, "node", "score_class")),
    "grow": View(
        grow.grow, "The tree that `cuts` makes by hand, with the algorithm's cut or tree as its `rival`",
        ("cuts", "rival"), in_lessons=True, quoted=grow.with_both_rivals,
    ),
    "crowd": View(
        crowd.simulated_class, "The tree that `cuts` makes on a small sample, among simulated classmates",
        ("cuts",), effort=3, in_lessons=True,
    ),
    "combiner": View(
        combiner.combiner_view, "Held-out points by the scores of the members in `pair`", ("score_class",),
        combiner.NEEDS,
    ),
    "importance": View(
        importance.importance, "Permutation and impurity importance of each column, for panel `focus`",
        effort=4, in_lessons=True,
    ),
    "dependence": View(
        dependence.dependence, "Every panel's partial dependence on the column `vary`",
        ("vary", "score_class"), effort=3,
    ),
    "disagreement": View(
        disagreement.disagreement, "Where panels `focus` and `versus` differ", WINDOW, in_lessons=True
    ),
    "calibration": View(
        calibration.calibration, "Each panel's reliability curve and Brier score", ("score_class", "bayes"),
        in_lessons=True,
    ),
    "ambiguity": View(
        ambiguity.ambiguity, "The ambiguity identity for panel `focus`", (), ambiguity.NEEDS, effort=2,
        in_lessons=True,
    ),
    "drawing": View(drawing.drawing, "The data as a table to draw on"),
    "stability": View(
        stability.stability, "Bias², variance and paired errors over `runs` training sets", ("runs", *WINDOW),
        in_lessons=True,
    ),
    "variance": View(
        variance.variance_by_size, "The variance of panel `focus` against its number of members", ("runs",),
        variance.NEEDS, in_lessons=True,
    ),
    "sweep": View(
        sweeps.sweep, "Every panel's errors against the setting `sweep`", ("bayes",), in_lessons=True,
        quoted=sweeps.whole_sweep,
    ),
}  # fmt: skip
