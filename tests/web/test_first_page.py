"""What a page's HTML carries, and what it announces."""

import html
import json
import re

import pytest

from ensemble_playground.core.messages import catalogue
from ensemble_playground.web.bundles import bundle


def announced(client, link):
    return [html.unescape(each) for each in re.findall(r'href="(api/[^"]+)"', client.get(link).text)]


def test_the_page_computes_nothing_and_its_announced_result_is_computed_once(client):
    before = client.get("healthz").json()["computed"]
    links = ["/?n=61&trees=3", "/?trees=03&n=61&view=tree&theme=dark"]
    [first], [second] = (announced(client, link) for link in links)
    assert client.get("healthz").json()["computed"] == before
    assert client.get(first).content == client.get(second).content
    assert client.get("healthz").json()["computed"] == before + 1


@pytest.mark.parametrize("link", ["/?data=draft-abc", "/?homework=true", "/theory"])
def test_no_result_is_announced_where_only_the_page_knows_what_to_ask(client, link):
    assert announced(client, link) == []


@pytest.mark.parametrize(("link", "page"), [("/", "playground"), ("/theory", "theory")])
def test_a_page_has_every_text_that_its_code_names_and_not_the_servers_own(client, link, page):
    texts = json.loads(re.search(r'id="boot">(.*?)</script>', client.get(link).text)[1])["texts"]
    named = set(re.findall(r'"([\w.]+)"', bundle(page).whole())) & catalogue("en").keys()
    assert len(named) > 100
    assert named <= texts.keys()
    assert not any(key.startswith("python.") for key in texts)
