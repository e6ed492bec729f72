"""One map's Plotly traces, layered and coloured as on the screen."""

import math
from dataclasses import dataclass

import numpy as np

from ..analysis.encoding.pictures import FULL
from ..core.arrays import Floats, Json
from ..core.lazy import cached_property
from ..core.packing import unpack
from .grids import boundaries, class_shares, curves, in_units, leads, positions, rounded, values_of
from .theme import Theme

# Each class's shape, with the scale that gives it a circle's area.
SYMBOLS = {
    "circle": 1.0, "triangle-up": 1.35, "square": 0.9, "diamond": 1.0,
    "triangle-down": 1.35, "cross": 1.0, "hourglass": 1.25, "pentagon": 1.15,
}  # fmt: skip
FAINTEST, DEEPEST = 0.07, 0.4  # a class's tint, from the narrowest lead to a unanimous vote
SHADES = 31  # for each class, so that eight classes and the ties fit in a byte
HATCH = 5  # cells
TIE_TINTS = (0.3, 0.08)
RAMP_DEPTH = 0.8
OUTLYING = 0.02  # of the targets at each end, which must not wash out the ramp
SMALLEST_RINGED = 2.0  # radius; among thousands of dots, a smaller ring is lost
TYPICAL_SIDE = 300  # pixels; lines and dots grow gently with the map


def _corrupted(dots: Json) -> list[int]:
    return unpack(dots["corrupted"]).astype(np.int64).tolist() if "corrupted" in dots else []


@dataclass(frozen=True)
class Painter:
    """What all the maps of a figure share. A trace's `legendgroup` says what it is."""

    data: Json
    part: str  # the points that are drawn: train, test or none
    theme: Theme
    side: int

    @property
    def unit(self) -> float:
        return math.sqrt(self.side / TYPICAL_SIDE)

    @property
    def is_surface(self) -> bool:
        return not self.data["classes"] and len(self.data["features"]) > 1

    @property
    def drawn(self) -> int:
        return 0 if self.part == "none" else int(self.data[self.part]["answers"]["shape"][0])

    @property
    def radius(self) -> float:
        return self.unit * float(np.clip(13 / max(self.drawn, 1) ** 0.28, 1.1, 3.6))

    def ramp(self) -> Json:
        """A surface's colour axis."""
        usual = np.delete(unpack(self.data["train"]["answers"]), _corrupted(self.data["train"]))
        targets = np.sort(in_units(self.data["target"], usual)).tolist()
        skipped = int(OUTLYING * len(targets))
        low, high = (targets[skipped], targets[-1 - skipped]) if targets else (0, 0)
        slack = 0 if high > low else max(abs(low), 1)
        first, second = (self.theme.tint(colour, RAMP_DEPTH) for colour in self.theme.classes[:2])
        scale = [[0, first], [0.5, self.theme.paper], [1, second]]
        return {"cmin": low - slack, "cmax": high + slack, "colorscale": scale}

    def _scatter(self, group: str, xy: Floats, **style: object) -> Json:
        """NaN in `xy` breaks a line."""
        left, right, bottom, top = self.data["frame"]
        x, y = (
            np.where(np.isnan(values), np.array(None), rounded(values, span)).tolist()
            for values, span in zip(xy, (right - left, top - bottom), strict=True)
        )
        return {"type": "scatter", "legendgroup": group, "x": x, "y": y, **style}

    def _heatmap(self, z: Floats, **style: object) -> Json:
        left, right, bottom, top = self.data["frame"]
        dx, dy = (right - left) / len(z), (top - bottom) / len(z)
        cells = {"x0": left + dx / 2, "dx": dx, "y0": bottom + dy / 2, "dy": dy}
        return {"type": "heatmap", "z": z.tolist(), "zsmooth": "fast", **cells, **style}

    def _class_shading(self, grid: Json) -> Json:
        """A cell's value is a shade of its winner's stretch of the colour scale; ties come last."""
        shares, theme = class_shares(grid), self.theme
        lead, tied = leads(shares), len(shares) * SHADES
        z = shares.argmax(axis=0) * SHADES + np.rint(lead * ((SHADES - 1) / FULL)).astype(np.int64)
        stripes = np.indices(z.shape).sum(axis=0) % HATCH >= 2
        stops = [
            (label * SHADES + shade, theme.tint(theme.classes[label], depth))
            for label in range(len(shares))
            for shade, depth in ((0, FAINTEST), (SHADES - 1, DEEPEST))
        ] + [(tied + stripe, theme.tint(theme.muted, depth)) for stripe, depth in enumerate(TIE_TINTS)]
        scale = [[value / (tied + 1), colour] for value, colour in stops]
        return self._heatmap(
            np.where(lead > 0, z, tied + stripes),
            colorscale=scale, zmin=0, zmax=tied + 1, showscale=False, hoverinfo="skip",
        )  # fmt: skip

    def _shading(self, grid: Json) -> list[Json]:
        if self.is_surface:
            low, high = grid["range"]
            z = rounded(values_of(grid)[0], high - low)
            return [self._heatmap(z, coloraxis="coloraxis", hoverinfo="x+y+z")]
        return [self._class_shading(grid)] if self.data["classes"] else []

    def _lines(self, group: str, grid: Json | None, colour: str, width: float, opacity: float) -> list[Json]:
        if not grid or self.is_surface:
            return []
        lines = (boundaries if self.data["classes"] else curves)(grid, self.data["frame"])
        gap = np.full((1, 2), np.nan)
        xy = np.vstack([gap, *(part for line in lines for part in (line, gap))]).T
        line = {"color": colour, "width": round(width * self.unit, 2)}
        return [self._scatter(group, xy, mode="lines", line=line, opacity=opacity, hoverinfo="skip")]

    def _markers(
        self, group: str, xy: Floats, radius: float, edge: str, width: float, **marker: object
    ) -> Json:
        marker |= {"size": round(2 * radius, 2), "line": {"color": edge, "width": round(width, 2)}}
        return self._scatter(group, xy, mode="markers", marker=marker, hoverinfo="x+y")

    def _classes(self, group: str, xy: Floats, labels: Floats, radius: float, edge: float) -> list[Json]:
        return [
            self._markers(
                group.format(label), xy[:, labels == label], scale * (radius + edge / 2), self.theme.paper,
                edge, color=self.theme.classes[label], symbol=symbol,
            )
            for label, (symbol, scale) in enumerate(list(SYMBOLS.items())[: len(self.data["classes"])])
        ]  # fmt: skip

    @cached_property
    def _dots(self) -> list[Json]:
        if not self.drawn:
            return []
        dots, theme = self.data[self.part], self.theme
        xy, answers = positions(dots, self.data), unpack(dots["answers"])
        if self.data["classes"]:
            return self._classes("class {}", xy, answers, self.radius, self.radius / 4)
        edge, colour = theme.paper, Json(color=theme.classes[0])
        if self.is_surface:
            edge = theme.muted
            colour = {"color": in_units(self.data["target"], answers).tolist(), "coloraxis": "coloraxis"}
        return [self._markers("points", xy, 1.1 * self.radius, edge, self.radius / 4, **colour)]

    @cached_property
    def _slashes(self) -> list[Json]:
        """Through the points whose answers were made wrong."""
        if not self.drawn or not (places := _corrupted(self.data[self.part])):
            return []
        xy = positions(self.data[self.part], self.data)[:, places]
        ink = self.theme.ink
        return [
            self._markers("corrupted", xy, 1.5 * self.radius, ink, self.unit, color=ink, symbol="line-ne")
        ]

    def _rings(self, panel: Json) -> list[Json]:
        """A mistake may be on a point that is not among the dots, so it brings its own marker."""
        if not self.drawn or "mistakes" not in panel:
            return []
        dots = self.data["test"] if self.part == "test" else panel["mistakes"]
        xy, labels = positions(dots, self.data), unpack(dots["answers"])
        if self.part == "test":
            wrong = labels != unpack(panel["predicted"]["test"])
            xy, labels = xy[:, wrong], labels[wrong]
        radius = max(self.radius, SMALLEST_RINGED * self.unit)
        width = min(self.unit, radius / 2.4)
        ring = self._markers(
            "rings", xy, 1.75 * radius + width / 2, self.theme.ink, width, color=self.theme.paper
        )
        return [ring, *self._classes("rings", xy, labels, radius, 0)]

    def traces(self, panel: Json, bayes: Json | None) -> list[Json]:
        """From the bottom layer up. A panel with no model shows only the points."""
        if not panel["grid"]:
            return [*self._dots, *self._slashes]
        theme = self.theme
        return [
            *self._shading(panel["grid"]),
            *self._dots,
            *self._slashes,
            *self._lines("ideal", bayes and bayes["grid"], theme.ideal, 4.5, 0.7),
            *self._lines("members", panel.get("member_curves"), theme.accent, 0.6, 0.45),
            *self._lines(
                "model",
                panel.get("fine_grid") or panel["grid"],
                theme.ink,
                1.15 if self.data["classes"] else 2,
                0.88,
            ),
            *self._rings(panel),
        ]
