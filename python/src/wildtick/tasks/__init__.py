"""The tasks that come with the package. Each is a dict, so `{**GOAL, "ticks": 5}` is a variant."""

from ..task import Task
from .goal import GOAL
from .maze import MAZE
from .tag import TAG

__all__ = ["GOAL", "MAZE", "TAG"]


def named(name: str) -> Task:
    tasks = {"goal": GOAL, "maze": MAZE, "tag": TAG}
    if name not in tasks:
        raise ValueError(f"There is no task {name!r}. There are: {', '.join(tasks)}.")
    return tasks[name]
