"""The wire of /v1/lockstep."""

from __future__ import annotations

import contextlib
import secrets
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .client import WildtickError
from .sockets import open_socket, to_json, value_of
from .turn_connection import TurnConnection

#: In place of a seed.
GO_ON, HOLD = -1, -2
#: The columns of a row, after which its observation starts.
ID, SPECIES, REWARD, STATE, OBSERVATION = range(5)
#: The bits of the column STATE.
TERMINATED, TRUNCATED = 1, 2

_FLOAT = np.dtype("<f8")


class Reply(NamedTuple):
    #: A row for each agent.
    rows: NDArray[np.float64]
    #: For each row, the place of its world. It is the same array for as long as that holds.
    worlds: NDArray[np.intp]
    #: For each world.
    ticks: NDArray[np.int64]


class Lockstep:
    """A task's worlds, which step together and are deleted on `close` unless they are kept."""

    def __init__(self, url: str, token: str | None, task: Mapping[str, Any], worlds: int, keep: bool) -> None:
        name = f"task-{secrets.token_hex(2)}"
        message = to_json({"type": "open", "task": task, "worlds": worlds, "name": name, "keep": keep})
        # A proxy in front of several servers then sends the socket to where it will look for the worlds.
        self._socket = open_socket(
            lambda address, headers: TurnConnection(address, {**headers, "X-World": name}), url, token, "/lockstep"
        )
        self._is_waiting = False
        try:
            self.ready: dict[str, Any] = self._exchange(message)
        except BaseException:
            self.close()
            raise
        self.width: int = OBSERVATION + sum(part["size"] for part in self.ready["observation"])
        #: How many actions the next step needs.
        self.row_count = 0
        self._row_counts = b""
        self._worlds = np.zeros(0, dtype=np.intp)

    def step(self, seeds: NDArray[Any], actions: NDArray[Any] | None, extras: Sequence[Mapping[str, Any]]) -> Reply:
        """Without `actions`, no agent is given a command."""
        if self._is_waiting:
            self._catch_up()
        if actions is None:
            actions = np.full((self.row_count, len(self.ready["actions"])), np.nan)
        numbers = np.asarray(seeds, _FLOAT).tobytes() + np.asarray(actions, _FLOAT).tobytes()
        return self._unpack(self._exchange(numbers + to_json(extras).encode() if extras else numbers))

    def close(self) -> None:
        self._socket.close()

    def _exchange(self, message: str | bytes) -> Any:
        self._is_waiting = True
        self._socket.send(message)
        return self._receive()

    def _receive(self) -> Any:
        try:
            answer = value_of(self._socket.recv())
        except WildtickError as error:
            self._is_waiting = False
            # When a world fails, all episodes end.
            if "world" in error.problem:
                self.row_count = 0
            raise
        self._is_waiting = False
        return answer

    def _catch_up(self) -> None:
        """Takes the answer that Ctrl-C left on its way, so that the two sides are in step again."""
        with contextlib.suppress(WildtickError):
            self._unpack(self._receive())

    def _unpack(self, data: bytes) -> Reply:
        numbers = np.frombuffer(data, dtype=_FLOAT)
        count = len(self.ready["worlds"])
        ticks, row_counts = numbers[1 : 3 * count : 3], numbers[2 : 3 * count : 3]
        if row_counts.tobytes() != self._row_counts:
            self._worlds = np.repeat(np.arange(count), row_counts.astype(np.intp))
            self._row_counts = row_counts.tobytes()
        rows = numbers[3 * count :].reshape(-1, self.width)
        self.row_count = len(rows)
        return Reply(rows, self._worlds, ticks.astype(np.int64))
