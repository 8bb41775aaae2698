"""What a task consists of."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

#: What a task's functions get. Each array has a row for each agent of each world. There is one for each part of the
#: observation and each of the episode's `values`, and `id`, `species`, `world`, `tick` and `terminated`.
Arrays = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Episode:
    """How one episode differs from the others, beside its seed."""

    #: Keys that replace those of the task's scenario, such as another `terrain`.
    scenario: Mapping[str, Any] | None = None
    #: Carried out after the task's `onReset`.
    commands: Sequence[Mapping[str, Any]] = ()
    #: Handed to the task's functions, such as a goal. Each name has the same shape in every episode.
    values: Mapping[str, ArrayLike] = field(default_factory=dict)
    #: Discs (x, z, radius) that `render` draws.
    markers: Sequence[Sequence[float]] = ()


class _RequiredKeys(TypedDict):
    scenario: Mapping[str, Any]
    action: Mapping[str, Any]
    observe: Mapping[str, Any]


class Task(_RequiredKeys, total=False):
    """A plain dict. Its data goes to the server, and its functions run here, on all worlds at once."""

    agents: Mapping[str, Any]
    ticks: int
    onReset: Sequence[Mapping[str, Any]]
    maxSteps: int
    #: A field whose rise is the reward, or a function of the arrays before and after a step.
    reward: str | Callable[[Arrays, Arrays], ArrayLike]
    #: A field that ends an agent's episode when it is not 0, or a function of the arrays.
    terminated: str | Callable[[Arrays], ArrayLike]

    #: Draws what is particular to an episode.
    episode: Callable[[np.random.Generator], Episode]
    #: Makes the observations, a row for each agent. By default they are the observed numbers, side by side.
    features: Callable[[Arrays], ArrayLike]
    #: The least and the most of a feature. They are clipped to that.
    featureRange: tuple[ArrayLike, ArrayLike]
    #: The least and the most of an action. By default they are those of the command, or else -1 and 1.
    actionRange: tuple[ArrayLike, ArrayLike]
    #: More entries for `info` after a step.
    info: Callable[[Arrays], Arrays]
    #: A command for each agent that has ended while others go on, such as `{"type": "world.remove"}`.
    onTerminated: Mapping[str, Any]
