"""A small client for Wildtick's HTTP API, on the standard library alone."""

from __future__ import annotations

import http.client
import json
import os
import selectors
import socket
from typing import Any
from urllib.parse import quote, urlencode, urlsplit


class WildtickError(Exception):
    """The server refused a request. Branch on `code`; `problem` is its whole reply."""

    def __init__(self, status: int, problem: dict[str, Any]) -> None:
        self.status = status
        self.problem = problem
        self.code = problem.get("code", "unknown")
        super().__init__(f"{self.code}: {problem.get('detail')}")


class Client:
    """One connection, kept open between calls. Give each thread a client of its own."""

    def __init__(self, url: str | None = None, token: str | None = None, timeout: float = 60) -> None:
        parts = urlsplit(url or os.environ.get("WILDTICK_URL", "http://localhost:8080"))
        if parts.scheme not in ("http", "https"):
            raise ValueError("The URL must start with http:// or https://.")
        connect = http.client.HTTPSConnection if parts.scheme == "https" else http.client.HTTPConnection
        self._connection = connect(parts.netloc, timeout=timeout)
        self._root = parts.path.rstrip("/") + "/v1"
        token = token or os.environ.get("WILDTICK_TOKEN")
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    def __enter__(self) -> Client:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def request(self, method: str, path: str, body: Any = None, *, content_type: str = "", **query: Any) -> Any:
        """Calls any route under /v1. Bytes go and come as they are, and everything else as JSON."""
        is_bytes = isinstance(body, bytes)
        data = body if is_bytes or body is None else json.dumps(body, allow_nan=False, default=_plain).encode()
        content_type = content_type or ("application/octet-stream" if is_bytes else "application/json")
        headers = {**self._headers, "Content-Type": content_type}
        search = urlencode({key: _listed(value) for key, value in query.items() if value is not None})

        # An idle connection has something to read only if the server has closed it.
        if self._connection.sock is not None and _is_readable(self._connection.sock):
            self.close()
        try:
            self._connection.request(method, f"{self._root}{path}?{search}".rstrip("?"), data, headers)
            response = self._connection.getresponse()
            content = response.read()
        except BaseException:
            # Half a call, as after Ctrl-C, would put the next one out of step.
            self.close()
            raise

        reply = json.loads(content) if "json" in response.getheader("Content-Type", "") else content
        if response.status >= 300:
            raise WildtickError(response.status, reply if isinstance(reply, dict) else {"detail": response.reason})
        return None if response.status == 204 else reply

    def create(self, scenario: dict[str, Any], world: str | None = None) -> str:
        """Creates a paused world and returns its id. With `world`, creates or replaces the one of that id."""
        method, path = ("POST", "/worlds") if world is None else ("PUT", _path(world))
        return self.request(method, path, scenario)["id"]

    def delete(self, world: str) -> None:
        self.request("DELETE", _path(world))

    def creatures(self, world: str, **filters: Any) -> list[dict[str, Any]]:
        """One page of creatures, such as `creatures("a", species=["voltik"], fields=["x", "z"])`."""
        return self.request("GET", f"{_path(world)}/creatures", **filters)["creatures"]

    def send(self, world: str, *commands: dict[str, Any]) -> list[dict[str, Any]]:
        """Carries out commands without advancing, and returns a result for each."""
        return self.request("POST", f"{_path(world)}/commands", {"commands": commands})["results"]

    def step(self, world: str, **step: Any) -> dict[str, Any]:
        """Takes `reset`, `commands`, `ticks` and `observe`, and does them in that order."""
        return self.request("POST", f"{_path(world)}/step", step)

    def step_many(self, steps: list[dict[str, Any]]) -> list[dict[str, Any]]:
        """Steps many worlds in one call. Each step has an `id`, and each outcome is a reply or has an `error`."""
        return self.request("POST", "/step", {"worlds": steps})["worlds"]


def _is_readable(connection: socket.socket) -> bool:
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        return bool(selector.select(0))


def _path(world: str) -> str:
    return f"/worlds/{quote(world, safe='')}"


def _plain(value: Any) -> Any:
    """Lets NumPy's numbers and arrays into JSON."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"A {type(value).__name__} cannot be sent as JSON.")


def _listed(value: Any) -> str:
    is_list = hasattr(value, "__len__") and not isinstance(value, str)
    return ",".join(map(str, value)) if is_list else str(value)
