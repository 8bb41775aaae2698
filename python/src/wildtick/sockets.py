"""What the two kinds of WebSocket share: the token, JSON, and errors."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, TypeVar

from websockets.exceptions import InvalidStatus

from .client import WildtickError, _plain

#: The status of an error that came over an open socket, where there is none of HTTP's.
_SWITCHED_PROTOCOLS = 101

Connection = TypeVar("Connection")


def to_json(value: Any) -> str:
    return json.dumps(value, allow_nan=False, default=_plain)


def open_socket(
    connect: Callable[[str, dict[str, str]], Connection], url: str, token: str | None, path: str
) -> Connection:
    """Has `connect` open a WebSocket under /v1, with an address and headers. A refusal raises `WildtickError`."""
    try:
        return connect(f"ws{url.removeprefix('http')}/v1{path}", {"Authorization": f"Bearer {token}"} if token else {})
    except InvalidStatus as refusal:
        response = refusal.response
        is_json = "json" in response.headers.get("Content-Type", "")
        problem = json.loads(response.body) if is_json else {"detail": response.reason_phrase}
        raise WildtickError(response.status_code, problem) from None


def value_of(message: str | bytes) -> Any:
    """The bytes of a binary message, or the object in a text. An error is raised as `WildtickError`."""
    if not isinstance(message, str):
        return message
    value = json.loads(message)
    if value["type"] == "error":
        raise WildtickError(_SWITCHED_PROTOCOLS, {**value, "detail": value["message"]})
    return value
