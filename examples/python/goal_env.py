"""A Gymnasium environment: steer a creature to a goal before it falls asleep.

Start `wildtick serve`, then run this file to watch a simple policy play a few episodes.
"""

from __future__ import annotations

import math
from typing import Any

import gymnasium as gym
import numpy as np

from wildtick import Client

HALF_SIZE = 50
CREATURE = 1
TICKS_PER_ACTION = 15
GOAL_DISTANCES = (15, 25)
GOAL_RADIUS = 2
SIGHT = 10
TOP_SPEED = 4
PRIZE = 10

SCENARIO = {
    "terrain": {"halfSize": HALF_SIZE, "scatter": {"tree": 12, "rock": 12}},
    # Forty times the usual drain: standing still, it is asleep after 22.5 s, and walking it has about 13 s.
    "species": {"runner": {"movement": {"speedStat": 10}, "energy": {"drain": 4}}},
    "creatures": [{"species": "runner", "personality": "bold", "x": 0, "z": 0}],
}
OBSERVE = {
    "fields": ["x", "z", "heading", "movement.speed", "energy.level", "sleep.asleep"],
    "nearby": {"ids": [CREATURE], "radius": SIGHT, "limit": 1},
}


class GoalEnv(gym.Env):
    """An action is a direction (x, z), whose length is the throttle, held for a quarter of a second.

    An observation is the way to the goal (x, z), the heading (x, z), speed, energy, and the nearest obstacle
    (x, z, closeness), each from -1 to 1. The reward is the ground gained, plus 10 at the goal or minus 10 for
    falling asleep. Either ends the episode.
    """

    metadata: dict[str, Any] = {"render_modes": []}  # noqa: RUF012

    def __init__(self, url: str | None = None, token: str | None = None, render_mode: str | None = None) -> None:
        if render_mode is not None:
            raise ValueError(f"There is no render_mode {render_mode!r}. Open the server's address to watch.")
        self.action_space = gym.spaces.Box(-1, 1, shape=(2,), dtype=np.float32)
        self.observation_space = gym.spaces.Box(-1, 1, shape=(9,), dtype=np.float32)
        self._client = Client(url, token)
        self._world: str | None = self._client.create(SCENARIO)
        self._goal = (0.0, 0.0)
        self._distance = 0.0

    def reset(self, *, seed: int | None = None, options: dict | None = None) -> tuple[np.ndarray, dict]:
        super().reset(seed=seed)
        # The world's seed and the goal both come from Gymnasium's generator, so one seed fixes every episode.
        world_seed = self.np_random.integers(2**31)
        angle = self.np_random.uniform(-math.pi, math.pi)
        self._distance = self.np_random.uniform(*GOAL_DISTANCES)
        self._goal = (self._distance * math.sin(angle), self._distance * math.cos(angle))
        reply = self._client.step(self._world, reset={"seed": world_seed}, ticks=0, observe=OBSERVE)
        return self._observation(reply), {"tick": reply["tick"]}

    def step(self, action: np.ndarray) -> tuple[np.ndarray, float, bool, bool, dict]:
        drive = {"type": "movement.drive", "creature": CREATURE, "x": action[0], "z": action[1]}
        reply = self._client.step(self._world, commands=[drive], ticks=TICKS_PER_ACTION, observe=OBSERVE)
        creature = reply["creatures"][0]
        before, self._distance = self._distance, math.dist((creature["x"], creature["z"]), self._goal)
        asleep = creature["sleep"]["asleep"]
        arrived = self._distance <= GOAL_RADIUS and not asleep
        reward = before - self._distance + PRIZE * (arrived - asleep)
        info = {"tick": reply["tick"], "is_success": arrived}
        return self._observation(reply), reward, arrived or asleep, False, info

    def close(self) -> None:
        world, self._world = self._world, None
        with self._client:
            if world is not None:
                self._client.delete(world)

    def _observation(self, reply: dict[str, Any]) -> np.ndarray:
        creature = reply["creatures"][0]
        obstacle = next(iter(reply["nearby"][0]["obstacles"]), {"dx": 0, "dz": 0, "distance": SIGHT})
        values = [
            (self._goal[0] - creature["x"]) / HALF_SIZE,
            (self._goal[1] - creature["z"]) / HALF_SIZE,
            math.sin(creature["heading"]),
            math.cos(creature["heading"]),
            creature["movement"]["speed"] / TOP_SPEED,
            creature["energy"]["level"] / 100,
            obstacle["dx"] / SIGHT,
            obstacle["dz"] / SIGHT,
            1 - obstacle["distance"] / SIGHT,
        ]
        return np.clip(values, -1, 1).astype(np.float32)


gym.register("Wildtick/Goal-v0", entry_point=GoalEnv)


def head_for_goal(observation: np.ndarray) -> np.ndarray:
    """Full throttle, straight at the goal."""
    return observation[:2] / max(float(np.linalg.norm(observation[:2])), 1e-6)


if __name__ == "__main__":
    with gym.make("Wildtick/Goal-v0") as env:
        for episode in range(5):
            observation, _ = env.reset(seed=episode)
            total, is_over = 0.0, False
            while not is_over:
                observation, reward, is_over, _, info = env.step(head_for_goal(observation))
                total += reward
            outcome = "arrived" if info["is_success"] else "asleep"
            print(f"seed {episode}: {outcome} at tick {info['tick']}, return {total:.1f}")
