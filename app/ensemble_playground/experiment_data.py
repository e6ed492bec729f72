"""From settings to a dataset, and to what the maps show of it."""

from collections.abc import Hashable
from copy import copy
from typing import Self

import numpy as np

from .core.lazy import cached_property
from .core.memo import Memo
from .core.points import Frame, Points
from .data.bundled import BUNDLED, bundled_table
from .data.columns import Column
from .data.corruption import Corruption
from .data.dataset import Dataset, Source, generated_dataset
from .data.generators import GENERATORS
from .data.plane import Plane
from .data.preparation import table_dataset, table_split
from .data.selection import Selection
from .data.store import Store
from .data.table import Table
from .data.telling import telling_pair
from .settings import Settings

BYTES_PER_POINT, BYTES_PER_VALUE = 64, 32  # with the orderings that models build on a dataset
NARROWEST = 1e-6


def _dataset_bytes(dataset: Dataset) -> int:
    return (BYTES_PER_POINT + BYTES_PER_VALUE * dataset.features) * sum(dataset.sizes.values())


_datasets: Memo[Dataset] = Memo(48, size=_dataset_bytes, large_megabytes=0)
_telling_pairs: Memo[tuple[int, ...]] = Memo(1)


class ExperimentData:
    """Settings, with the data that they name. A given table takes the place of that data."""

    def __init__(self, settings: Settings, table: Table | None = None, store: Store | None = None) -> None:
        self.settings, self.given, self.store = settings, table, store

    @cached_property
    def selection(self) -> Selection | None:
        """The rows behind the dataset, unless it is generated."""
        settings, usual = self.settings, (0, 1)
        if self.given or settings.data:
            whole = self.given or (self.store or Store.configured()).load(settings.data)
        elif settings.dataset in BUNDLED:
            whole, usual = bundled_table(settings.dataset), BUNDLED[settings.dataset]
        else:
            return None
        return Selection.of(whole, settings.columns, (settings.x, settings.y), usual, settings.useless)

    @property
    def table(self) -> Table | None:
        """With only the columns that models are trained on."""
        return self.selection.table if self.selection else None

    @cached_property
    def _table_key(self) -> Hashable:
        """None for generated data."""
        settings = self.settings
        if not (self.given or settings.data or settings.dataset in BUNDLED):
            return None
        name = self.given.id if self.given else settings.data or settings.dataset
        return name, settings.columns or (settings.x, settings.y)

    @cached_property
    def dataset(self) -> Dataset:
        settings, clean = self.settings, self._clean_dataset
        setting = "label_noise" if clean.classes else "outliers"
        if not (share := getattr(settings, setting)) or setting not in self.data_settings:
            return clean
        corruption = Corruption(
            share, settings.personal(settings.seed if clean.source else settings.split_seed)
        )
        return _datasets.get((clean.key, corruption), lambda: clean.corrupted(corruption))

    @cached_property
    def data_settings(self) -> list[str]:
        """Those that make this data harder or easier. A drawing stays as it was drawn."""
        dataset = self._clean_dataset
        generator = dataset.source.generator if dataset.source else None
        can_be_wrong = not dataset.is_drawing and len(dataset.class_names) != 1
        applies = {
            "noise": generator,
            "n": generator,
            "classes": generator and generator.chooses_classes,
            "label_noise": can_be_wrong and dataset.classes,
            "outliers": can_be_wrong and not dataset.classes,
            "rotation": generator and generator.features > 1,
            "useless": True,
            "test_size": True,
        }
        return [name for name, does in applies.items() if does]

    @cached_property
    def _clean_dataset(self) -> Dataset:
        settings = self.settings
        if self._table_key:
            if settings.data and not self.given:
                (self.store or Store.configured()).require(settings.data)
            return self._split_table(settings.test_size, settings.personal(settings.split_seed))
        generator = GENERATORS[settings.dataset]
        classes, seed = generator.classes(settings.classes), settings.personal(settings.seed)
        degrees = settings.rotation if generator.features > 1 else 0.0
        source = Source(generator, settings.noise, classes, seed, settings.useless, degrees)
        key = source, settings.n, settings.test_size, settings.split_seed
        return _datasets.get(key, lambda: generated_dataset(key, *key))

    def _split_table(self, test_size: float, split_seed: int) -> Dataset:
        reshuffle = self.settings.reshuffle
        key = self._table_key, self.settings.useless, test_size, split_seed, reshuffle

        def prepare() -> Dataset:
            assert self.selection
            return table_dataset(
                key, self.selection, *table_split(self.selection.table, test_size, split_seed, reshuffle)
            )

        return _datasets.get(key, prepare)

    @property
    def is_cut_down(self) -> bool:
        """Whether the models see only the columns `x` and `y` of a wider table."""
        return not self.settings.columns and len(self.dataset.table_columns) > 2

    def _shown_columns(self) -> list[Column]:
        """Those that `x` and `y` name, where they can; the usual ones fill in for the rest."""
        settings, dataset = self.settings, self.dataset
        are_chosen = self._table_key and settings.columns  # without that, version 1 links ignore x and y
        if self.is_cut_down or (len(dataset.columns) == dataset.dimensions and not are_chosen):
            return list(dataset.columns[: dataset.dimensions])
        columns = {column.number: column for column in dataset.columns}
        x, y = (number if number in columns else None for number in (settings.x, settings.y))
        named = [x, None if y == x else y][: dataset.dimensions]
        usual = self._usual_columns() if None in named else []
        for place, number in enumerate(named):
            if number is None:
                named[place] = next(each for each in (usual[place], *usual) if each not in named)
        return [columns[number] for number in named if number is not None]

    def _usual_columns(self) -> tuple[int, ...]:
        if not self._table_key:
            return 0, 1

        def choose() -> tuple[int, ...]:
            """On the default split, so that another leaves the axes as they are."""
            dataset = self._split_table(Settings().test_size, Settings().split_seed)
            return telling_pair(dataset, len(dataset.columns) - self.settings.useless)

        return _telling_pairs.get(self._table_key, choose)

    @cached_property
    def plane(self) -> Plane:
        through, moves = self.settings.through, (move.split(":") for move in self.settings.slice)
        values = {int(column): float(value) for column, value in moves}
        return Plane.of(self.dataset, self._shown_columns(), through and through - 1, values)

    @cached_property
    def frame(self) -> Frame:
        """What the maps show, on the models' scale."""
        if not self.settings.zoom:
            return self.plane.frame
        ends = np.reshape(self.settings.zoom, (2, 2))
        across, up = (axis.to_model(pair) for axis, pair in zip(self.plane.axes, ends, strict=True))
        return Frame(*(float(end) for low, high in (across, up) for end in (low, max(high, low + NARROWEST))))

    @cached_property
    def window(self) -> Hashable:
        """Equal when two maps of one dataset show the same places."""
        return self.plane.key, self.frame

    def drawn_at(self, resolution: int) -> Self:
        """With other cells on its maps. The data, and whatever else has been worked out, stays."""
        other = copy(self)
        other.settings = self.settings.model_copy(update={"resolution": resolution})
        vars(other).pop("grid", None)
        return other

    def cells(self, resolution: int) -> Points:
        return self.plane.cells(resolution, self.frame)

    @cached_property
    def grid(self) -> Points:
        return self.cells(self.settings.resolution)
