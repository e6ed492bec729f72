"""The trees that can be grown by hand on a published page, where only recorded cuts can be made."""

from ..cutting import AXES, CuttingBoard
from ..experiment import Experiment
from ..learners.tree.by_hand import Question, Region

DETOURS = 1  # after more cuts than this that are not the solution's, no further ones are offered


def _grown(board: CuttingBoard, cuts: tuple[str, ...]) -> Region:
    tree = board.uncut(board.dataset.train)
    for cut in cuts:
        board.make(tree, cut)
    return tree


def _rivals(board: CuttingBoard, made: tuple[str, ...], cut: str) -> list[str]:
    """Other cuts of the rectangle that this one divides: the algorithm's, and one of another kind."""
    region = board.make(_grown(board, made), cut)
    if region is None:
        return []
    across = (AXES.index(cut[0]) + 1) % len(board.columns)
    halving = Question(across, float(region.box[across].mean()))
    return [board.spelling(region, question) for question in (region.greedy, halving) if question]


def offered_trees(experiment: Experiment, solution: tuple[str, ...], detours: int = DETOURS) -> list[str]:
    """Values of `cuts`. At each step the solution's cut is one of up to three, also after a detour."""
    board, own = CuttingBoard(experiment.plane), experiment.settings.cuts
    # A solution that takes back some of the link's cuts is reached through Undo.
    trees = [own[:count] for count in range(len(own) + 1)]
    growing: list[tuple[tuple[str, ...], int]] = [((), 0)]
    for cut in solution:
        grown = [
            ((*made, each), strayed + (each != cut))
            for made, strayed in growing
            for each in dict.fromkeys([cut, *_rivals(board, made, cut)])
        ]
        trees += [made for made, _ in grown]
        growing = [(made, strayed) for made, strayed in grown if strayed <= detours]
    return sorted({",".join(cuts) for cuts in trees})
