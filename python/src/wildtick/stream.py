"""A world's frames, as they come."""

from __future__ import annotations

from typing import Any
from urllib.parse import urlencode

from .client import _listed
from .sockets import Socket
from .table import Table


class Stream:
    """An iterator over frames, whose `creatures` and `things` are tables. `hello` describes the present epoch."""

    def __init__(self, url: str, token: str | None, path: str, parameters: dict[str, Any]) -> None:
        query = {name: _listed(value) for name, value in parameters.items() if value is not None}
        self._socket = Socket(url, token, f"{path}?{urlencode({**query, 'format': 'json', 'layout': 'columns'})}")
        self.hello: dict[str, Any] = self._socket.receive()

    def receive(self, timeout: float | None = None) -> dict[str, Any]:
        """The next frame. Raises `TimeoutError` after so many seconds, and `ConnectionError` if the socket closes."""
        while (message := self._socket.receive(timeout))["type"] != "tick":
            if message["type"] == "hello":
                self.hello = message
        return {**message, "creatures": Table(message["creatures"]), "things": Table.from_rows(message["things"])}

    def close(self) -> None:
        self._socket.close()

    def __iter__(self) -> Stream:
        return self

    def __next__(self) -> dict[str, Any]:
        return self.receive()

    def __enter__(self) -> Stream:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
