"""The two models in Mesa, from the same declarations as ours. Prints the seconds and the outcome of each run as JSON.

Usage: mesa_models.py MODEL PARAMETERS_AS_JSON FIRST_SEED RUNS
"""

from __future__ import annotations

import gc
import json
import sys
import time

import mesa
import numpy as np
from mesa.discrete_space import Cell, CellAgent, OrthogonalMooreGrid


class Animal(CellAgent):
    gain: int
    starves_below: int
    model: WolfSheep

    def __init__(self, model: WolfSheep, cell: Cell, energy: float, birth_rate: float) -> None:
        super().__init__(model)
        self.cell = cell
        self.energy = energy
        self.birth_rate = birth_rate

    def eat(self) -> bool:
        raise NotImplementedError

    def live(self) -> None:
        self.cell = self.cell.neighborhood.select_random_cell()
        self.energy += (self.gain if self.eat() else 0) - 1
        if self.energy < self.starves_below:
            self.remove()
        elif self.random.random() < self.birth_rate:
            self.energy /= 2
            type(self)(self.model, self.cell, self.energy, self.birth_rate)


class Sheep(Animal):
    gain = 5
    starves_below = 1

    def eat(self) -> bool:
        if self.model.regrowth[self.cell.coordinate] > 0:
            return False
        self.model.regrowth[self.cell.coordinate] = self.model.regrowth_ticks
        return True


class Wolf(Animal):
    gain = 13
    starves_below = 0

    def eat(self) -> bool:
        prey = next((animal for animal in self.cell.agents if isinstance(animal, Sheep)), None)
        if prey is not None:
            prey.remove()
        return prey is not None


class WolfSheep(mesa.Model):
    """Grass is an array, which is Mesa's fastest way: an agent for each cell is much slower."""

    def __init__(self, seed: int, side: int, sheep: int, wolves: int, regrowth: int, births: list[float]) -> None:
        super().__init__(seed=seed)
        grid = OrthogonalMooreGrid((side, side), torus=False, random=self.random)
        self.regrowth_ticks = regrowth
        self.regrowth = self.rng.integers(1, regrowth + 1, (side, side)) * self.rng.integers(0, 2, (side, side))
        for species, count, birth_rate in zip((Sheep, Wolf), (sheep, wolves), births, strict=True):
            for cell in self.random.choices(grid.all_cells.cells, k=count):
                species(self, cell, self.random.randint(1, 2 * species.gain), birth_rate)

    def step(self) -> None:
        self.agents_by_type[Sheep].shuffle_do("live")
        self.agents_by_type[Wolf].shuffle_do("live")
        np.maximum(self.regrowth - 1, 0, out=self.regrowth)

    def outcome(self) -> list[float]:
        return [len(self.agents_by_type[Sheep]), len(self.agents_by_type[Wolf])]


class Resident(CellAgent):
    model: Schelling

    def __init__(self, model: Schelling, cell: Cell, group: int) -> None:
        super().__init__(model)
        self.cell = cell
        self.group = group
        self.happy = False
        self.alike = 0.0

    def live(self) -> None:
        groups = [other.group for other in self.cell.get_neighborhood(radius=self.model.radius).agents]
        alike = groups.count(self.group)
        self.alike = alike / (len(groups) or 1)
        self.happy = alike >= self.model.wanted
        if not self.happy:
            self.cell = self.model.grid.select_random_empty_cell()


class Schelling(mesa.Model):
    def __init__(self, seed: int, side: int, residents: int, radius: int, wanted: int) -> None:
        super().__init__(seed=seed)
        self.grid = OrthogonalMooreGrid((side, side), torus=False, capacity=1, random=self.random)
        self.radius = radius
        self.wanted = wanted
        for n, cell in enumerate(self.random.sample(self.grid.all_cells.cells, residents)):
            Resident(self, cell, n % 2)

    def step(self) -> None:
        self.agents.shuffle_do("live")

    def outcome(self) -> list[float]:
        return [float(np.mean([resident.alike for resident in self.agents]))]


def run(name: str, parameters: dict[str, object], seed: int) -> dict[str, object]:
    kind, steps = {"WolfSheep": (WolfSheep, 100), "Schelling": (Schelling, 20)}[name]
    gc.collect()
    start = time.perf_counter()
    model = kind(seed, **parameters)
    for _ in range(steps):
        model.step()
    return {"seconds": time.perf_counter() - start, "outcome": model.outcome()}


if __name__ == "__main__":
    first, count = int(sys.argv[3]), int(sys.argv[4])
    runs = [run(sys.argv[1], json.loads(sys.argv[2]), seed) for seed in range(first, first + count)]
    print(json.dumps({"version": mesa.__version__, "runs": runs}))
