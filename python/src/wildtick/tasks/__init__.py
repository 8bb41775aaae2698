"""The tasks that come with the package. Each is a dict, so `{**GOAL, "ticks": 5}` is a variant."""

from .goal import GOAL
from .maze import MAZE
from .tag import TAG

__all__ = ["GOAL", "MAZE", "TAG"]
