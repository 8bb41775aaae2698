"""Many worlds of a task with one agent, as a Gymnasium vector environment."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import vector
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray

from .open_task import OpenTask, check_one_agent
from .picture import Image
from .runner import Flags, Outcome
from .task import Task

Observations = NDArray[np.float32]
Infos = dict[str, Any]


class VectorEnv(vector.VectorEnv[Observations, Any, NDArray[Any]]):
    """Gives the same episodes as single environments with the same seeds. `worlds` has the world of each."""

    metadata = {"render_modes": ["rgb_array"], "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        task: Task | str,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **options: Any,
    ) -> None:
        self._mode = AutoresetMode(autoreset_mode)
        self._task = OpenTask(task, num_envs, **options)
        self.num_envs = num_envs
        self.worlds = self._task.worlds
        self.single_observation_space = self._task.observation_space
        self.single_action_space = self._task.action_space
        self.observation_space = vector.utils.batch_space(self.single_observation_space, num_envs)
        self.action_space = vector.utils.batch_space(self.single_action_space, num_envs)
        self.render_mode = self._task.render_mode
        self.metadata = {**self.metadata, "autoreset_mode": self._mode, "render_fps": self._task.render_fps}
        self._places = np.arange(num_envs)
        self._all = np.ones(num_envs, dtype=np.bool_)
        self._randoms = [seeding.np_random()[0] for _ in range(num_envs)]
        self._observations = np.zeros((num_envs, *self._task.observation_space.shape), dtype=np.float32)
        self._has_ended: Flags = np.zeros(num_envs, dtype=np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """One seed counts up from environment to environment. `options["reset_mask"]` picks some."""
        count = self.num_envs
        mask = np.asarray((options or {}).get("reset_mask", np.ones(count)), dtype=np.bool_)
        seeds = (
            [None] * count
            if seed is None
            else range(seed, seed + count)
            if isinstance(seed, int | np.integer)
            else seed
        )
        if len(seeds) != count or mask.shape != (count,):
            raise ValueError(f"A list of seeds, or a reset_mask, needs an entry for each of the {count} environments.")
        for n, own in enumerate(seeds):
            if own is not None and mask[n]:
                self._randoms[n] = seeding.np_random(int(own))[0]
        infos = self._restart(mask)
        return self._observations.copy(), infos

    def step(self, actions: Any) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Infos]:
        rows = self._task.checked(actions, self.num_envs)
        is_stepping = ~self._has_ended
        if self._mode is AutoresetMode.DISABLED and not is_stepping.all():
            raise RuntimeError("An episode has ended. Call reset(options={'reset_mask': ...}) first.")
        outcome = self._task.advance(self._starts(self._has_ended), rows)
        check_one_agent(outcome, self._places)
        self._observations = outcome.observations
        has_ended = self._has_ended = outcome.terminated | outcome.truncated
        infos = self._infos(outcome, is_stepping)
        if self._mode is AutoresetMode.SAME_STEP and has_ended.any():
            infos = self._restart_at_once(infos, has_ended)
        return self._observations.copy(), outcome.rewards, outcome.terminated, outcome.truncated, infos

    def render(self) -> tuple[Image, ...] | None:
        return tuple(map(self._task.render, range(self.num_envs))) if self.render_mode else None

    def close_extras(self, **_: Any) -> None:
        # Gymnasium also closes one whose making has failed.
        if hasattr(self, "_task"):
            self._task.close()

    def __enter__(self) -> VectorEnv:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _starts(self, mask: Flags) -> dict[int, np.random.Generator]:
        return {n: self._randoms[n] for n in mask.nonzero()[0].tolist()}

    def _restart(self, mask: Flags) -> Infos:
        outcome = self._task.advance(self._starts(mask))
        check_one_agent(outcome, np.flatnonzero(mask))
        self._observations[mask] = outcome.observations
        self._has_ended = self._has_ended & ~mask
        # A new episode is at tick 0.
        return {"tick": np.zeros(self.num_envs, dtype=np.int64), "_tick": mask.copy()}

    def _restart_at_once(self, infos: Infos, has_ended: Flags) -> Infos:
        final = np.full(self.num_envs, None)
        for n in np.flatnonzero(has_ended):
            final[n] = self._observations[n].copy()
        self._restart(has_ended)
        going = {**_only(infos, ~has_ended), "_tick": infos["_tick"]}
        ended = {"final_obs": final, "final_info": _only(infos, has_ended)}
        return {**going, **ended, "_final_obs": has_ended, "_final_info": has_ended}

    def _infos(self, outcome: Outcome, has_stepped: Flags) -> Infos:
        values = self._task.info_of(outcome, has_stepped=True)
        ticks = {"tick": values.pop("tick").copy(), "_tick": self._all.copy()}
        return _only(values, has_stepped) | {f"_{name}": has_stepped.copy() for name in values} | ticks


def _only(infos: Infos, mask: Flags) -> Infos:
    """In Gymnasium's way, an entry is zero where its mask, `_name`, is false."""
    kept = {name: values.copy() for name, values in infos.items()}
    others = ~mask
    for values in kept.values():
        values[others] = 0
    return kept
