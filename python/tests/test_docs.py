"""The manual's examples, the README's with the package as a user installs it, and the learner."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import wildtick

ROOT = Path(__file__).parents[2]


def blocks_of(page):
    return re.findall(r"^```python.*\n([\s\S]*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.MULTILINE)


def run(*arguments, **options):
    return subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.mark.parametrize("code", blocks_of("docs/python.md"), ids=lambda _: "block")
def test_the_manual_runs(code, named_server, monkeypatch):
    # A server for each block would take most of the time.
    monkeypatch.setattr(wildtick, "launch", wildtick.connect)
    exec(code, {})


def test_the_wheel_installed_elsewhere_runs_its_readme(tmp_path):
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--disable-pip-version-check"]
    source = shutil.copytree(ROOT / "python", tmp_path / "source", ignore=shutil.ignore_patterns(".*", "__pycache__"))
    run("-m", "pip", "wheel", *offline, "--wheel-dir", tmp_path, source)
    run("-m", "pip", "install", *offline, "--target", tmp_path / "site", *tmp_path.glob("*.whl"))
    assert (tmp_path / "site/wildtick/py.typed").exists()

    command = tmp_path / "node_modules/.bin/wildtick"
    command.parent.mkdir(parents=True)
    command.write_text(f'#!/bin/sh\nexec node "{ROOT}/dist/cli/main.js" "$@"\n')
    command.chmod(0o755)
    environment = {name: value for name, value in os.environ.items() if not name.startswith("WILDTICK_")}
    (example,) = blocks_of("python/README.md")
    printed = run("-c", example, cwd=tmp_path, env={**environment, "PYTHONPATH": str(tmp_path / "site")})
    assert "An image of the shape (512, 512, 3)" in printed
    # A goal is at most 25 away, and the creature covers about 1 a step.
    assert int(re.search(r"(\d+) arrivals", printed)[1]) >= 8


def test_the_learner_beats_the_random_and_the_straight_policy_on_unseen_mazes(named_server):
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "python/src")}
    printed = run(ROOT / "examples/learning/maze_learner.py", "1", env=environment)
    solved = {name: int(count) for name, count in re.findall(r"^(\w+): (\d+) of 32", printed, re.MULTILINE)}
    assert solved["learned"] > max(solved["random"], solved["straight"])
