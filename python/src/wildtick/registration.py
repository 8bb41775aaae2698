"""Makes the tasks with one agent known to `gymnasium.make` and `make_vec`."""

import gymnasium

from .tasks import GOAL, MAZE

#: An environment's spec holds only its id, so that it can be copied, pickled and written as JSON.
REGISTERED = {"Wildtick/Goal-v0": GOAL, "Wildtick/Maze-v0": MAZE}


def register_tasks() -> None:
    for id in REGISTERED:
        gymnasium.register(
            id,
            entry_point="wildtick.single_env:Env",
            vector_entry_point="wildtick.vector_env:VectorEnv",
            kwargs={"task": id},
        )
