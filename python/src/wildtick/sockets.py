"""What the two kinds of WebSocket share: the token, JSON, and errors."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Mapping
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from .client import WildtickError, _plain

#: The status of an error that came over an open socket, where there is none of HTTP's.
_SWITCHED_PROTOCOLS = 101


def to_json(value: Any) -> str:
    return json.dumps(value, allow_nan=False, default=_plain)


class Socket:
    """A WebSocket under /v1, whose refusals are raised as `WildtickError`."""

    def __init__(self, url: str, token: str | None, path: str, headers: Mapping[str, str] | None = None) -> None:
        try:
            self._connection = connect(
                f"ws{url.removeprefix('http')}/v1{path}",
                additional_headers={**(headers or {}), **({"Authorization": f"Bearer {token}"} if token else {})},
                compression=None,
                max_size=None,
                # Like the HTTP client, it goes straight to the server.
                proxy=None,
                # A server without threads answers no ping during one slow tick.
                ping_timeout=None,
            )
        except InvalidStatus as refusal:
            response = refusal.response
            is_json = "json" in response.headers.get("Content-Type", "")
            problem = json.loads(response.body) if is_json else {"detail": response.reason_phrase}
            raise WildtickError(response.status_code, problem) from None

    def send(self, message: str | bytes) -> None:
        # If it is closed, the next `receive` says why.
        with contextlib.suppress(ConnectionClosed):
            self._connection.send(message)

    def receive(self, timeout: float | None = None) -> Any:
        """The bytes of a binary message, or the object in a text."""
        try:
            message = self._connection.recv(timeout)
        except ConnectionClosed as closed:
            raise ConnectionError(f"The socket to Wildtick is closed: {closed}") from closed
        if not isinstance(message, str):
            return message
        value = json.loads(message)
        if value["type"] == "error":
            raise WildtickError(_SWITCHED_PROTOCOLS, {**value, "detail": value["message"]})
        return value

    def close(self) -> None:
        self._connection.close()
