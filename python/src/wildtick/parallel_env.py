"""A task with any number of agents, as a PettingZoo parallel environment."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.spaces import Space
from gymnasium.utils import seeding
from numpy.typing import NDArray

from .open_task import OpenTask
from .picture import Image
from .runner import Outcome
from .task import Task

# PettingZoo's wrappers ask for its base class. Nothing else here needs it.
if not TYPE_CHECKING and find_spec("pettingzoo"):
    from pettingzoo import ParallelEnv as Base
else:
    Base = object

Observations = dict[str, NDArray[np.float32]]
Infos = dict[str, dict[str, Any]]


class ParallelEnv(Base):
    """An agent is named by its species and id, such as `runner_2`.

    One that is born joins `agents` and `possible_agents`. One that dies is terminated, and seen once more as it last
    was. The episode is over when `agents` is empty.
    """

    def __init__(self, task: Task | str, **options: Any) -> None:
        self._task = OpenTask(task, 1, **options)
        self._random = seeding.np_random()[0]
        self._action_spaces: dict[str, Space[Any]] = {}
        self.world = self._task.worlds[0]
        self.render_mode = self._task.render_mode
        self.metadata = {"name": "wildtick", "render_modes": ["rgb_array"], "render_fps": self._task.render_fps}
        self.agents: list[str] = []
        self.possible_agents = _names_in(self._task.trial)

    def observation_space(self, agent: str) -> Space[Any]:
        return self._task.observation_space

    def action_space(self, agent: str) -> Space[Any]:
        """Each agent has one of its own, so that each can be seeded."""
        if agent not in self._action_spaces:
            self._action_spaces[agent] = copy.deepcopy(self._task.action_space)
        return self._action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Observations, Infos]:
        if seed is not None:
            self._random = seeding.np_random(seed)[0]
        outcome = self._task.advance({0: self._random})
        self.agents = _names_in(outcome)
        self.possible_agents = list(self.agents)
        return dict(zip(self.agents, outcome.observations, strict=True)), self._infos(outcome, has_stepped=False)

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent without an action is given no command."""
        stranger = next(iter(actions.keys() - set(self.possible_agents)), None)
        if stranger is not None:
            raise ValueError(f"There is no agent {stranger!r}. There are: {', '.join(self.agents)}.")
        if not self.agents:
            raise RuntimeError("No episode is going on. Call reset().")
        acting = [n for n, agent in enumerate(self.agents) if actions.get(agent) is not None]
        rows = np.full((len(self.agents), len(self._task.ready["actions"])), np.nan)
        if acting:
            rows[acting] = self._task.checked([actions[self.agents[n]] for n in acting], len(acting))
        outcome = self._task.advance({}, rows)
        self._task.send_on_terminated(outcome)

        names = _names_in(outcome)
        has_ended = outcome.terminated | outcome.truncated
        self.possible_agents = list(dict.fromkeys([*self.possible_agents, *names]))
        self.agents = [name for name, is_out in zip(names, has_ended, strict=True) if not is_out]
        rewards, terminated, truncated = (
            dict(zip(names, values.tolist(), strict=True))
            for values in (outcome.rewards, outcome.terminated, outcome.truncated)
        )
        observations = dict(zip(names, outcome.observations, strict=True))
        return observations, rewards, terminated, truncated, self._infos(outcome, has_stepped=True)

    def render(self) -> Image | None:
        return self._task.render(0) if self.render_mode else None

    def close(self) -> None:
        self._task.close()

    def __enter__(self) -> ParallelEnv:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _infos(self, outcome: Outcome, has_stepped: bool) -> Infos:
        columns = {name: values.tolist() for name, values in self._task.info_of(outcome, has_stepped).items()}
        return {
            agent: {name: values[n] for name, values in columns.items()} for n, agent in enumerate(_names_in(outcome))
        }


def _names_in(outcome: Outcome) -> list[str]:
    return [f"{species}_{id}" for species, id in zip(outcome.arrays["species"], outcome.arrays["id"], strict=True)]
