"""From a file's bytes to a table, or to the reason why these columns give none."""

from dataclasses import dataclass

from ...core.arrays import Json
from ...core.messages import Message, Problem, Refusal
from ..table import MOST_BYTES, Table
from .assembly import assemble, fault_notes
from .cells import quoted
from .choice import NO_COLUMN, Choice
from .columns import columns_of
from .delimited import read_delimited
from .layout import find_layout
from .measures import Conventions
from .roles import assign_roles
from .workbook import is_workbook, read_workbook

PREVIEW_ROWS = 8


@dataclass(frozen=True)
class Imported:
    """There is either a table or a problem. The file's other cells are not kept."""

    table: Table | None
    problem: Problem | None
    notes: list[Message]
    outline: Json

    def preview(self) -> Json:
        """What the user needs in order to check the choice, or to choose again."""
        return self.outline | {
            "used": len(self.table.target) if self.table else 0,
            "notes": self.notes,
            "problem": self.problem.message if self.problem else None,
        }


def read_table(content: bytes, choice: Choice) -> Imported:
    """Raises `Refusal` if the file cannot be read at all, or is past a limit."""
    if len(content) > MOST_BYTES:
        raise Refusal.of("data", "reading.too_large", most=MOST_BYTES >> 20)
    sheet = (
        read_workbook(content, choice.sheet)
        if is_workbook(content)
        else read_delimited(content, choice.encoding)
    )
    layout = find_layout(sheet)
    columns = columns_of(layout)
    roles = assign_roles(columns, choice)
    notes = sheet.notes + layout.notes + fault_notes(layout.faults)
    try:
        table, problem = assemble(roles, Conventions(columns, sheet.separator, choice), notes), None
    except Refusal as refusal:
        table, problem = None, refusal.problems[0]
    outline = {
        "columns": [{"key": column.key, "name": column.name, "kind": column.kind} for column in columns],
        "rows": [
            [quoted(row.cell(column.place)) for column in columns] for row in layout.rows[:PREVIEW_ROWS]
        ],
        "row_count": len(layout.rows),
        "sheets": sheet.names,
        "chosen": {
            "x": roles.x.key if roles.x else "",
            "y": roles.y.key if roles.y else NO_COLUMN,
            "label": roles.label.key if roles.label else "",
            "task": roles.task,
            "sheet": sheet.name,
        },
    }
    return Imported(table, problem, notes, outline)
