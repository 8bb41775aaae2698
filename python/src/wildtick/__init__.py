"""Launch Wildtick's deterministic creature worlds, read them as arrays, and train agents in them.

The names in `__all__` are the package's interface. Its modules are not, apart from `tasks`.
"""

from importlib.util import find_spec

from . import tasks
from .client import Client, WildtickError
from .command import LaunchError
from .server import Server, connect, launch
from .stream import Stream
from .sweeps import sweep
from .table import Table
from .task import Arrays, Episode, Task
from .world import World

__all__ = [
    "Arrays",
    "Client",
    "Episode",
    "LaunchError",
    "Server",
    "Stream",
    "Table",
    "Task",
    "WildtickError",
    "World",
    "connect",
    "launch",
    "sweep",
    "tasks",
]

if find_spec("gymnasium"):
    from .registration import register_tasks

    register_tasks()
