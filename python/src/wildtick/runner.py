"""Steps a task's worlds, and applies its functions. All three kinds of environment stand on this."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, NoReturn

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


class _Arrays(dict[str, NDArray[Any]]):
    def __missing__(self, name: str) -> NoReturn:
        raise KeyError(f"There is no array {name!r}. Add it to the task's `observe`. There are: {', '.join(self)}.")


class Runner:
    def __init__(self, server: Server, task: Task, count: int, keep: bool) -> None:
        _check_keys(task)
        data = {key: value for key, value in task.items() if not _stays_here(key, value)}
        self.task = task
        self._wire = Lockstep(server.url, server.token, data, count, keep)
        self.ready = self._wire.ready
        self.worlds = [World(server, id) for id in self.ready["worlds"]]
        self._species = np.array(self.ready["species"])
        self._episodes = [Episode()] * count
        self._columns = _columns_of(self.ready["observation"], task["observe"].get("fields", ()))
        self._feature_range = [np.asarray(bound) for bound in task.get("featureRange", ())]
        #: The episodes' values, with a row for each world.
        self._values: dict[str, NDArray[Any]] = {}
        #: None until every world has started, and after an error.
        self._last: Reply | None = None
        #: For each row of the last reply. The server does not know of the ends that a function decides.
        self._has_ended: Flags = np.zeros(0, dtype=np.bool_)
        self._commands: dict[int, list[dict[str, Any]]] = {}

    def advance(self, starts: Mapping[int, np.random.Generator], actions: NDArray[Any] | None = None) -> Outcome:
        """Starts an episode in some worlds, and steps the others, or holds them if there are no `actions`.

        There is an action for each agent that goes on, or else for each row of the last reply. All NaN is none.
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
        seeds = np.full(len(self.worlds), HOLD if actions is None else GO_ON, dtype=np.float64)
        # A step that fails or is interrupted may have moved some of the worlds.
        self._last = None
        extras = [extra for world, random in starts.items() if (extra := self._draw(world, random, seeds))]
        extras += [{"world": n, "commands": due} for n, due in self._commands.items() if seeds[n] == GO_ON]
        self._commands = {}
        reply = self._wire.step(seeds, self._for_each_row(last, actions), extras)

        row_seeds = seeds[reply.worlds]
        rows_before, has_ended = self._match(last, reply, row_seeds >= 0)
        shown = (~has_ended & (row_seeds != HOLD)).nonzero()[0]
        now = Reply(reply.rows.take(shown, axis=0), reply.worlds[shown], reply.ticks)
        before = Reply(rows_before.take(shown, axis=0), now.worlds, (last or reply).ticks)
        outcome = self._judge(before, now, row_seeds[shown] == GO_ON)
        has_ended[shown] = outcome.terminated | outcome.truncated
        self._last, self._has_ended = reply, has_ended
        return outcome

    def _for_each_row(self, last: Reply | None, actions: NDArray[Any] | None) -> NDArray[Any] | None:
        if last is None or actions is None:
            return None
        if len(actions) == len(last.rows):
            return actions
        filled = np.full((len(last.rows), actions.shape[1]), np.nan)
        filled[~self._has_ended] = actions
        return filled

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
            given, values = np.asarray(value), self._values.get(name)
            if values is None:
                values = self._values[name] = np.zeros((len(seeds), *given.shape), dtype=given.dtype)
            elif values.dtype != given.dtype:
                values = self._values[name] = values.astype(np.result_type(values, given))
            values[world] = given
        if episode.scenario is None and not episode.commands:
            return None
        scenario = {} if episode.scenario is None else {"scenario": episode.scenario}
        return {"world": world, "commands": episode.commands, **scenario}

    def _match(self, last: Reply | None, reply: Reply, is_new: Flags) -> tuple[NDArray[np.float64], Flags]:
        """For each row: its agent's row before, which for a newcomer is the same, and whether it had ended."""
        if last is None:
            return reply.rows, np.zeros(len(reply.rows), dtype=np.bool_)
        if last.worlds is reply.worlds and last.rows[:, ID].tobytes() == reply.rows[:, ID].tobytes():
            return np.where(is_new[:, None], reply.rows, last.rows), self._has_ended & ~is_new
        keys = [part.rows[:, ID].astype(np.int64) * len(self.worlds) + part.worlds for part in (last, reply)]
        rows, has_ended = reply.rows.copy(), np.zeros(len(reply.rows), dtype=np.bool_)
        _, old, new = np.intersect1d(keys[0], keys[1], assume_unique=True, return_indices=True)
        old, new = old[~is_new[new]], new[~is_new[new]]
        rows[new], has_ended[new] = last.rows[old], self._has_ended[old]
        return rows, has_ended

    def _arrays(self, reply: Reply) -> Arrays:
        rows, worlds, ticks = reply
        columns = rows.T
        return _Arrays(
            {
                **{name: values[worlds] for name, values in self._values.items()},
                **{name: columns[place].T for name, place in self._columns.items()},
                "id": columns[ID].astype(np.int64),
                "species": self._species[columns[SPECIES].astype(np.intp)],
                "world": worlds,
                "tick": ticks[worlds],
                "terminated": columns[STATE] % 2 == TERMINATED,
            }
        )

    def _judge(self, before: Reply, now: Reply, has_stepped: Flags) -> Outcome:
        task, arrays, count = self.task, self._arrays(now), len(now.rows)
        reward, is_over = task.get("reward"), task.get("terminated")
        rewards, terminated = now.rows[:, REWARD], arrays["terminated"]
        if callable(reward):
            rewards = _for_each("reward", reward(self._arrays(before), arrays), count)
        if callable(is_over):
            terminated = np.logical_or(terminated, _for_each("terminated", is_over(arrays), count))
        features = np.asarray(task["features"](arrays) if "features" in task else now.rows[:, OBSERVATION:])
        if features.ndim < 2 or len(features) != count:
            raise ValueError(f"`features` must give a row for each of {count} agents, not the shape {features.shape}.")
        if self._feature_range:
            features = np.minimum(np.maximum(features, self._feature_range[0]), self._feature_range[1])
        return Outcome(
            arrays,
            features.astype(np.float32, order="C"),
            np.where(has_stepped, rewards, 0.0).astype(np.float64, copy=False),
            terminated & has_stepped,
            now.rows[:, STATE] >= TRUNCATED,
        )


def _stays_here(key: str, value: object) -> bool:
    return key in _PYTHON_KEYS or (key in ("reward", "terminated") and callable(value))


def _check_keys(task: Task) -> None:
    """The server never sees a function, so it could not report one under a wrong key."""
    known = list(Task.__annotations__)
    for key in task.keys() - known:
        hint = "".join(f" Did you mean {match!r}?" for match in get_close_matches(key, known, 1))
        raise ValueError(f"A task has no key {key!r}.{hint} Its keys are: {', '.join(known)}.")


def _columns_of(parts: Sequence[Mapping[str, Any]], fields: Sequence[str]) -> dict[str, int | slice]:
    """Where in a row each part of the observation is. A field is one number, and any other part a list."""
    columns: dict[str, int | slice] = {}
    start = OBSERVATION
    for part in parts:
        columns[part["name"]] = start if part["name"] in fields else slice(start, start + part["size"])
        start += part["size"]
    return columns


def _for_each(key: str, given: ArrayLike, count: int) -> NDArray[Any]:
    values = np.asarray(given)
    if values.shape not in ((), (count,)):
        raise ValueError(f"`{key}` must give a value for each of {count} agents, not the shape {values.shape}.")
    return values
