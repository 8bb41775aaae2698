import importlib.util

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import wildtick
from wildtick.tasks import GOAL, MAZE, TAG

WAIT, BREED, DIE, THROW = range(4)
HERD = {
    "scenario": {"plugins": ["herd"], "creatures": [{"species": "voltik"}]},
    "action": {"command": {"type": "herd.act"}, "arguments": ["deed"]},
    "observe": {"fields": ["herd.age"]},
    "ticks": 2,
    "reward": "herd.age",
}


def straight(observations):
    way = observations[..., :2]
    return way / np.maximum(np.linalg.norm(way, axis=-1, keepdims=True), 1e-6)


def plain(value):
    """Arrays as lists, at any depth, so that they can be compared."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    is_listed = isinstance(value, tuple | list) or (isinstance(value, np.ndarray) and value.ndim > 0)
    return [plain(item) for item in value] if is_listed else value


@pytest.mark.parametrize("name", ["Wildtick/Goal-v0", "Wildtick/Maze-v0"])
def test_the_tasks_pass_check_env(named_server, name):
    with gymnasium.make(name) as env:
        check_env(env.unwrapped)


def test_goal_gives_the_episodes_of_the_example(named_server, root, monkeypatch):
    monkeypatch.setattr(gymnasium, "register", lambda *_, **__: None)
    spec = importlib.util.spec_from_file_location("goal_env", root / "examples/python/goal_env.py")
    example = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(example)
    with example.GoalEnv() as old, gymnasium.make("Wildtick/Goal-v0") as new:
        assert (new.observation_space, new.action_space) == (old.observation_space, old.action_space)
        for seed, throttle, wins in [(3, 1, True), (None, 0.1, False)]:
            observation, _ = old.reset(seed=seed)
            np.testing.assert_allclose(new.reset(seed=seed)[0], observation, atol=1e-6)
            is_over = False
            while not is_over:
                action = throttle * straight(observation)
                (observation, reward, is_over, *rest), got = old.step(action), new.step(action)
                np.testing.assert_allclose([*got[0], got[1]], [*observation, reward], atol=1e-6)
                assert got[2:] == (is_over, *rest)
            assert got[4]["is_success"] is wins


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_a_vector_env_gives_what_gymnasium_makes_of_single_ones(named_server, mode):
    common = {"id": "Wildtick/Goal-v0", "num_envs": 3, "max_episode_steps": 22}
    ours = gymnasium.make_vec(**common, autoreset_mode=mode)
    theirs = gymnasium.make_vec(**common, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode})
    start = ours.reset(seed=5)
    assert plain(start) == plain(theirs.reset(seed=5))
    observations, ends = start[0], np.zeros(2)
    for step in range(70):
        got = ours.step(straight(observations))
        want = theirs.step(straight(observations))
        # Gymnasium leaves out an entry that no environment has.
        got_infos = {key: value for key, value in got[4].items() if key in want[4]}
        assert plain([*got[:4], got_infos]) == plain(want)
        observations, ends = got[0], ends + np.sum(got[2:4], axis=1)
        if step == 30:
            partly = [
                envs.reset(seed=[1, None, 2], options={"reset_mask": np.array([1, 1, 0]) > 0})
                for envs in (ours, theirs)
            ]
            assert plain(partly[0]) == plain(partly[1])
            observations = partly[0][0]
    assert ends.all()
    ours.close()
    theirs.close()


def test_heading_straight_for_the_goal_fails_in_every_maze(server):
    envs = server.vector_env(MAZE, 12, max_episode_steps=40)
    observations, _ = envs.reset(seed=0)
    assert len({str(world.scenario()["terrain"]) for world in envs.worlds}) == 12
    for _ in range(40):
        observations, _, terminated, truncated, _ = envs.step(straight(observations))
        assert not terminated.any()
    assert truncated.all()
    envs.close()


def test_an_episode_is_a_world_that_can_be_forked_and_replayed(server):
    with server.env(GOAL) as env:
        env.reset(seed=1)
        env.step([1, 0])
        fork = env.world.fork()
        env.step([0, 1])
        fork.step(15, commands=[{"type": "movement.drive", "creature": 1, "x": 0, "z": 1}])
        replayed = server.replay(env.world.recording())
        replayed.step(30)
        assert env.world.hash() == fork.hash() == replayed.hash()


def test_a_task_of_data_alone_and_what_goes_wrong_in_it(server):
    with server.env({**HERD, "maxSteps": 2}) as env:
        assert env.action_space == gymnasium.spaces.Discrete(4)
        env.reset()
        assert plain(env.step(WAIT)) == [[2], 2, False, False, {"tick": 2}]
        with pytest.raises(ValueError, match="NaN"):
            env.step(np.nan)
        assert plain(env.step(WAIT)) == [[4], 2, False, True, {"tick": 4}]
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(WAIT)
        env.reset()
        with pytest.raises(wildtick.WildtickError, match=r"plugin_failed.*Bang"):
            env.step(THROW)
        env.reset()
        with pytest.raises(ValueError, match=r"2 agents.*parallel_env"):
            env.step(BREED)
    with pytest.raises(ValueError, match=r"no key 'max_steps'. Did you mean 'maxSteps'"):
        server.env({**HERD, "max_steps": 2})
    with pytest.raises(wildtick.WildtickError, match='Unknown key "field"'):
        server.env({**HERD, "observe": {"field": ["x"]}})


def test_a_step_that_is_interrupted_leaves_an_environment_that_can_be_reset(server, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    with server.env(HERD) as env:
        env.reset()
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(wildtick.turn_connection.TurnConnection, "recv", interrupt)
            env.step(WAIT)
        with pytest.raises(RuntimeError, match="reset"):
            env.step(WAIT)
        assert plain(env.reset()) == [[0], {"tick": 0}]


def test_parallel_agents_are_born_and_die(server):
    env = server.parallel_env({**HERD, "terminated": lambda now: now["herd.age"] >= 4})
    assert env.possible_agents == ["voltik_1"]
    assert plain(env.reset(seed=0)[0]) == {"voltik_1": [0]}

    def step(**actions):
        observations, rewards, terminated, _, _ = env.step(actions)
        return {agent: (observations[agent][0], rewards[agent], terminated[agent]) for agent in observations}

    assert step(voltik_1=BREED) == {"voltik_1": (2, 2, False), "voltik_2": (2, 0, False)}
    assert step(voltik_1=BREED, voltik_2=DIE) == {
        "voltik_1": (4, 2, True),
        "voltik_2": (2, 0, True),
        "voltik_3": (2, 0, False),
    }
    assert (env.agents, len(env.possible_agents)) == (["voltik_3"], 3)
    assert step() == {"voltik_3": (4, 2, True)}
    assert env.agents == []
    env.close()


def test_in_tag_a_chaser_gains_ten_for_each_runner_and_each_leaves_the_field(server):
    env = server.parallel_env(TAG)
    observations, _ = env.reset(seed=0)
    assert env.agents == ["chaser_1", "runner_2", "runner_3", "runner_4"]
    total = 0
    while env.agents:
        playing = len(env.agents)
        actions = {agent: [0, 0] for agent in env.agents} | {"chaser_1": straight(observations["chaser_1"][6:])}
        observations, rewards, terminated, truncated, _ = env.step(actions)
        assert len(env.world.creatures()) == playing and not any(truncated.values())
        assert all(reward == (-10 if terminated[a] else 0.1) for a, reward in rewards.items() if a != "chaser_1")
        total += rewards["chaser_1"]
    assert total == 30
    env.close()


def test_a_misspelt_function_and_a_field_that_is_not_observed_are_named(server):
    with pytest.raises(ValueError, match=r"no key 'rewards'. Did you mean 'reward'"):
        server.env({**HERD, "rewards": lambda before, now: 1})
    with pytest.raises(KeyError, match=r"no array 'hp'. Add it to the task's `observe`"):
        server.env({**HERD, "reward": lambda before, now: now["hp"]})


def test_a_wrong_token_and_a_closed_socket_are_errors(server):
    with pytest.raises(wildtick.WildtickError, match="unauthorized"):
        wildtick.lockstep.Lockstep(server.url, "wrong", HERD, 1, keep=False)
    with server.vector_env(HERD, 2) as envs:
        envs.reset()
    with pytest.raises(ConnectionError, match="is closed"):
        envs.step(envs.action_space.sample())
