"""From the names in a link to configured learners and methods: the built-in ones, and a user's own."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from .core.arrays import Json
from .core.fields import Described, shortened
from .core.messages import Message, Problem, Refusal
from .core.parameters import Parameters
from .ensembles import METHODS, UNLISTED_METHODS
from .ensembles.base import Method
from .ensembles.nested import NestedEnsemble
from .ensembles.single import Single
from .learners import LEARNERS
from .learners.base import Learner
from .learners.own import OwnLearner, OwnModel
from .model_settings import BUILT_IN_NAMES, Panel, read_member

Configured = TypeVar("Configured", bound=Parameters)
NAME = re.compile(r"\w([\w .()-]{0,38}[\w)])?")  # nothing that a link uses as a separator
MOST_OWN_MODELS = 100


class Registry:
    """`models` are scikit-learn estimators by name, perhaps from a `file`. Links ignore a name's case."""

    def __init__(self, models: Mapping[str, Any] | None = None, file: Path | None = None) -> None:
        self.file = file
        models = {} if models is None else models
        if not isinstance(models, Mapping) or len(models) > MOST_OWN_MODELS:
            raise Refusal.of("models", "own.not_a_dict", most=MOST_OWN_MODELS)
        self.own: dict[str, OwnModel] = {}
        self.method = lru_cache(maxsize=256)(self._method)  # a drag of the data leaves the methods alone
        for name, estimator in models.items():
            if not isinstance(name, str) or not NAME.fullmatch(name):
                raise Refusal.of("models", "own.bad_name", name=shortened(name))
            if name.lower() in self.choices("panels"):
                raise Refusal.of("models", "own.taken_name", name=name)
            self.own[name.lower()] = (
                estimator if isinstance(estimator, OwnModel) else OwnModel(name, estimator)
            )

    def choices(self, names: str) -> list[str]:
        return [*BUILT_IN_NAMES[names], *self.own]

    def controls(self, model: type[Described]) -> dict[str, Json]:
        """A model's controls, with the choices that this registry gives."""
        return {
            name: control | ({"choices": self.choices(control["names"])} if "names" in control else {})
            for name, control in model.controls().items()
        }

    def member(self, name: str) -> Learner:
        """With every setting at its default."""
        return self._member(name, Panel(method="").__dict__)

    def lacking(self, model: type[Described], values: Mapping[str, Any], prefix: str = "") -> list[Problem]:
        """A problem for each setting that names a model which is not here, as `mine:c=10` does too."""
        problems = {}
        for setting, names, name, has_options in _named_models(model, values):
            if name not in (choices := self.choices(names)):
                words = {"setting": prefix + setting, "name": shortened(name), "choices": ", ".join(choices)}
                problems[setting] = Problem(prefix + setting, Message("own.no_such_model", **words))
            elif has_options and name in self.own:
                fault = Message("own.no_options", setting=prefix + setting, name=self.own[name].name)
                problems[setting] = Problem(prefix + setting, fault)
        return list(problems.values())

    def _method(self, panel: Panel) -> Method:
        """A learner's name, in place of a method's, stands for that learner alone."""
        if kind := METHODS.get(panel.method) or UNLISTED_METHODS.get(panel.method):
            return self._configured(kind, panel.__dict__)
        return self._configured(
            Single, panel.__dict__ | {"learner": panel.method}, fixed=frozenset(["learner"])
        )

    def _member(self, spec: str, shared: Mapping[str, Any]) -> Learner:
        name, options = read_member(spec)
        values, own = {**shared, **options}, {"spec": spec, "fixed": frozenset(options)}
        if name in self.own:
            return self._configured(OwnLearner, values, **own, model=self.own[name])
        if name in LEARNERS:
            return self._configured(LEARNERS[name], values, **own)
        return self._configured(NestedEnsemble, values, **own, method=self._configured(METHODS[name], values))

    def _configured(self, kind: type[Configured], values: Mapping[str, Any], **given: Any) -> Configured:
        """The values were checked when the link was read."""
        for name, control in kind.controls().items():
            given[name] = values[name]
            if "names" in control and control.get("list"):
                given[name] = tuple(self._member(spec, values) for spec in values[name])
            elif "names" in control:
                given[name] = self._member(values[name], values)
        for name, group in kind.groups().items():
            given[name] = given.get(name) or self._configured(group, values)
        configured = kind.model_construct(**given)
        for name in list(configured.idle()):
            del configured.__dict__[name]
        return configured


def _named_models(model: type[Described], values: Mapping[str, Any]) -> Iterator[tuple[str, str, str, bool]]:
    """For each name here: its setting, the kind of thing that it has to name, and whether it has options."""
    for setting, value in values.items():
        control = model.controls().get(setting, {})
        for spec in () if "names" not in control else value if control.get("list") else [value]:
            takes_options = control["kind"] in ("member", "members")
            name, options = read_member(spec) if takes_options else (spec, {})
            yield setting, control["names"], name, bool(options)
            if "learner" in options:
                yield setting, "learners", options["learner"], False


BUILT_IN = Registry()
