"""Wildtick/Maze-v0: find a goal in a maze that is new in each episode, by a range finder.

An action is a direction (x, z), whose length is the throttle, held for a quarter of a second. An observation is the
way to the goal as the crow flies (x, z), the heading (x, z), speed, and twelve rays round the creature. The reward is
the ground gained along the true route, plus 10 at the goal. The route always leads away from the goal somewhere, so
heading straight for it fails.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..task import Arrays, Episode, Task

#: Along a side. Rooms are the tiles with odd coordinates, and those between two rooms are walls or passages.
ROOMS = 4
TILES = 2 * ROOMS + 1
CELL = 2
HALF_SIZE = TILES * CELL / 2
GOAL_RADIUS = 1
RAY_COUNT = 12
RAY_RANGE = 8
TOP_SPEED = 4
PRIZE = 10


Tile = tuple[int, int]
_WAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def _carve(random: np.random.Generator, goal: Tile) -> NDArray[np.int64]:
    """A maze by randomized depth-first search: for each tile its steps from the goal, and -1 for wall."""
    steps = np.full((TILES, TILES), -1, dtype=np.int64)
    steps[goal] = 0
    trail = [goal]
    while trail:
        row, column = trail[-1]
        ways = [
            (down, across) for down, across in _WAYS if 0 < row + 2 * down < TILES and 0 < column + 2 * across < TILES
        ]
        ways = [(down, across) for down, across in ways if steps[row + 2 * down, column + 2 * across] < 0]
        if not ways:
            trail.pop()
            continue
        down, across = ways[random.integers(len(ways))]
        for n in (1, 2):
            steps[row + n * down, column + n * across] = steps[row, column] + n
        trail.append((row + 2 * down, column + 2 * across))
    return steps


def _centre(tile: Tile) -> tuple[float, float]:
    row, column = tile
    return (column + 0.5) * CELL - HALF_SIZE, (row + 0.5) * CELL - HALF_SIZE


def _episode(random: np.random.Generator) -> Episode:
    while True:
        goal, start = ((2 * row + 1, 2 * column + 1) for row, column in random.integers(ROOMS, size=(2, 2)).tolist())
        steps = _carve(random, goal)
        if steps[start] > abs(start[0] - goal[0]) + abs(start[1] - goal[1]):
            break
    (x, z), (goal_x, goal_z) = _centre(start), _centre(goal)
    rows = ["".join("#" if count < 0 else "." for count in row) for row in steps.tolist()]
    return Episode(
        scenario={"terrain": {"tiles": {"cell": CELL, "rows": rows}}, "creatures": [{**_RUNNER, "x": x, "z": z}]},
        values={"goal_x": goal_x, "goal_z": goal_z, "steps": steps},
        markers=[(goal_x, goal_z, GOAL_RADIUS)],
    )


def _route_length(now: Arrays) -> NDArray[Any]:
    row, column = (((now[axis] + HALF_SIZE) // CELL).astype(int) for axis in "zx")
    return np.asarray(CELL * now["steps"][np.arange(len(row)), row, column])


def _has_arrived(now: Arrays) -> NDArray[Any]:
    return np.asarray(np.hypot(now["goal_x"] - now["x"], now["goal_z"] - now["z"]) <= GOAL_RADIUS)


def _features(now: Arrays) -> NDArray[Any]:
    return np.column_stack(
        [
            (now["goal_x"] - now["x"]) / (2 * HALF_SIZE),
            (now["goal_z"] - now["z"]) / (2 * HALF_SIZE),
            np.sin(now["heading"]),
            np.cos(now["heading"]),
            now["movement.speed"] / TOP_SPEED,
            now["rays"] / RAY_RANGE,
        ]
    )


_RUNNER = {"species": "runner", "personality": "bold"}

MAZE: Task = {
    "scenario": {
        "plugins": ["movement", "collision", "perception"],
        "species": {
            "runner": {
                "color": "#2a6fe0",
                "movement": {"speedStat": 10},
                "perception": {"fieldOfView": 2 * math.pi},
            }
        },
        "creatures": [_RUNNER],
    },
    "action": {"command": {"type": "movement.drive"}, "arguments": ["x", "z"]},
    "observe": {
        "fields": ["x", "z", "heading", "movement.speed"],
        "queries": [
            {
                "name": "rays",
                "query": {"type": "perception.rays", "count": RAY_COUNT, "range": RAY_RANGE},
                "take": "distances",
                "size": RAY_COUNT,
            }
        ],
    },
    "ticks": 15,
    "maxSteps": 150,
    "episode": _episode,
    "features": _features,
    "featureRange": (-1, 1),
    "reward": lambda before, now: _route_length(before) - _route_length(now) + PRIZE * _has_arrived(now),
    "terminated": _has_arrived,
    "info": lambda now: {"is_success": _has_arrived(now)},
}
