"""What the user says about a file. Whatever is left empty is guessed."""

from ...core.fields import Described, choice, text
from ..table import LONGEST_NAME

NO_COLUMN = "none"  # as `y`: regression on one feature


class Choice(Described):
    """A column is given by its name, or by its place: `#3` is the third."""

    x: str = text(LONGEST_NAME)
    y: str = text(LONGEST_NAME)
    label: str = text(LONGEST_NAME)
    task: str | None = choice(None, ["classes", "regression"])
    decimal: str | None = choice(None, ["point", "comma"])
    dates: str | None = choice(None, ["day_first", "month_first"])
    encoding: str = text(40)
    sheet: str = text(LONGEST_NAME)
