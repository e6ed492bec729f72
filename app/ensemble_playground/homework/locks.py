"""What a student may change. The page is sent what this decides, and `grade` applies it again."""

from collections import Counter
from collections.abc import Collection, Iterable

from ..model_settings import ModelSettings, read_member
from ..settings import MOST_PANELS, DataSettings, PageSettings, Settings
from .links import Values

MODEL = list(ModelSettings.controls())
PREFIXES = [f"p{place}." for place in range(1, MOST_PANELS + 1)]
NAMING_MEMBERS = [
    name for name, each in ModelSettings.controls().items() if each["kind"].startswith("member")
]
# A goal can depend on these too, but no task locks them unless the link does.
USUALLY_FREE = ("cuts", "runs", "resolution")
LOCKABLE = {*DataSettings.controls(), *MODEL, "panels", *USUALLY_FREE}

# What a name in `lock` or `hide` covers, besides itself. `editor` is the panels' own settings.
COVERS = {
    "dataset": ["data", "columns", "x", "y"],
    "slice": ["through"],
    "seed": ["split_seed"],
    "panels": ["editor"],
    "views": [
        "view", "focus", "versus", "member", "step", "node", "cuts", "rival", "probe", "vary", "pair",
        "score_class", "layer", "sweep",
    ],
}  # fmt: skip
# The model settings that `lock=more` leaves free. Hiding More settings only tidies the side.
OUTSIDE_MORE = ["trees", "depth", "model_seed"]


def setting_of(key: str) -> str:
    return key.rpartition(".")[2]


def with_each_panels(names: Iterable[str]) -> set[str]:
    return {prefix + name for name in names for prefix in ["", *(PREFIXES if name in MODEL else [])]}


def free_keys(
    offered: Iterable[str], named: Collection[str], start: Values, *links: PageSettings
) -> set[str]:
    """Those of the `offered` and `named` keys that no link locks or hides.

    A `named` key has a control on the task's card, so it does not need the panels' editor.
    """
    lock = {name for link in links for name in link.lock}
    names = lock | {name for link in links for name in link.hide}
    locked = names | {each for name in names for each in COVERS.get(name, ())}
    if "more" in lock:
        locked |= set(MODEL) - set(OUTSIDE_MORE)
    free = with_each_panels([*offered, *named, *USUALLY_FREE]) - with_each_panels(locked)
    # A shared value would reach a panel whose own is locked.
    free -= {setting_of(key) for key in locked if "." in key and key not in start}
    if "editor" in locked:  # New bootstrap moves the panels' own seeds too
        return {key for key in free if "." not in key or key in named or key.endswith(".model_seed")}
    return free


def _locked_options(values: Values, prefix: str, name: str, free: Collection[str]) -> Counter[object]:
    """What members set for themselves, of the settings that are locked: the depth of `tree:depth=9`."""
    specs = values.get(prefix + name) or values.get(name) or ModelSettings.controls()[name]["default"]
    return Counter(
        (member.name, option, value)
        for member in map(read_member, specs.split(","))
        for option, value in member.options.items()
        if option not in free and prefix + option not in free
    )


def held(
    start: Values, screen: Values, free: Collection[str], lockable: Collection[str]
) -> tuple[Values, list[str]]:
    """The screen with all that is locked as it was at the start, and the keys that had to be put back."""
    values, broken = dict(screen), []

    def put_back(key: str) -> None:
        if values.get(key) != start.get(key):
            broken.append(key)
            values.pop(key, None)
            values.update({key: start[key]} if key in start else {})

    if "panels" not in free:
        put_back("panels")
    panels = (values.get("panels") or Settings.controls()["panels"]["default"]).count(",") + 1
    prefixes = ["", *PREFIXES[:panels]]
    for key in start | screen:
        if key.removesuffix(setting_of(key)) not in prefixes:
            values.pop(key, None)  # its panel is gone
        elif key not in free and setting_of(key) in lockable:
            put_back(key)
    for prefix, name in ((prefix, name) for prefix in prefixes for name in NAMING_MEMBERS):
        if _locked_options(values, prefix, name, free) != _locked_options(start, prefix, name, free):
            put_back(prefix + name)
    return values, broken
