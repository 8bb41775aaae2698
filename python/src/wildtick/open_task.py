"""What the environments share: opening a task, its spaces, and checking actions."""

from __future__ import annotations

from typing import Any

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import ArrayLike, NDArray

from .registration import REGISTERED
from .runner import Outcome, Runner
from .server import Server, default_server
from .task import Task

#: A bound as far out as a coordinate's is no guide to what a policy should try.
_UNBOUNDED = 1e6
_TICK_RATE = 60


class OpenTask(Runner):
    """A runner with the spaces of one agent."""

    def __init__(
        self,
        task: Task | str,
        count: int,
        *,
        server: Server | None = None,
        url: str | None = None,
        token: str | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        keep: bool = False,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f"There is no render_mode {render_mode!r}. Use 'rgb_array', or a world's page_url.")
        given = REGISTERED.get(task) if isinstance(task, str) else task
        if given is None:
            raise ValueError(f"Expected a task such as wildtick.tasks.GOAL, got {task!r}.")
        if max_episode_steps is not None:
            given = {**given, "maxSteps": max_episode_steps}
        self._own_server = None if server else default_server(url, token)
        server = server or self._own_server
        assert server
        super().__init__(server, given, count, keep)
        self.render_mode = render_mode
        self.render_fps = given["scenario"].get("tickRate", _TICK_RATE) / given.get("ticks", 1)
        try:
            # Only a trial shows how many features a function makes, and who is there at the start.
            self.trial = self.try_out()
        except BaseException:
            self.close()
            raise
        shape = self.trial.observations.shape[1:]
        self.observation_space = _box(given.get("featureRange", (-np.inf, np.inf)), shape)
        infos = self.ready["actions"]
        self.action_space = _action_space(given, infos)
        self._least: NDArray[np.float64] = np.array([info.get("min", -np.inf) for info in infos], dtype=np.float64)
        self._most: NDArray[np.float64] = np.array([info.get("max", np.inf) for info in infos], dtype=np.float64)

    def checked(self, actions: ArrayLike, count: int) -> NDArray[np.float64]:
        """The actions of so many agents, as rows."""
        numbers = np.asarray(actions, dtype=np.float64)
        shape = (count, *(self.action_space.shape or ()))
        if numbers.shape != shape:
            raise ValueError(f"Expected actions of the shape {shape}, got {numbers.shape}.")
        if np.count_nonzero(np.isfinite(numbers)) < numbers.size:
            raise ValueError("An action is NaN or infinite.")
        rows = numbers.reshape(count, len(self.ready["actions"]))
        # A policy's samples often stray beyond the space, and the server would refuse what the command does not take.
        return np.asarray(np.minimum(np.maximum(rows, self._least), self._most))

    def info_of(self, outcome: Outcome, has_stepped: bool) -> dict[str, NDArray[Any]]:
        more = self.task["info"](outcome.arrays) if has_stepped and "info" in self.task else {}
        return {"tick": outcome.arrays["tick"], **{name: np.asarray(values) for name, values in more.items()}}

    def close(self) -> None:
        super().close()
        if self._own_server:
            self._own_server.close()


def check_one_agent(outcome: Outcome, worlds: NDArray[np.intp]) -> None:
    """Makes sure that there is one row for each of these worlds."""
    found = outcome.arrays["world"]
    if found.tobytes() != worlds.tobytes():
        count = next(count for world in worlds if (count := int((found == world).sum())) != 1)
        raise ValueError(f"A world has {count} agents, not one. Narrow the task's `agents`, or use parallel_env.")


def _box(bounds: tuple[ArrayLike, ArrayLike], shape: tuple[int, ...]) -> Box:
    low, high = (np.broadcast_to(bound, shape).astype(np.float32) for bound in bounds)
    return Box(low, high, dtype=np.float32)


def _action_space(task: Task, infos: list[dict[str, Any]]) -> Space[Any]:
    if len(infos) == 1 and infos[0]["type"] in ("choice", "flag"):
        return Discrete(infos[0]["max"] + 1)
    low = [info["min"] if info.get("min", -np.inf) > -_UNBOUNDED else min(-1, info.get("max", 1) - 2) for info in infos]
    high = [
        info["max"] if info.get("max", np.inf) < _UNBOUNDED else max(1, least + 1)
        for info, least in zip(infos, low, strict=True)
    ]
    return _box(task.get("actionRange", (low, high)), (len(infos),))
