"""One ES module as the body of a function, without comments or indentation. Every line keeps its number.

Only forms whose meaning survives that are taken: named imports, and exports that are never assigned again.
"""

import posixpath
import re
from dataclasses import dataclass

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_TOKEN = re.compile(rf"//[^\n]*|/\*.*?\*/|{_STRING}|[`/{{}}]", re.S)
_TEMPLATE_PART = re.compile(r"[`}](?:[^`\\$]|\\.|\$(?!\{))*(?:`|\$\{)", re.S)
_REGULAR_EXPRESSION = re.compile(r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+/")
_ENDS_A_VALUE = re.compile(r"(?:[\w$)\]}\0]|\+\+|--)$")
_ENDS_IN_KEYWORD = re.compile(
    r"(?<![\w$.#])(?:return|typeof|case|in|instanceof|void|delete|throw|new|else|do|yield|await)$"
)
_SPACED_DIVISION = re.compile(r" /=?\s")
# No two tokens of a valid program can run together across one of these marks.
_IDLE_SPACE = re.compile(r"(?<=[\n,;:{}()\[\]=?&|*]) +| +(?=[\n,;:{}()\[\]=?&|*])")

_LITERAL = r"\0(\d+)\0"
_IMPORT = re.compile(rf"^import (?:\{{([\w$,\s]*)\}} from )?{_LITERAL};", re.M)
_LAZY_IMPORT = re.compile(rf"(?<![\w$.])import\((\s*){_LITERAL}(\s*)\)")
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) ([\w$]+|\[[\w$, ]+\]))", re.M)
_OTHER_FORM = re.compile(r"(?<![\w$#])(?<![^.]\.)(?:import|export|\$require|\$load)(?![\w$:])")
_TOP_LEVEL_AWAIT = re.compile(r"^(?! )(?:(?!async).)*?\bawait\b", re.M)


class Unbundlable(Exception):
    pass


@dataclass(frozen=True)
class Module:
    name: str
    body: str  # it calls `$require(name)` and `$load(name)`
    imports: list[tuple[str, list[str]]]  # each module, and the names taken from it
    lazy_imports: list[str]
    exports: list[str]
    awaits: bool


def resolved(path: str, beside: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(beside), path))


def _last_code(pieces: list[str]) -> str:
    return next((code[-12:] for piece in reversed(pieces) if (code := piece.rstrip())), "")


def _masked(name: str, source: str) -> tuple[str, list[str]]:
    """The code without comments, and with a number in place of each string, template part and pattern."""
    pieces: list[str] = []
    literals: list[str] = []
    in_template: list[bool] = []  # for each open brace, whether it is a template's `${`
    end = 0
    while found := _TOKEN.search(source, end):
        token, start = found[0], found.start()
        pieces.append(source[end:start])
        literal: re.Match[str] | None = found
        end = found.end()
        if token.startswith(("//", "/*")):
            pieces.append("\n" * token.count("\n") or " ")
            continue
        if token == "{":
            in_template.append(False)
        if token == "`" or (token == "}" and in_template.pop()):
            literal = _TEMPLATE_PART.match(source, start)
        elif token == "/":
            before = _last_code(pieces)
            if not _ENDS_A_VALUE.search(before) or _ENDS_IN_KEYWORD.search(before):
                literal = _REGULAR_EXPRESSION.match(source, start)
            elif not _SPACED_DIVISION.match(source, start - 1):
                literal = None  # grammar and Biome's layout must agree that it divides
        if not literal:
            line = source.count("\n", 0, start) + 1
            raise Unbundlable(f"{name}:{line}: cannot tell what {token} begins. Is the file formatted?")
        if len(literal[0]) == 1:
            pieces.append(token)
            continue
        end = literal.end()
        pieces.append(f"\0{len(literals)}\0")
        literals.append(literal[0])
        if literal[0].endswith("${"):
            in_template.append(True)
            pieces.append("\1")  # no value ends here
    return "".join([*pieces, source[end:]]).replace("\1", ""), literals


def parse(name: str, source: str) -> Module:
    code, literals = _masked(name, source)
    imports: list[tuple[str, list[str]]] = []
    lazy_imports: list[str] = []

    def unmasked(text: str) -> str:
        return re.sub(_LITERAL, lambda found: literals[int(found[1])], text)

    def address(number: str) -> tuple[str, str]:
        """The module that a literal names, and the literal's mask, which now stands for that name."""
        literal = literals[int(number)]
        if not literal.startswith(('"./', '"../')):
            raise Unbundlable(f"{name}: {literal} is not a relative address in plain quotes")
        target = resolved(literal[1:-1], name)
        literals[int(number)] = f'"{target}"'
        return target, f"\0{number}\0"

    def required(found: re.Match[str]) -> str:
        names, (target, mask) = found[1] or "", address(found[2])
        imports.append((target, [each.split()[0] for each in names.split(",") if each.strip()]))
        return f"const {{{names.replace(' as ', ':')}}} = \2require({mask});"

    def loaded(found: re.Match[str]) -> str:
        target, mask = address(found[2])
        lazy_imports.append(target)
        return f"\2load({found[1]}{mask}{found[3]})"

    exports = [each for _, names in _EXPORT.findall(code) for each in re.findall(r"[\w$]+", names)]
    code = _EXPORT.sub(r"\1", _LAZY_IMPORT.sub(loaded, _IMPORT.sub(required, code)))
    if other := _OTHER_FORM.search(code):
        line = unmasked(code[: other.start()]).count("\n")
        raise Unbundlable(
            f"{name}:{line + 1}: `{source.splitlines()[line].strip()}` cannot be bundled. "
            'Use `import { a } from "./a.js"`, `import("./a.js")`, and `export const`, `function` or `class`.'
        )
    body = unmasked(_IDLE_SPACE.sub("", code).replace("\2", "$"))
    return Module(name, body, imports, lazy_imports, exports, awaits=bool(_TOP_LEVEL_AWAIT.search(code)))
