"""What a browser with nothing in its cache has to fetch, and that bundled modules mean what they did."""

from ensemble_playground.web.bundles import Bundle
from ensemble_playground.web.script_source import parse

AWKWARD = {
    "js/p/main.js": r"""
import {
  count as next, // a comment's "quote
  name,
} from "./a.js";
import "./b.js";

const [four, of] = [4, { return: 8, export: 1 }];
const quotes = /["'`/]\/* /;
const nested = `a  ${[1, 2].map((n) => `{ ${n / 2} // ${/ }/.source}`).join(/* } */ " , ")}
  import { x } from "./y.js"; \${ $ } </script>`;
function ended() {
  return /* a line break
  ends this */ 1;
}
const lazy = await Promise.all([import("./c.js"), import("./d.js"), import("./a.js")]);
const sums = [four / 2 / 1, of.return / 2, four - -1, four + +"1", typeof /a/, four ? 0.5 : 1];
report([name, next(), lazy[0].c(), lazy[1].d(), lazy[2].count(), quotes.source, nested, ended(), sums]);
""",
    "js/p/a.js": 'let n = 0;\nexport const name = "a /* b */";\nexport function count() {\n  return ++n;\n}',
    "js/p/b.js": 'import { count } from "./a.js";\nconst name = count();',
    "js/p/shared.js": "export const name = [];",
    "js/p/c.js": 'import { name } from "./shared.js";\nexport const c = () => name.push(this);',
    "js/p/d.js": 'import { name } from "./shared.js";\nexport const d = () => name.push(1);',
}


def test_bundled_modules_do_what_the_browser_does_with_their_sources(page):
    joined = Bundle("p", lambda name: parse(name, AWKWARD[name]))
    files = AWKWARD | {"p.js": joined.script(), "whole.js": joined.whole()}
    files |= {f"p/{name}": joined.chunk(name) for name in joined.chunks}
    assert joined.chunks.keys() == {"js/p/c.js", "js/p/d.js"}
    page.route(
        "**/awkward/**",
        lambda route: route.fulfill(
            body=files[route.request.url.partition("/awkward/")[2]], content_type="text/javascript"
        ),
    )
    page.goto("/healthz")
    run = "(name) => new Promise((report, fail) => { window.report = report; import(name).catch(fail); })"
    native, split, whole = (
        page.evaluate(run, f"/awkward/{name}") for name in ("js/p/main.js", "p.js", "whole.js")
    )
    assert native[:5] == ["a /* b */", 2, 1, 2, 3]
    assert split == whole == native
