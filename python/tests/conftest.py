import os
from pathlib import Path

import pytest

import wildtick

ROOT = Path(__file__).parents[2]
os.environ.setdefault("WILDTICK_BIN", str(ROOT / "dist/cli/main.js"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def server():
    """With a worker thread, so that all that is tested also crosses to one."""
    with wildtick.launch(plugins=[Path(__file__).with_name("herd.js")], threads=1) as launched:
        yield launched


@pytest.fixture
def named_server(server, monkeypatch):
    """Has `gymnasium.make` use the tests' server."""
    monkeypatch.setenv("WILDTICK_URL", server.url)
    monkeypatch.setenv("WILDTICK_TOKEN", server.token)
    return server
