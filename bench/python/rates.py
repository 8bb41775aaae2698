"""Prints, as JSON, the steps a second of 32 environments of each kind, for each round. Needs WILDTICK_URL."""

import importlib.util
import json
import sys
import time
from pathlib import Path
from unittest import mock

import gymnasium

import wildtick  # noqa: F401 (it registers its environments)

ENVS = 32
WARM_UP_SECONDS = 10
ROUNDS, ROUND_SECONDS = int(sys.argv[1]), float(sys.argv[2])

# The example registers the same name as the package, so it gets another here.
spec = importlib.util.spec_from_file_location("goal_env", Path(__file__).parents[2] / "examples/python/goal_env.py")
example = importlib.util.module_from_spec(spec)
with mock.patch("gymnasium.register"):
    spec.loader.exec_module(example)
gymnasium.register("Example/Goal-v0", entry_point=example.GoalEnv)


def rate_of(envs: gymnasium.vector.VectorEnv, seconds: float = ROUND_SECONDS) -> float:
    started, steps = time.perf_counter(), 0
    while time.perf_counter() - started < seconds:
        envs.step(envs.action_space.sample())
        steps += 1
    return ENVS * steps / (time.perf_counter() - started)


names = ["Example/Goal-v0", "Wildtick/Goal-v0"]
kinds = {name: gymnasium.make_vec(name, ENVS) for name in names}
for envs in kinds.values():
    envs.reset(seed=0)
    envs.action_space.seed(0)
    # Until the engine is warm, and the episodes have begun to end.
    rate_of(envs, WARM_UP_SECONDS)
# They take turns, so that a busy moment does not fall on one alone.
print(json.dumps([{name: rate_of(envs) for name, envs in kinds.items()} for _ in range(ROUNDS)]))
for envs in kinds.values():
    envs.close()
