"""`datasets`: the operator's view of what users have shared."""

import argparse

from ..data.store import Store
from .serve import AddCommand


def _list(_: argparse.Namespace) -> None:
    store = Store.configured()
    entries = store.entries()
    for entry in entries:
        kind = "class's trees" if entry.rows is None else f"{entry.rows:,} rows"
        print(f"{entry.id}  {entry.shared_at}  {kind:>13}  {entry.bytes:>9,} bytes")
    used = sum(entry.bytes for entry in entries) / 2**20
    print(f"{len(entries)} shared, {used:.1f} of {store.capacity / 2**20:g} MB, in {store.path}")


def _delete(options: argparse.Namespace) -> None:
    for dataset_id in options.ids:
        Store.configured().delete(dataset_id)
        print(f"Deleted {dataset_id}")


def add_commands(add: AddCommand) -> None:
    actions = add("datasets", help="list or delete shared datasets and classes' trees").add_subparsers(
        required=True, metavar="ACTION"
    )
    actions.add_parser("list", help="each one's id, date and size").set_defaults(run=_list)
    delete = actions.add_parser("delete", help="delete some; their links stop working")
    delete.add_argument("ids", nargs="+", metavar="ID")
    delete.set_defaults(run=_delete)
