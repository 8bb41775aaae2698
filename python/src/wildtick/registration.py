"""Makes the tasks with one agent known to `gymnasium.make` and `make_vec`."""

import gymnasium


def register_tasks() -> None:
    for name in ("Goal", "Maze"):
        gymnasium.register(
            f"Wildtick/{name}-v0",
            entry_point="wildtick.single_env:Env",
            vector_entry_point="wildtick.vector_env:VectorEnv",
            kwargs={"task": name.lower()},
        )
