"""Steps a task's worlds, and applies its functions. All three kinds of environment stand on this."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .lockstep import GO_ON, HOLD, ID, OBSERVATION, REWARD, SPECIES, STATE, TERMINATED, TRUNCATED, Lockstep, Reply
from .picture import Image
from .server import Server
from .task import Arrays, Episode, Task
from .world import World

Flags = NDArray[np.bool_]

_PYTHON_KEYS = ("episode", "features", "featureRange", "actionRange", "info", "onTerminated")
_WORLD_SEEDS = 2**31


class Outcome(NamedTuple):
    """A row for each agent that took part in a step or has joined in it."""

    arrays: Arrays
    observations: NDArray[np.float32]
    rewards: NDArray[np.float64]
    terminated: Flags
    truncated: Flags


class Runner:
    def __init__(self, server: Server, task: Task, count: int, keep: bool) -> None:
        data = {key: value for key, value in task.items() if key not in _PYTHON_KEYS and not callable(value)}
        self.task = task
        self._wire = Lockstep(server.url, server.token, data, count, keep)
        self.ready = self._wire.ready
        self.worlds = [World(server, id) for id in self.ready["worlds"]]
        self._species = np.array(self.ready["species"])
        self._episodes = [Episode()] * count
        #: The episodes' values, with a row for each world.
        self._values: dict[str, NDArray[Any]] = {}
        #: None until every world has started, and after an error.
        self._last: Reply | None = None
        #: For each row of the last reply. The server does not know of the ends that a function decides.
        self._has_ended: Flags = np.zeros(0, dtype=np.bool_)
        self._commands: dict[int, list[dict[str, Any]]] = {}

    def advance(self, starts: Mapping[int, np.random.Generator], actions: NDArray[Any] | None = None) -> Outcome:
        """Starts an episode in some worlds, and steps the others, or holds them if there are no `actions`.

        There is an action for each agent that goes on, in a world that is not starting. One of all NaN is none.
        """
        if self._last is None and len(starts) < len(self.worlds):
            raise RuntimeError("Call reset() first, and again after an error.")
        return self._advance(starts, actions)

    def try_out(self) -> Outcome:
        """Starts an episode in the first world alone, which nobody is to step."""
        outcome = self._advance({0: np.random.default_rng(0)}, None)
        self._last = None
        return outcome

    def _advance(self, starts: Mapping[int, np.random.Generator], actions: NDArray[Any] | None) -> Outcome:
        last = self._last
        seeds = np.full(len(self.worlds), HOLD if actions is None else GO_ON)
        # A step that fails or is interrupted may have moved some of the worlds.
        self._last = None
        extras = [extra for world, random in starts.items() if (extra := self._draw(world, random, seeds))]
        extras += [{"world": n, "commands": due} for n, due in self._commands.items() if seeds[n] == GO_ON]
        self._commands = {}
        sent = None
        if last is not None and actions is not None:
            sent = np.full((len(last.rows), actions.shape[1]), np.nan)
            sent[~self._has_ended & (seeds[last.worlds] == GO_ON)] = actions
        reply = self._wire.step(seeds, sent, extras)

        is_new = seeds[reply.worlds] >= 0
        rows_before, has_ended = self._match(last, reply, is_new)
        shown = ~has_ended & (seeds[reply.worlds] != HOLD)
        now = Reply(reply.rows[shown], reply.worlds[shown], reply.ticks)
        before = Reply(rows_before[shown], now.worlds, (last or reply).ticks)
        outcome = self._judge(before, now, ~is_new[shown])
        has_ended[shown] = outcome.terminated | outcome.truncated
        self._last, self._has_ended = reply, has_ended
        return outcome

    def send_on_terminated(self, outcome: Outcome) -> None:
        """Has the task's `onTerminated` go with the next step, for those who have just ended."""
        if "onTerminated" in self.task:
            for world, id in zip(*(outcome.arrays[key][outcome.terminated] for key in ("world", "id")), strict=True):
                self._commands.setdefault(int(world), []).append({**self.task["onTerminated"], "creature": int(id)})

    def render(self, world: int) -> Image:
        return self.worlds[world].render(markers=self._episodes[world].markers)

    def close(self) -> None:
        self._wire.close()

    def _draw(self, world: int, random: np.random.Generator, seeds: NDArray[Any]) -> dict[str, Any] | None:
        """Draws a world's seed and episode. Returns what the server must know of that, if anything."""
        seeds[world] = random.integers(_WORLD_SEEDS)
        if "episode" not in self.task:
            return None
        episode = self._episodes[world] = self.task["episode"](random)
        for name, value in episode.values.items():
            values = self._values.get(name, np.zeros((len(seeds), *np.shape(value)), dtype=np.bool_))
            self._values[name] = values.astype(np.result_type(values, np.asarray(value)))
            self._values[name][world] = value
        if episode.scenario is None and not episode.commands:
            return None
        scenario = {} if episode.scenario is None else {"scenario": episode.scenario}
        return {"world": world, "commands": episode.commands, **scenario}

    def _match(self, last: Reply | None, reply: Reply, is_new: Flags) -> tuple[NDArray[np.float64], Flags]:
        """For each row: its agent's row before, which for a newcomer is the same, and whether it had ended."""
        if last is None:
            return reply.rows, np.zeros(len(reply.rows), dtype=np.bool_)
        keys = [part.rows[:, ID].astype(np.int64) * len(self.worlds) + part.worlds for part in (last, reply)]
        if np.array_equal(keys[0], keys[1]):
            return np.where(is_new[:, None], reply.rows, last.rows), self._has_ended & ~is_new
        rows, has_ended = reply.rows.copy(), np.zeros(len(reply.rows), dtype=np.bool_)
        _, old, new = np.intersect1d(keys[0], keys[1], assume_unique=True, return_indices=True)
        old, new = old[~is_new[new]], new[~is_new[new]]
        rows[new], has_ended[new] = last.rows[old], self._has_ended[old]
        return rows, has_ended

    def _arrays(self, reply: Reply) -> Arrays:
        rows, worlds, ticks = reply
        arrays = {name: values[worlds] for name, values in self._values.items()}
        start, fields = OBSERVATION, self.task["observe"].get("fields", ())
        for part in self.ready["observation"]:
            name, end = part["name"], start + part["size"]
            arrays[name] = rows[:, start] if name in fields else rows[:, start:end]
            start = end
        return arrays | {
            "id": rows[:, ID].astype(np.int64),
            "species": self._species[rows[:, SPECIES].astype(np.intp)],
            "world": worlds,
            "tick": ticks[worlds],
            "terminated": rows[:, STATE].astype(np.intp) & TERMINATED != 0,
        }

    def _judge(self, before: Reply, now: Reply, has_stepped: Flags) -> Outcome:
        task, arrays, count = self.task, self._arrays(now), len(now.rows)
        reward, is_over = task.get("reward"), task.get("terminated")
        rewards, terminated = now.rows[:, REWARD], arrays["terminated"]
        if callable(reward):
            rewards = _for_each("reward", reward(self._arrays(before), arrays), count)
        if callable(is_over):
            terminated = terminated | _for_each("terminated", is_over(arrays), count).astype(np.bool_)
        features = np.asarray(task["features"](arrays) if "features" in task else now.rows[:, OBSERVATION:])
        if features.ndim < 2 or len(features) != count:
            raise ValueError(f"`features` must give a row for each of {count} agents, not the shape {features.shape}.")
        if "featureRange" in task:
            features = np.clip(features, *map(np.asarray, task["featureRange"]))
        return Outcome(
            arrays,
            features.astype(np.float32),
            np.where(has_stepped, rewards, 0.0).astype(np.float64),
            terminated & has_stepped,
            now.rows[:, STATE].astype(np.intp) & TRUNCATED != 0,
        )


def _for_each(key: str, given: ArrayLike, count: int) -> NDArray[Any]:
    values = np.asarray(given)
    if values.shape not in ((), (count,)):
        raise ValueError(f"`{key}` must give a value for each of {count} agents, not the shape {values.shape}.")
    return np.broadcast_to(values, count)
