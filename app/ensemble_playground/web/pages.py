"""The HTML pages. Each carries the settings' ranges and the link's state, so controls draw at once."""

import gzip
from functools import cache

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pydantic_core import to_json

from ..analysis.encoding.thumbnails import thumbnails
from ..analysis.theory.settings import TheorySettings
from ..core.arrays import Json
from ..core.fields import shortened
from ..core.folders import asset_folder
from ..core.messages import Message, Problem, Refusal
from ..lessons.glossary import glossary
from ..lessons.lesson import CHAPTERS
from ..model_settings import ModelSettings
from ..models_file import showing_what_fits
from ..settings import Settings
from .assets import FOREVER, build_id, gzipped
from .boot import ArticleSettings, article_boot, page_texts, playground_boot
from .first_visit import first_result_address, texts_named_by, without_sketch_points
from .responses import language_of, link_of
from .site import site_of

router = APIRouter(include_in_schema=False)


@cache
def templates() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(asset_folder("templates")), autoescape=True, undefined=StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _page(request: Request, name: str, boot: Json, **context: object) -> Response:
    language, site = language_of(request), site_of(request)
    boot |= {"page": name, "lang": language, "build": build_id(), "publicUrl": site.public_url}
    texts = page_texts(language, site.registry)
    html = (
        templates()
        .get_template(f"{name}.html")
        .render(
            boot=boot | {"texts": texts_named_by(name, texts)},
            texts=texts,
            t=lambda key, **values: Message(key, **values).text(language),
            static=f"static/{build_id()}",
            **context,
        )
    )
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Encoding, Accept-Language"}
    return gzipped(request, gzip.compress(html.encode(), 3), "text/html", headers)


def _link_state(request: Request, query: dict[str, str], problems: list[Problem], ignored: list[str]) -> Json:
    """A class's code is no setting, so that no link which the page writes can hold it."""
    codes = {key: code for key, code in request.query_params.items() if key.strip().lower() == "class"}
    return {
        "query": query,
        "problems": Refusal(*problems).details(language_of(request)),
        "ignored": [key for key in ignored if key not in codes],
        "invitation": shortened(next(iter(codes.values()), "")),
    }


def _to_lesson(request: Request, page: str) -> Response | None:
    """`?lesson=ID`, as typed from a slide, leads to that lesson's own link."""
    given = {key.strip().lower(): value for key, value in request.query_params.items()}
    lesson = site_of(request).lessons.get(given.get("lesson", "").strip().lower())
    link = lesson.completed(page, given) if lesson else None
    # Relative, so that it works under any path prefix.
    return RedirectResponse(f"./{link}") if link else None


def _to_own_models(request: Request, settings: Settings) -> Response | None:
    """The bare address leads to a link that names the server's own models. Other links mean what they say."""
    registry = site_of(request).registry
    if not registry.own or not request.query_params.keys() <= {"lang", "theme"}:
        return None
    link = showing_what_fits(settings, registry).link
    return RedirectResponse(f"./{link}", headers={"Cache-Control": "no-store"})


@router.api_route("/", methods=["GET", "HEAD"])
def playground(request: Request) -> Response:
    settings, problems, ignored = link_of(request)
    known = without_sketch_points(playground_boot(site_of(request).registry))
    boot = _link_state(request, settings.query, problems, ignored) | known
    redirect = _to_lesson(request, "playground") or _to_own_models(request, settings)
    return redirect or _page(
        request, "playground", boot, first_result=first_result_address(settings, language_of(request))
    )


@cache
def _compressed_thumbnails() -> bytes:
    return gzip.compress(to_json(thumbnails()), mtime=0)


@router.get("/api/thumbnails")
def dataset_thumbnails(request: Request) -> Response:
    caching = FOREVER if request.query_params.get("build") == build_id() else "no-cache"
    return gzipped(request, _compressed_thumbnails(), "application/json", {"Cache-Control": caching})


def _theory_state(request: Request) -> Json:
    controls, given = ArticleSettings.controls(), request.query_params
    settings, problems = ArticleSettings.sifted({name: given[name] for name in given if name in controls})
    ignored = [shortened(name) for name in given if name not in controls]
    return _link_state(request, settings.differences(), problems, ignored) | article_boot()


@router.get("/theory")
def theory(request: Request) -> Response:
    return _to_lesson(request, "theory") or _page(request, "theory", _theory_state(request))


@router.get("/glossary")
def glossary_page(request: Request) -> Response:
    language, lessons = language_of(request), site_of(request).lessons
    entries = [
        {**entry, "taught_in": lessons[entry["lesson"]].listing(language)} for entry in glossary(language)
    ]
    return _page(request, "glossary", _theory_state(request), entries=entries, chapters=CHAPTERS)


@router.get("/docs")
def reference(request: Request) -> Response:
    language = language_of(request)
    tables = {
        title: [
            (name, control["default"], model.accepts(name).text(language))
            for name, control in model.controls().items()
        ]
        for title, model in (("playground", Settings), ("theory", TheorySettings))
    }
    routes = {
        path.removeprefix("/"): list(map(str.upper, methods))
        for path, methods in request.app.openapi()["paths"].items()
    }
    return _page(
        request,
        "reference",
        _theory_state(request),
        tables=tables,
        routes=routes,
        own=ModelSettings.controls(),
    )
