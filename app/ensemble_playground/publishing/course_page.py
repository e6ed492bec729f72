"""The course site's one page, and the files that its lessons share. static/js/course/ is the other end."""

import gzip
from functools import cache

from jinja2 import ChoiceLoader, DictLoader, Environment

from ..compare import comparison
from ..core.arrays import Json
from ..core.messages import LANGUAGES, Message
from ..lessons.glossary import glossary
from ..lessons.lesson import CHAPTERS
from ..lessons.loading import load_lessons
from ..settings import Settings
from ..web.assets import static_files
from ..web.boot import article_boot, playground_boot
from ..web.bundles import bundle, stylesheet
from ..web.pages import templates
from ..web.responses import encoded
from .answers import Source
from .embedding import script_file
from .page import published_texts

# The front page's maps. The headline's are those of the playground's first screen.
PICTURES = {
    "headline": "panels=tree,bagging,blending&noise=0.25",
    "tree": "panels=tree&depth=4&noise=0.2",
    "voting": "panels=bagging&dataset=circles&noise=0.12&depth=2&sample_share=0.2",
    "bagging": "panels=bagging&noise=0.3",
    "forests": "panels=extra_trees&dataset=spirals&noise=0.08",
    "blending": "panels=blending&dataset=xor&noise=0.1",
    "boosting": "panels=gradient_boosting&dataset=checkerboard&noise=0.03&depth=5",
    "practice": "panels=forest&dataset=iris&x=2&y=3",
}
OWN_WORDS = "course.in_place_of."


@cache
def _articles() -> Environment:
    """In which a page is only what goes into `<main>`."""
    whole = templates()
    assert whole.loader
    bare = DictLoader({"base.html": "{% block main %}{% endblock %}"})
    return whole.overlay(loader=ChoiceLoader([bare, whole.loader]), cache_size=0)


def _in_language(language: str, source: Source, places: Json) -> bytes:
    texts = published_texts(language, source.registry)
    texts |= {key.removeprefix(OWN_WORDS): text for key, text in texts.items() if key.startswith(OWN_WORDS)}
    left_out = {name: lesson.listing(language) | {"link": ""} for name, lesson in load_lessons().items()}
    listings = {name: lesson.listing(language) for name, lesson in source.lessons.items()}
    entries = [{**entry, "taught_in": (left_out | listings)[entry["lesson"]]} for entry in glossary(language)]
    context = {
        "boot": {"lang": language},
        "t": lambda key, **values: Message(key, **values).text(language),
        "entries": entries,
        "chapters": CHAPTERS,
    }
    articles = {
        name: _articles().get_template(f"{name}.html").render(context) for name in ("theory", "glossary")
    }
    pictures = {
        name: comparison(source.experiment(Settings.from_link(f"?{link}").query))
        for name, link in PICTURES.items()
    }
    boots = {"playground": playground_boot(source.registry), "article": article_boot()}
    site = {"texts": texts, "boots": boots, "articles": articles, "pictures": pictures, **places}
    site["titles"] = {name: listing["title"] for name, listing in listings.items()}
    return script_file(language, gzip.compress(encoded(site, language), mtime=0)).encode()


def shared_files() -> dict[str, bytes]:
    sheets = {
        f"{kind}.css": stylesheet(f"course-{kind}", inline=True).encode()
        for kind in ("playground", "article")
    }
    copied = {name: static_files()[name].read_bytes() for name in ("plotly.min.js", "logo.svg")}
    return sheets | copied | {"course.js": bundle("course").whole().encode()}


def language_files(source: Source, places: Json) -> dict[str, bytes]:
    """What the page needs before it can show anything. `places` has the lessons' limits, and Theory's."""
    return {f"{language}.js": _in_language(language, source, places) for language in LANGUAGES}


def front_page(assets: str) -> bytes:
    def t(key: str) -> list[str]:
        return [Message(key).text(language) for language in LANGUAGES]

    return templates().get_template("course.html").render(assets=assets, t=t).encode()
