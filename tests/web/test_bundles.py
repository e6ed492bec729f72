"""The bundler's refusals and addresses. tests/browser/test_first_visit.py runs what it writes."""

import posixpath
import re

import pytest

from ensemble_playground.web.assets import build_id, static_files
from ensemble_playground.web.bundles import OWN_SHEETS, Bundle, bundle, stylesheet
from ensemble_playground.web.script_source import Unbundlable, parse

PAGES = [name.split("/")[1] for name in static_files() if re.fullmatch(r"js/\w+/main\.js", name)]


@pytest.mark.parametrize("page", PAGES)
def test_every_page_and_chunk_can_be_bundled(page):
    assert f'"js/{page}/main.js":' in bundle(page).whole()
    assert "</script" not in bundle(page).whole()


@pytest.mark.parametrize(
    ("main", "other", "complaint"),
    [
        ('import a from "./a.js";', "", "main.js:1: `import a"),
        ('import * as a from "./a.js";', "", "cannot be bundled"),
        ('import { a } from "a";', "", "not a relative address"),
        ("const name = `\n`;\nimport(name);", "", "main.js:3: `import(name);`"),
        ("import(`./a.js`);", "", "not a relative address"),
        ("f(import.meta.url);", "", "cannot be bundled"),
        ('import("./a.js");', "export let a = 1;", "a.js:1: `export let"),
        ('import "./a.js";', "export default 1;", "cannot be bundled"),
        ('import "./a.js";', "const a = 1;\nexport { a };", "cannot be bundled"),
        ('import "./a.js";', "export const { a } = b;", "cannot be bundled"),
        ('import "./a.js";', "const a = await b;", "only a page's main.js may await"),
        ('import "./a.js";', 'import "./main.js";', "main.js > js/p/a.js > js/p/main.js"),
        ('import { b as a } from "./a.js";', "export const a = 1;", "does not export b"),
        ("const $require = 1;", "", "cannot be bundled"),
        ("if (a) /b/.test(c);", "", "cannot tell what / begins"),
    ],
)
def test_a_form_whose_meaning_could_change_is_refused(main, other, complaint):
    sources = {"js/p/main.js": main, "js/p/a.js": other}
    with pytest.raises(Unbundlable, match=re.escape(complaint)):
        Bundle("p", lambda name: parse(name, sources[name]))


def test_every_sheet_is_on_some_page_and_its_files_are_served(client):
    sheets = "".join(stylesheet(kind) for kind in OWN_SHEETS)
    for name, path in static_files().items():
        if name.endswith(".css"):
            assert re.findall(r"^\S.* \{$", path.read_text("utf-8"), re.M)[-1] in sheets, name
    addresses = set(re.findall(r'url\("(\.[^"]+)"', sheets))
    assert len(addresses) >= 4
    assert all(client.head(f"static/{build_id()}/bundles/{each}").is_success for each in addresses)


def test_the_source_map_leads_to_a_module_and_its_line(client):
    folder = f"static/{build_id()}/bundles"
    lines = client.get(f"{folder}/theory.js").text.split("\n")
    sections = client.get(f"{folder}/{lines[-2].partition('sourceMappingURL=')[2]}").json()["sections"]
    section = next(each for each in sections if each["map"]["sources"] == ["../js/shared/state.js"])
    source = client.get(posixpath.normpath(f"{folder}/../js/shared/state.js")).text.split("\n")
    line = next(number for number, text in enumerate(source) if text.startswith("export class State"))
    assert lines[section["offset"]["line"] + line].startswith("class State")
    for missing in ("nothing.js", "theory/js/shared/state.js", "theory.css", "shared.js"):
        assert client.get(f"{folder}/{missing}").status_code == 404
