"""A server, launched or connected to."""

from __future__ import annotations

import os
import secrets
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from .client import Client
from .command import PathLike, flags_of
from .process import ServerProcess
from .task import Task
from .world import World

if TYPE_CHECKING:
    from .parallel_env import ParallelEnv
    from .single_env import Env
    from .vector_env import VectorEnv

#: A step has no bound on its length, so only this ends the wait for a server that is lost.
_REQUEST_SECONDS = 3600


class Server:
    """Get one from `launch` or `connect`. It has one connection, so give each thread its own `connect(url, token)`."""

    def __init__(self, url: str, token: str | None, process: ServerProcess | None = None) -> None:
        self.url = url.rstrip("/")
        self.token = token
        self.client = Client(url, token, _REQUEST_SECONDS)
        self._process = process
        try:
            # This also finds a wrong address or token at once.
            self._page_size: int = self.client.request("GET", "/server")["limits"]["maxCreaturesPerReply"]
        except BaseException as error:
            self.close()
            if not isinstance(error, OSError):
                raise
            fix = "Start one with `wildtick serve`, or use wildtick.launch()."
            raise ConnectionError(f"No server answers at {self.url}: {error}. {fix}") from error

    def world(self, scenario: Mapping[str, Any] | PathLike | None = None, id: str | None = None) -> World:
        """A paused world from a scenario, a scenario file or a built-in name. It replaces any that has this `id`."""
        if isinstance(scenario, str) and scenario.isidentifier():
            scenario = {"extends": scenario}
        if scenario is None or isinstance(scenario, Mapping):
            return World(self, self.client.create(dict(scenario or {}), id))
        return self._put(id, "", Path(scenario).read_bytes(), "application/yaml")

    def worlds(self) -> dict[str, World]:
        """All that it has, by id."""
        return {info["id"]: World(self, info["id"]) for info in self.client.request("GET", "/worlds")["worlds"]}

    def restore(self, snapshot: bytes, id: str | None = None) -> World:
        """A new, paused world from a snapshot."""
        return self._put(id, "/snapshot", snapshot)

    def replay(self, recording: bytes, id: str | None = None) -> World:
        """A new world at the first tick of a recording, which stepping it plays."""
        return self._put(id, "/recording", recording)

    def env(self, task: Task, **options: Any) -> Env:
        """A Gymnasium environment for a task with one agent."""
        from .single_env import Env

        return Env(task, server=self, **options)

    def vector_env(self, task: Task, num_envs: int, **options: Any) -> VectorEnv:
        """A Gymnasium vector environment, whose worlds all step with one message."""
        from .vector_env import VectorEnv

        return VectorEnv(task, num_envs, server=self, **options)

    def parallel_env(self, task: Task, **options: Any) -> ParallelEnv:
        """A PettingZoo parallel environment for a task with any number of agents."""
        from .parallel_env import ParallelEnv

        return ParallelEnv(task, server=self, **options)

    def close(self) -> None:
        """Closes the connection, and stops the server if it was launched."""
        self.client.close()
        if self._process:
            self._process.stop()

    def _put(self, id: str | None, part: str, body: bytes, content_type: str = "") -> World:
        path = f"/worlds/{quote(id or secrets.token_hex(6), safe='')}{part}"
        return World(self, self.client.request("PUT", path, body, content_type=content_type)["id"])

    def __enter__(self) -> Server:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Server at {self.url}>"


def launch(plugins: Iterable[PathLike] = (), *, timeout: float = 60, **flags: Any) -> Server:
    """Starts a server without worlds, on a free port and with a token of its own. It ends with Python at the latest.

    `flags` are those of `wildtick serve`, such as `threads=4`, `data="worlds"` or `max_worlds=5000`.
    """
    token = flags.pop("token", None) or secrets.token_urlsafe(24)
    process = ServerProcess(flags_of(plugins, flags), token, timeout)
    return Server(process.url, token, process)


def connect(url: str | None = None, token: str | None = None) -> Server:
    """A server that is running already. The defaults are WILDTICK_URL, or port 8080 here, and WILDTICK_TOKEN."""
    return Server(
        url or os.environ.get("WILDTICK_URL") or "http://localhost:8080",
        token or os.environ.get("WILDTICK_TOKEN"),
    )


@cache
def _shared_server() -> Server:
    """Workers that are forked later use it too."""
    return launch()


def default_server(url: str | None, token: str | None) -> Server:
    """For `gymnasium.make`: a new connection to the server that is named, or else to one that this process shares."""
    if url or os.environ.get("WILDTICK_URL"):
        return connect(url, token)
    shared = _shared_server()
    return connect(shared.url, shared.token)
