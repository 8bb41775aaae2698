"""Tag: one chaser, a little faster, after three runners in a small field.

An action is a direction (x, z), whose length is the throttle, held for a quarter of a second. An observation is 1 for
the chaser and -1 for a runner, the place (x, z), the heading (x, z), speed, and the way to the nearest opponent (x, z).
A runner gains 0.1 a step. One that ends a step within reach of the chaser loses 10 and leaves the game, and the chaser
gains 10. It is over when no runner is left, or after a minute.
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..task import Arrays, Task

HALF_SIZE = 15
REACH = 1.5
TOP_SPEED = 4
PRIZE = 10
SURVIVAL = 0.1


def _is_chaser(now: Arrays) -> NDArray[np.bool_]:
    return np.asarray(now["species"] == "chaser")


def _opponents(now: Arrays) -> tuple[NDArray[Any], NDArray[Any]]:
    """From each agent to each: the way (x, z), and its length, which is infinite unless they are opponents."""
    places = np.column_stack([now["x"], now["z"]])
    ways = places[None] - places[:, None]
    are_opponents = (now["species"][:, None] != now["species"]) & (now["world"][:, None] == now["world"])
    return ways, np.where(are_opponents, np.linalg.norm(ways, axis=2), np.inf)


def _reward(_before: Arrays, now: Arrays) -> NDArray[Any]:
    touches = (_opponents(now)[1] <= REACH).sum(axis=1)
    return np.where(_is_chaser(now), PRIZE * touches, np.where(touches, -PRIZE, SURVIVAL))


def _terminated(now: Arrays) -> NDArray[Any]:
    """A runner's only opponent is the chaser, so the same rule ends both: no opponent is out of reach."""
    distances = _opponents(now)[1]
    return np.asarray(~(np.isfinite(distances) & (distances > REACH)).any(axis=1))


def _features(now: Arrays) -> NDArray[Any]:
    ways, distances = _opponents(now)
    return np.column_stack(
        [
            np.where(_is_chaser(now), 1, -1),
            now["x"] / HALF_SIZE,
            now["z"] / HALF_SIZE,
            np.sin(now["heading"]),
            np.cos(now["heading"]),
            now["movement.speed"] / TOP_SPEED,
            ways[np.arange(len(ways)), distances.argmin(axis=1)] / (2 * HALF_SIZE),
        ]
    )


TAG: Task = {
    "scenario": {
        "plugins": ["movement"],
        "terrain": {"halfSize": HALF_SIZE, "edgeZone": 0},
        "species": {
            "chaser": {"color": "#e0402a", "movement": {"speedStat": 10}},
            "runner": {"color": "#2a6fe0", "movement": {"speedStat": 8}},
        },
        "creatures": [
            {"species": "chaser", "personality": "bold", "x": 0, "z": -12},
            {"species": "runner", "personality": "bold", "z": 8, "count": 3},
        ],
    },
    "action": {"command": {"type": "movement.drive"}, "arguments": ["x", "z"]},
    "observe": {"fields": ["x", "z", "heading", "movement.speed"]},
    "ticks": 15,
    "maxSteps": 240,
    "features": _features,
    "featureRange": (-1, 1),
    "reward": _reward,
    "terminated": _terminated,
    "onTerminated": {"type": "world.remove"},
}
