"""A page's modules joined into one script, and its stylesheets into one. Nothing has to be listed here.

A page is a folder of static/js/ with a `main.js`. What that imports is in the script. What it imports with
`import()` is a chunk, fetched when first asked for, which shares the modules that are already there.
"""

import base64
import json
import re
from collections.abc import Callable, Iterable
from functools import cache

from .assets import MEDIA_TYPES, static_files
from .script_source import Module, Unbundlable, parse, resolved

LOADER = "js/shared/loader.js"
# The cascade's order. Any other sheet comes after these, on every page.
COMMON_SHEETS = ["theme", "elements", "frame", "course", "pictures"]
OWN_SHEETS = {"playground": ["sidebar", "panels", "views", "grow", "crowd"], "article": ["article"]}
LAZY_SHEETS = ["live"]  # fetched by the code that needs them
OWN_SHEETS |= {f"course-{kind}": [*names, "course_site"] for kind, names in OWN_SHEETS.items()}

_CSS_TOKEN = re.compile(r"""url\("(\.[^"]+)"\)|("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|/\*.*?\*/|\n\s*""", re.S)
_ENDS_SCRIPT_TAG = re.compile(r"<(?=/script|!--)", re.I)


def _text(name: str) -> str:
    return static_files()[name].read_text("utf-8")


@cache
def read_module(name: str) -> Module:
    if name not in static_files():
        raise Unbundlable(f"There is no module {name}")
    return parse(name, _text(name))


class Bundle:
    def __init__(self, page: str, read: Callable[[str], Module] = read_module) -> None:
        self.page, self._entry, self._read = page, f"js/{page}/main.js", read
        self.first = self._needed_by([self._entry])
        self.chunks: dict[str, dict[str, Module]] = {}  # by the module that is asked for
        waiting = list(self.first.values())
        while waiting:
            for name in waiting.pop().lazy_imports:
                if name not in self.chunks and name not in self.first:
                    needed = self._needed_by([name])
                    self.chunks[name] = {key: each for key, each in needed.items() if key not in self.first}
                    waiting += self.chunks[name].values()

    def _needed_by(self, names: Iterable[str]) -> dict[str, Module]:
        found: dict[str, Module] = {}

        def visit(name: str, importers: list[str]) -> None:
            if name in importers:
                raise Unbundlable(f"Modules import each other: {' > '.join([*importers, name])}")
            if name in found:
                return
            module = self._read(name)
            if module.awaits and name != self._entry:
                raise Unbundlable(f"{name}: only a page's main.js may await outside a function")
            for other, taken in module.imports:
                visit(other, [*importers, name])
                if missing := set(taken) - set(found[other].exports):
                    raise Unbundlable(f"{name}: {other} does not export {', '.join(sorted(missing))}")
            found[name] = module

        for name in names:
            visit(name, [])
        return found

    def _script(self, modules: dict[str, Module]) -> str:
        start = f'"{self._entry}",(chunk)=>import(`./{self.page}/${{chunk}}`)'
        return f'"use strict";({_function(read_module(LOADER))})().run({_table(modules)},{start});\n'

    def script(self) -> str:
        """It works as a classic script or as a module, and finds each chunk at `PAGE/NAME` beside itself."""
        return self._script(self.first)

    def chunk(self, name: str) -> str:
        return f"export default {_table(self.chunks[name])};\n"

    def whole(self) -> str:
        """The script with every chunk inside it. It may be put between a page's script tags."""
        lazy = {name: module for chunk in self.chunks.values() for name, module in chunk.items()}
        return _ENDS_SCRIPT_TAG.sub(r"\\x3C", self._script(self.first | lazy))


def _function(module: Module) -> str:
    head = f"{'async ' * module.awaits}($require,$load)=>{{ // {module.name}"
    return f"{head}\n{module.body}\nreturn{{{','.join(module.exports)}}}}}"


def _table(modules: dict[str, Module]) -> str:
    return "{" + ",".join(f'"{name}":{_function(module)}' for name, module in modules.items()) + "}"


def source_map(script: str, root: str) -> str:
    """Leads each line of a script or a chunk back to its module, which is served under `root`."""
    sections = []
    for line, text in enumerate(script.split("\n"), 1):
        if found := re.search(r"\(\$require,\$load\)=>\{ // (\S+)$", text):
            lines = "AAAA" + ";AACA" * read_module(found[1]).body.count("\n")
            own = {"version": 3, "sources": [root + found[1]], "names": [], "mappings": lines}
            sections.append({"offset": {"line": line, "column": 0}, "map": own})
    return json.dumps({"version": 3, "sections": sections})


@cache
def bundle(page: str) -> Bundle:
    return Bundle(page)


def _data_address(name: str) -> str:
    file = static_files()[name]
    return f"data:{MEDIA_TYPES[file.suffix]};base64,{base64.b64encode(file.read_bytes()).decode()}"


def _sheet(name: str, inline: bool) -> str:
    def shortened(found: re.Match[str]) -> str:
        if found[1]:
            target = resolved(found[1], name)
            return f'url("{_data_address(target) if inline else f"../{target}"}")'
        return found[2] or ("\n" if found[0].startswith("\n") else "")

    text = _CSS_TOKEN.sub(shortened, _text(name))
    if re.search("^@import", text, re.M):
        raise Unbundlable(f"{name}: every sheet in css/ is included, with no @import")
    return text


@cache
def stylesheet(kind: str, *, inline: bool = False) -> str:
    """For the `playground` or an `article`. Fonts and pictures are inside it, or in its parent folder."""
    others = {f"css/{name}.css" for names in (*OWN_SHEETS.values(), LAZY_SHEETS) for name in names}
    ordered = [f"css/{name}.css" for name in COMMON_SHEETS + OWN_SHEETS[kind]]
    rest = [name for name in static_files() if name.endswith(".css") and name not in {*ordered, *others}]
    return "".join(_sheet(name, inline) for name in ordered + rest)
