"""A task with one agent, as a Gymnasium environment."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .open_task import OpenTask, check_one_agent
from .picture import Image
from .runner import Outcome
from .task import Task

Observation = NDArray[np.float32]


class Env(gymnasium.Env[Observation, Any]):
    """`world` is the world of its episodes, which can be watched, recorded and forked."""

    metadata = {"render_modes": ["rgb_array"]}  # noqa: RUF012

    def __init__(self, task: Task | str, **options: Any) -> None:
        self._task = OpenTask(task, 1, **options)
        self._is_going = False
        self.world = self._task.worlds[0]
        self.observation_space = self._task.observation_space
        self.action_space = self._task.action_space
        self.render_mode = self._task.render_mode
        self.metadata = {**self.metadata, "render_fps": self._task.render_fps}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        outcome = self._task.advance({0: self.np_random})
        info = self._info(outcome, has_stepped=False)
        self._is_going = True
        return outcome.observations[0], info

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._is_going:
            raise gymnasium.error.ResetNeeded("No episode is going on. Call reset().")
        outcome = self._task.advance({}, self._task.checked([action], 1))
        info = self._info(outcome, has_stepped=True)
        terminated, truncated = bool(outcome.terminated[0]), bool(outcome.truncated[0])
        self._is_going = not (terminated or truncated)
        return outcome.observations[0], float(outcome.rewards[0]), terminated, truncated, info

    def render(self) -> Image | None:
        return self._task.render(0) if self.render_mode else None

    def close(self) -> None:
        self._task.close()

    def _info(self, outcome: Outcome, has_stepped: bool) -> dict[str, Any]:
        check_one_agent(outcome, np.arange(1))
        return {name: values.tolist()[0] for name, values in self._task.info_of(outcome, has_stepped).items()}
