"""Links as the page holds them: each setting's text, by its key."""

from urllib.parse import urlencode

from ..analysis.theory.settings import TheorySettings
from ..registry import Registry
from ..settings import Settings

Query = dict[str, str]


def setting_of(key: str) -> str:
    """`trees` for `p2.trees`."""
    return key.rpartition(".")[2]


def query_of(settings: Settings | TheorySettings) -> Query:
    return settings.query if isinstance(settings, Settings) else settings.differences()


def settings_from(
    kind: type[Settings | TheorySettings], query: Query, registry: Registry
) -> Settings | TheorySettings:
    if issubclass(kind, TheorySettings):
        return kind.from_query(query)
    return Settings.from_link("?" + urlencode(query, safe=",:="), registry)
