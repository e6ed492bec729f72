"""Putting a site into a folder that may hold an earlier one, and files that are not ours.

The front page names a folder of assets after their content. So the new assets can be moved in beside the old
ones, one rename of the page changes from the old site to the new, and only then is the old one removed.
"""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..core.messages import Refusal

PAGE = "index.html"
LEDGER = ".ensemble-playground.json"  # the digests that each of our files may have
SCRATCH = ".ensemble-playground-unfinished-"

Ledger = dict[str, list[str]]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class SiteFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.size = 0  # bytes added
        self._digests: dict[str, str] = {}
        self._scratch = path
        if path.exists() and not path.is_dir():
            raise Refusal.of("output", "course.not_a_folder", folder=path)
        self._check(PAGE, self._ledger())

    def _ledger(self) -> Ledger:
        """One that cannot be read claims nothing."""
        try:
            written = json.loads((self.path / LEDGER).read_bytes())
            return {name: list(digests) for name, digests in written["files"].items()}
        except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
            return {}

    def _is_ours(self, name: str, ledger: Ledger) -> bool:
        """Whether we wrote it, and nobody has changed it since."""
        file = self.path / name
        inside = not file.is_symlink() and file.resolve().is_relative_to(self.path.resolve())
        return inside and file.is_file() and _digest(file.read_bytes()) in ledger.get(name, ())

    def _check(self, name: str, ledger: Ledger) -> None:
        file = self.path / name
        if (file.exists() or file.is_symlink()) and not self._is_ours(name, ledger):
            raise Refusal.of("output", "course.not_ours", file=file)

    @contextmanager
    def building(self) -> Iterator[None]:
        """Until `finish`, all that is added waits out of sight, and is dropped if the build stops."""
        self.path.mkdir(parents=True, exist_ok=True)
        for left in self.path.glob(f"{SCRATCH}*"):  # by a build that was killed
            shutil.rmtree(left, ignore_errors=True)
        with tempfile.TemporaryDirectory(prefix=SCRATCH, dir=self.path) as scratch:
            self._scratch = Path(scratch)
            yield

    def add(self, assets: dict[str, bytes]) -> None:
        for name, content in assets.items():
            self.size += (self._scratch / name).write_bytes(content)
            self._digests[name] = _digest(content)

    @property
    def assets(self) -> str:
        """The folder of what has been added. It is new whenever they are, so no browser mixes two builds."""
        return f"course-{_digest(repr(sorted(self._digests.items())).encode())[:10]}"

    def _write_ledger(self, ledger: Ledger) -> None:
        (self._scratch / LEDGER).write_text(json.dumps({"files": ledger}, indent=1))
        (self._scratch / LEDGER).replace(self.path / LEDGER)

    def finish(self, page: bytes) -> None:
        old, assets = self._ledger(), self.assets
        (self._scratch / PAGE).write_bytes(page)
        new = {f"{assets}/{name}": [digest] for name, digest in self._digests.items()}
        new[PAGE] = [_digest(page)]
        for name in new:
            self._check(name, old)
        self._write_ledger({name: old.get(name, []) + new.get(name, []) for name in old | new})
        (self.path / assets).mkdir(exist_ok=True)
        for name in new:  # the page is the last
            (self._scratch / Path(name).name).replace(self.path / name)
        stale = [self.path / name for name in old.keys() - new.keys() if self._is_ours(name, old)]
        for file in stale:
            file.unlink()
        for folder in {file.parent for file in stale}:
            with suppress(OSError):  # it also holds files of the user's
                folder.rmdir()
        self._write_ledger(new)
