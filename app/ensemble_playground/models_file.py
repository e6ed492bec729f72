"""`--models FILE.py`: a user's own estimators, from that file's `MODELS`."""

import hashlib
import sys
import traceback
from contextlib import redirect_stdout
from pathlib import Path
from types import ModuleType

from .core.messages import Refusal
from .learners.estimator import reason_for
from .learners.own import OwnModel, own_models_in
from .registry import Registry
from .settings import MOST_PANELS, Settings


def _run(path: Path) -> ModuleType:
    """As an import would, so that its classes can be pickled, but never from stale bytecode."""
    taken = path.stem in sys.modules or "." in path.stem
    module = ModuleType(f"models_file_{len(sys.modules)}" if taken else path.stem)
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    if str(path.parent) not in sys.path:
        sys.path.insert(0, str(path.parent))  # for its neighbours
    with redirect_stdout(sys.stderr):  # a command's own output may be going into a file
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module


def _line_in(path: Path, error: BaseException) -> int:
    if isinstance(error, SyntaxError) and error.filename == str(path):
        return error.lineno or 1
    frames = traceback.extract_tb(error.__traceback__)
    return [1, *(frame.lineno or 1 for frame in frames if frame.filename == str(path))][-1]


def load_models(file: str | Path) -> Registry:
    path = Path(file).resolve()
    if not path.is_file():
        raise Refusal.of("models", "models_file.missing", file=file)
    try:
        module = _run(path)
    except (Exception, SystemExit) as error:
        line, reason = _line_in(path, error), reason_for(error)
        raise Refusal.of("models", "models_file.failed", file=file, line=line, reason=reason) from error
    if not isinstance(models := getattr(module, "MODELS", None), dict) or not models:
        raise Refusal.of("models", "models_file.no_models", file=file)
    try:
        return Registry(models, path)
    except Refusal as refusal:
        fault = refusal.reason
        raise Refusal.of("models", "models_file.bad_entry", file=file, reason=fault) from refusal


def source_digests(path: Path) -> dict[str, str]:
    """Of the file, and of the modules that have been imported from its folder and the packages there."""
    files = {path}
    for name, module in list(sys.modules.items()):
        file = Path(getattr(module, "__dict__", {}).get("__file__") or "")
        if file.is_relative_to(path.parent / name.partition(".")[0]) or file.parent == path.parent:
            files.add(file)
    return {str(file): hashlib.sha256(file.read_bytes()).hexdigest() for file in files if file.is_file()}


def own_models_used(settings: Settings, registry: Registry) -> list[OwnModel]:
    places = range(1, len(settings.panels) + 1) if registry.own else ()
    return [model for place in places for model in own_models_in(registry.method(settings.panel(place)))]


def showing_what_fits(settings: Settings, registry: Registry) -> Settings:
    """`Settings.showing`, except that a file may hold more models than there is room for."""
    used = own_models_used(settings, registry)
    unused = [name for name, model in registry.own.items() if model not in used]
    chosen = settings.panels if "panels" in settings.given() or settings.overrides else ()
    if len(chosen) + len(unused) <= MOST_PANELS:
        return settings.showing(registry)
    return settings.changed(panels=(*chosen, *unused)[:MOST_PANELS])
