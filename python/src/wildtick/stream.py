"""A world's frames, as they come."""

from __future__ import annotations

from typing import Any
from urllib.parse import urlencode

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from .client import _listed
from .sockets import open_socket, value_of
from .table import Table, table_of


def _connect(address: str, headers: dict[str, str]) -> ClientConnection:
    return connect(
        address,
        additional_headers=headers,
        compression=None,
        max_size=None,
        # Like the HTTP client, it goes straight to the server.
        proxy=None,
        # A server without threads answers no ping during one slow tick.
        ping_timeout=None,
    )


class Stream:
    """An iterator over frames, whose `creatures` and `things` are tables. `hello` describes the present epoch."""

    def __init__(self, url: str, token: str | None, path: str, parameters: dict[str, Any]) -> None:
        query = {name: _listed(value) for name, value in parameters.items() if value is not None}
        search = urlencode({**query, "format": "json", "layout": "columns"})
        self._socket = open_socket(_connect, url, token, f"{path}?{search}")
        self.hello = self._next_message(None)

    def receive(self, timeout: float | None = None) -> dict[str, Any]:
        """The next frame. Raises `TimeoutError` after so many seconds, and `ConnectionError` if the socket closes."""
        while (message := self._next_message(timeout))["type"] != "tick":
            if message["type"] == "hello":
                self.hello = message
        return {**message, "creatures": Table(message["creatures"]), "things": table_of(message["things"])}

    def close(self) -> None:
        self._socket.close()

    def _next_message(self, timeout: float | None) -> dict[str, Any]:
        try:
            return dict(value_of(self._socket.recv(timeout)))
        except ConnectionClosed as closed:
            raise ConnectionError(f"The socket to Wildtick is closed: {closed}") from closed

    def __iter__(self) -> Stream:
        return self

    def __next__(self) -> dict[str, Any]:
        return self.receive()

    def __enter__(self) -> Stream:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
