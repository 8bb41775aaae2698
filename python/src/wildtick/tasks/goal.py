"""Wildtick/Goal-v0: steer a creature to a goal before it falls asleep.

An action is a direction (x, z), whose length is the throttle, held for a quarter of a second. An observation is the
way to the goal (x, z), the heading (x, z), speed, energy, and the nearest obstacle (x, z, closeness), each from -1 to
1. The reward is the ground gained, plus 10 at the goal or minus 10 for falling asleep. Either ends the episode.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..task import Arrays, Episode, Task

HALF_SIZE = 50
GOAL_DISTANCES = (15, 25)
GOAL_RADIUS = 2
SIGHT = 10
TOP_SPEED = 4
PRIZE = 10


def _episode(random: np.random.Generator) -> Episode:
    angle, distance = random.uniform(-math.pi, math.pi), random.uniform(*GOAL_DISTANCES)
    x, z = distance * math.sin(angle), distance * math.cos(angle)
    return Episode(values={"goal_x": x, "goal_z": z}, markers=[(x, z, GOAL_RADIUS)])


def _distance(now: Arrays) -> NDArray[Any]:
    return np.asarray(np.hypot(now["goal_x"] - now["x"], now["goal_z"] - now["z"]))


def _has_arrived(now: Arrays) -> NDArray[Any]:
    return np.asarray((_distance(now) <= GOAL_RADIUS) & (now["sleep.asleep"] == 0))


def _reward(before: Arrays, now: Arrays) -> NDArray[Any]:
    return np.asarray(_distance(before) - _distance(now) + PRIZE * (_has_arrived(now) - now["sleep.asleep"]))


def _features(now: Arrays) -> NDArray[Any]:
    obstacle_x, obstacle_z, obstacle_distance = now["nearby.obstacles"].T
    return np.array(
        [
            (now["goal_x"] - now["x"]) / HALF_SIZE,
            (now["goal_z"] - now["z"]) / HALF_SIZE,
            np.sin(now["heading"]),
            np.cos(now["heading"]),
            now["movement.speed"] / TOP_SPEED,
            now["energy.level"] / 100,
            obstacle_x / SIGHT,
            obstacle_z / SIGHT,
            1 - obstacle_distance / SIGHT,
        ]
    ).T


GOAL: Task = {
    "scenario": {
        # Nothing here scares it or makes it crouch, so it does without flee and stance.
        "plugins": ["movement", "avoidance", "energy", "sleep"],
        "terrain": {"halfSize": HALF_SIZE, "scatter": {"tree": 12, "rock": 12}},
        # Forty times the usual drain: standing still, it is asleep after 22.5 s, and walking it has about 13 s.
        "species": {"runner": {"movement": {"speedStat": 10}, "energy": {"drain": 4}}},
        "creatures": [{"species": "runner", "personality": "bold", "x": 0, "z": 0}],
    },
    "action": {"command": {"type": "movement.drive"}, "arguments": ["x", "z"]},
    "observe": {
        "fields": ["x", "z", "heading", "movement.speed", "energy.level", "sleep.asleep"],
        "nearby": {"of": ["obstacles"], "radius": SIGHT, "limit": 1},
    },
    "ticks": 15,
    "episode": _episode,
    "features": _features,
    "featureRange": (-1, 1),
    "reward": _reward,
    "terminated": lambda now: _has_arrived(now) | (now["sleep.asleep"] != 0),
    "info": lambda now: {"is_success": _has_arrived(now)},
}
