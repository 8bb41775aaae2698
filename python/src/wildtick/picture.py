"""A world from above, drawn with NumPy alone. +X is to the right and +Z down."""

from __future__ import annotations

import re
import struct
import zlib
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .table import Table

Image = NDArray[np.uint8]
Floats = NDArray[np.floating[Any]]

_COLORS = {
    "ground": "#a9c97f",
    "water": "#5b9bd0",
    "wall": "#4a4741",
    "tree": "#3c7040",
    "rock": "#8b8b86",
    "bush": "#6fa050",
    "ceiling": "#8fa96f",
    "barrier": "#9a5f2b",
    "outline": "#1c1c1c",
    "marker": "#ffd21f",
}
_BODY_RADIUS = 0.5
_LEAST_BODY_PIXELS = 3


def _rgb(color: str) -> tuple[int, ...]:
    """From one of the names above, or `#rrggbb`. Any other notation is drawn grey."""
    digits = re.match(r"#([0-9a-fA-F]{6})", _COLORS.get(color, color))
    return tuple(bytes.fromhex(digits[1] if digits else "cccccc"))


class Picture:
    """A square image that takes shapes in the world's own coordinates."""

    def __init__(self, half_size: float, size: int) -> None:
        if size < 1:
            raise ValueError(f"An image needs a size of at least 1 pixel, not {size}.")
        self.image: Image = np.full((size, size, 3), _rgb("ground"), dtype=np.uint8)
        self._half_size = half_size
        self._pixel = 2 * half_size / size
        self._centres = (np.arange(size) + 0.5) * self._pixel - half_size

    def disc(self, x: float, z: float, radius: float, color: str) -> None:
        self.line((x, z), (x, z), radius, color)

    def line(self, start: Sequence[float], end: Sequence[float], radius: float, color: str) -> None:
        """With round ends, and never so thin that it breaks up."""
        (x, z), (dx, dz) = start, (end[0] - start[0], end[1] - start[1])
        radius = max(radius, 0.71 * self._pixel)

        def covers(px: Floats, pz: Floats) -> NDArray[np.bool_]:
            along = np.clip(((px - x) * dx + (pz - z) * dz) / (dx * dx + dz * dz or 1), 0, 1)
            return np.asarray(np.hypot(px - x - along * dx, pz - z - along * dz) <= radius)

        self._fill([start, end], radius, covers, color)

    def polygon(self, points: Sequence[Sequence[float]], color: str) -> None:
        """By the nonzero rule, as the simulation fills it."""

        def covers(px: Floats, pz: Floats) -> NDArray[np.bool_]:
            winding = np.zeros((pz.size, px.size), dtype=np.int32)
            for (ax, az), (bx, bz) in pairwise([*points, points[0]]):
                if az != bz:
                    crosses = ((az > pz) != (bz > pz)) & (px < ax + (pz - az) / (bz - az) * (bx - ax))
                    winding += crosses if az < bz else -crosses.astype(np.int32)
            return np.asarray(winding != 0)

        self._fill(points, 0, covers, color)

    def tiles(self, tiles: Mapping[str, Any]) -> None:
        rows = tiles["rows"]
        inside = np.frombuffer("".join(rows).encode(), dtype=np.uint8).reshape(len(rows), -1)
        # All outside is wall.
        cells = np.pad(inside, 1, constant_values=ord("#"))
        down, across = (
            np.clip((self._centres - tiles[axis]) // tiles["cell"] + 1, 0, length - 1).astype(int)
            for axis, length in zip("zx", cells.shape, strict=True)
        )
        seen = cells[np.ix_(down, across)]
        self.image[seen == ord("#")] = _rgb("wall")
        self.image[seen == ord("~")] = _rgb("water")

    def dots(self, x: Floats, z: Floats, radius: float, colors: Image) -> None:
        """Any number of equal discs with an outline, at about the cost of one."""
        pixels = max(radius / self._pixel, _LEAST_BODY_PIXELS)
        columns, rows = (((values + self._half_size) // self._pixel).astype(int) for values in (x, z))
        reach = np.arange(-int(pixels), int(pixels) + 1)
        for within, paint in ((pixels, np.array(_rgb("outline"))), (pixels - 1, colors)):
            for down, across in reach[np.argwhere(np.hypot(reach[:, None], reach) <= within)]:
                last = len(self.image) - 1
                self.image[np.clip(rows + down, 0, last), np.clip(columns + across, 0, last)] = paint

    def _fill(
        self,
        points: Sequence[Sequence[float]],
        margin: float,
        covers: Callable[[Floats, Floats], NDArray[np.bool_]],
        color: str,
    ) -> None:
        across, down = (
            slice(*np.searchsorted(self._centres, [min(values) - margin, max(values) + margin]))
            for values in zip(*points, strict=True)
        )
        self.image[down, across][covers(self._centres[None, across], self._centres[down, None])] = _rgb(color)


def draw_terrain(terrain: Mapping[str, Any], size: int) -> Picture:
    picture = Picture(terrain["halfSize"], size)
    for kind in ("ceiling", "water"):
        for circle in terrain["ponds" if kind == "water" else "ceilings"]:
            picture.disc(circle["x"], circle["z"], circle["radius"], kind)
    if "tiles" in terrain:
        picture.tiles(terrain["tiles"])
    for wall in sorted(terrain.get("walls", []), key=lambda wall: wall["kind"] != "water"):
        points = [(point["x"], point["z"]) for point in wall["points"]]
        if wall["filled"]:
            picture.polygon(points, wall["kind"])
        for start, end in () if wall["filled"] else pairwise(points):
            picture.line(start, end, wall["thickness"] / 2, wall["kind"])
    for obstacle in terrain["obstacles"]:
        picture.disc(obstacle["x"], obstacle["z"], obstacle["radius"], obstacle["kind"])
    return picture


def draw_things(picture: Picture, things: Table, types: Mapping[str, Mapping[str, Any]]) -> None:
    for row in range(len(things)):
        thing = {name: values[row] for name, values in things.columns.items()}
        place, look = (thing["x"], thing["z"]), types[thing["type"]]
        if thing["type"] != "collision.barrier":
            picture.disc(*place, look["radius"], look["color"])
        elif not thing["open"]:
            picture.line(place, (thing["toX"], thing["toZ"]), thing["thickness"] / 2, "barrier")


def draw_creatures(picture: Picture, creatures: Table, species: Mapping[str, Mapping[str, Any]]) -> None:
    names, kinds = np.unique(creatures["species"], return_inverse=True)
    palette = np.array([_rgb(species[name]["color"]) for name in names], dtype=np.uint8).reshape(-1, 3)
    picture.dots(creatures["x"], creatures["z"], _BODY_RADIUS, palette[kinds])


def png_of(image: Image) -> bytes:
    """An RGB image as a PNG file."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    height, width, _ = image.shape
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    # Each row starts with its filter, and 0 is none.
    rows = np.pad(image.reshape(height, -1), ((0, 0), (1, 0))).tobytes()
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
