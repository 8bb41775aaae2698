import json
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest

import wildtick
from wildtick.command import find_command


def test_a_launched_server_is_empty_has_its_own_token_and_stops_on_close(monkeypatch):
    monkeypatch.setenv("WILDTICK_MAX_CREATURES", "1")
    with wildtick.launch(threads=0, max_creatures_per_reply=2) as server:
        assert server.worlds() == {}
        world = server.world({"creatures": [{"species": "voltik", "count": 4}]})
        assert world.creatures(fields=["x"])["id"].tolist() == [1, 2, 3, 4]
        with pytest.raises(wildtick.WildtickError, match="unauthorized"):
            wildtick.connect(server.url)
    with pytest.raises(ConnectionError):
        server.worlds()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It needs fork and SIGKILL.")
def test_the_server_ends_when_python_is_killed_although_a_forked_child_lives_on(root):
    script = """
import os, sys, wildtick
server = wildtick.launch(threads=0)
if os.fork():
    print(server.url, flush=True)
sys.stdin.read()"""
    environment = {**os.environ, "PYTHONPATH": str(root / "python/src")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], env=environment, text=True, **pipes) as python:
        address = urlsplit(python.stdout.readline().strip())
        with socket.create_connection((address.hostname, address.port)) as connection:
            connection.sendall(b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n")
            assert connection.recv(65536).startswith(b"HTTP/1.1 200")
            python.send_signal(signal.SIGKILL)
            # A server that lived on would keep an idle connection for over a minute.
            while select.select([connection], [], [], 40)[0] or pytest.fail("The server lives on."):
                if not connection.recv(65536):
                    break
        with pytest.raises(ConnectionError):
            wildtick.connect(address.geturl()).worlds()


def test_a_server_that_cannot_start_says_why():
    with pytest.raises(wildtick.LaunchError, match=r"ended before it listened[\s\S]*gone\.ts"):
        wildtick.launch(plugins=["gone.ts"])


def test_a_missing_program_is_an_error_that_says_how_to_install_it(monkeypatch, tmp_path):
    node = shutil.which("node")
    monkeypatch.delenv("WILDTICK_BIN")
    monkeypatch.setenv("PATH", str(tmp_path))
    (tmp_path / "notebooks").mkdir()
    monkeypatch.chdir(tmp_path / "notebooks")
    with pytest.raises(wildtick.LaunchError, match=r"Install it from https://nodejs\.org"):
        wildtick.launch()
    (tmp_path / "node").symlink_to(node)
    with pytest.raises(wildtick.LaunchError, match="`npm install` Wildtick"):
        wildtick.launch()
    installed = tmp_path / "node_modules/.bin/wildtick"
    installed.parent.mkdir(parents=True)
    installed.touch(0o755)
    assert find_command() == [str(installed)]


def test_the_package_has_the_version_of_the_server_and_the_client_of_the_examples(root):
    version = json.loads((root / "package.json").read_text())["version"]
    assert f'\nversion = "{version}"\n' in (root / "python/pyproject.toml").read_text()
    assert (root / "python/src/wildtick/client.py").read_text() == (root / "examples/python/wildtick.py").read_text()


def test_the_public_surface_lists_each_exported_name_and_its_members(root):
    listed = set((root / "test/public-surface.txt").read_text().splitlines())
    names = list(wildtick.__all__)
    for name in ("Client", "Server", "Stream", "Table", "World"):
        names += [f"{name}.{member}" for member in vars(getattr(wildtick, name)) if not member.startswith("_")]
    names += [f"Task.{key}" for key in wildtick.Task.__annotations__]
    assert [name for name in names if f"python {name}" not in listed] == []


def test_connecting_where_no_server_listens_says_how_to_start_one():
    with socket.socket() as deaf, pytest.raises(ConnectionError, match=r"No server answers.*wildtick serve"):
        deaf.bind(("127.0.0.1", 0))
        wildtick.connect(f"http://127.0.0.1:{deaf.getsockname()[1]}")
