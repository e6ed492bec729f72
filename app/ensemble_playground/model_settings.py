"""The settings of a panel's model, put together from what the learners and methods declare."""

from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, create_model

from .core.fields import Described, spelled
from .core.parameters import Parameters
from .ensembles import METHODS, UNLISTED_METHODS
from .learners import LEARNERS

# Links write settings in this order, and any others after them.
LINK_ORDER = (
    "learner", "depth", "leaf_size", "criterion", "neighbours", "c", "gamma", "alpha", "trees", "model_seed",
    "sampling", "sample_share", "vote", "features", "learning_rate", "loss", "early_stopping",
    "member_source", "members", "blend", "weights_from", "l2", "intercept", "non_negative", "keep",
    "combiner",
)  # fmt: skip
MEMBER_METHODS = [name for name, method in METHODS.items() if method.can_be_member]
# What a setting may name, apart from a user's own models.
BUILT_IN_NAMES = {
    "learners": list(LEARNERS),
    "members": [*LEARNERS, *MEMBER_METHODS],
    "panels": list(dict.fromkeys([*METHODS, *LEARNERS, *UNLISTED_METHODS])),
}


def _declared(models: Iterable[type[Parameters]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, field in (item for model in models for item in model.declared()):
        known = fields.setdefault(name, field)
        if (known.default, known.json_schema_extra) != (field.default, field.json_schema_extra):
            raise TypeError(f"the setting {name} is declared in two different ways")
    return {name: fields[name] for name in dict.fromkeys([*LINK_ORDER, *fields]) if name in fields}


def member_options(name: str) -> list[str]:
    """What a member may set for itself: any learner's settings, and an ensemble's own."""
    own = [METHODS[name]] if name in MEMBER_METHODS else []
    return [option for option in _declared([*LEARNERS.values(), *own]) if option != "model_seed"]


class Member(NamedTuple):
    """A learner or an ensemble as a link names it, with settings of its own: `svm:c=10:gamma=1`."""

    name: str
    options: dict[str, Any]

    @property
    def spec(self) -> str:
        return ":".join([self.name, *(f"{name}={spelled(value)}" for name, value in self.options.items())])


@lru_cache(maxsize=1024)
def read_member(spec: str) -> Member:
    name, *pairs = (part.strip().lower() for part in spec.split(":"))
    given = {option.strip(): value for option, _, value in (pair.partition("=") for pair in pairs)}
    if not name or (given and not given.keys() <= set(member_options(name))):
        raise ValueError(f"{spec} is not a member with settings of its own")
    return Member(name, ModelSettings.model_validate(given).given() if given else {})


def _link_field(field: Any) -> Any:
    """A link holds the names of learners, where a method holds the learners themselves."""
    control = field.json_schema_extra["control"]
    if "names" not in control:
        return field.annotation, field
    spec = Annotated[str, AfterValidator(lambda spec: read_member(spec).spec)]
    spelling = {"members": tuple[spec, ...], "member": spec}.get(control["kind"], str)
    field = copy(field)
    field.json_schema_extra = {"control": control | {"choices": BUILT_IN_NAMES[control["names"]]}}
    return spelling, field


ModelSettings: Any = create_model(
    "ModelSettings",
    __base__=Described,
    __module__=__name__,
    __doc__="Shared by all panels, unless one overrides them: `p2.trees=10`.",
    **{
        name: _link_field(field)
        for name, field in _declared([*LEARNERS.values(), *(METHODS | UNLISTED_METHODS).values()]).items()
    },
)


class Panel(ModelSettings):  # type: ignore[misc]
    """One panel's settings, as its link gives them."""

    method: str

    def for_member(self, spec: str) -> Self:
        """The panel that would show this member alone."""
        name, options = read_member(spec)
        kind = {"method": name} if name in MEMBER_METHODS else {"method": "single", "learner": name}
        panel: Self = self.model_copy(update=options | kind)
        return panel
