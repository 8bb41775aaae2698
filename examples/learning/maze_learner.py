"""Learns to find the goal of Wildtick/Maze-v0, with NumPy and a (mu + lambda) evolution strategy.

    python maze_learner.py [GENERATIONS] [SEED]

The policy scores the direction of each ray with five weights, and drives along the best. Each environment tries other
weights, all in the same mazes. The best few stay, and the others give way to their mutations.
"""

import sys
from collections.abc import Callable

import gymnasium
import numpy as np

import wildtick  # noqa: F401 (it registers its environments)

ENVS = 32
PARENTS = 4
MUTATION = 0.4
MAZES_A_GENERATION = 2
STEPS = 150
#: From the heading. The twelve rays are spread evenly around the creature.
RAY_ANGLES = 2 * np.pi * ((np.arange(12) + 0.5) / 12 - 0.5)
#: A ray that is longer than a corridor is wide, as a share of the range.
OPEN = 0.25
#: Training uses the seeds below this.
FIRST_UNSEEN_SEED = 1_000_000

Policy = Callable[[np.ndarray], np.ndarray]


def straight(observations: np.ndarray) -> np.ndarray:
    way = observations[:, :2]
    return way / np.maximum(np.linalg.norm(way, axis=1, keepdims=True), 1e-6)


def learned(weights: np.ndarray) -> Policy:
    """`weights` is one set for all, or a row for each environment."""

    def act(observations: np.ndarray) -> np.ndarray:
        angles = np.arctan2(observations[:, 2:3], observations[:, 3:4]) + RAY_ANGLES
        directions = np.stack([np.sin(angles), np.cos(angles)], axis=2)
        toward_goal = (directions * straight(observations)[:, None]).sum(axis=2)
        rays = observations[:, 5:]
        is_open = rays > OPEN
        is_open_ahead = is_open & (np.cos(RAY_ANGLES) > 0)
        cues = np.stack([is_open, is_open_ahead, is_open_ahead * RAY_ANGLES / 2, rays / 4, toward_goal / 4], axis=2)
        best = (cues * weights[..., None, :]).sum(axis=2).argmax(axis=1)
        return directions[np.arange(ENVS), best]

    return act


def play(envs: gymnasium.vector.VectorEnv, policy: Policy, seed: int | list[int]) -> tuple[np.ndarray, np.ndarray]:
    """The return of each environment's first episode, and whether it reached the goal."""
    observations, _ = envs.reset(seed=seed)
    returns, has_won = np.zeros(ENVS), np.zeros(ENVS, dtype=bool)
    for _ in range(STEPS):
        observations, rewards, terminated, _, _ = envs.step(policy(observations))
        returns += rewards * ~has_won
        has_won |= terminated
    return returns, has_won


def main(generations: int = 4, seed: int = 0) -> None:
    random = np.random.default_rng(seed)
    envs = gymnasium.make_vec("Wildtick/Maze-v0", ENVS)
    weights = random.normal(size=(ENVS, 5))
    for generation in range(generations):
        mazes = random.integers(FIRST_UNSEEN_SEED, size=MAZES_A_GENERATION)
        returns = np.mean([play(envs, learned(weights), [maze] * ENVS)[0] for maze in mazes], axis=0)
        print(f"generation {generation + 1}: mean return {returns.mean():.1f}, best {returns.max():.1f}", flush=True)
        parents = weights[np.argsort(-returns, kind="stable")[:PARENTS]]
        children = random.choice(parents, ENVS - PARENTS)
        weights = np.concatenate([parents, random.normal(children, MUTATION)])

    policies = {"random": lambda _: random.uniform(-1, 1, (ENVS, 2)), "straight": straight}
    for name, policy in {**policies, "learned": learned(weights[0])}.items():
        returns, has_won = play(envs, policy, FIRST_UNSEEN_SEED)
        print(f"{name}: {has_won.sum()} of {ENVS} unseen mazes solved, mean return {returns.mean():.1f}")
    envs.close()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
