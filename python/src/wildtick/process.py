"""A server that runs for as long as this Python process, at most."""

from __future__ import annotations

import os
import re
import subprocess
import sys
import threading
from collections.abc import Sequence

from .command import LaunchError, clean_environment, find_command

_ADDRESS = re.compile(r"Wildtick is at (http://\S+)")
#: The last of the lines with which a server greets.
_GREETING_END = "The HTTP API is at"
_STOP_SECONDS = 10

#: Holds each server's stdin open. The system closes that when Python ends, even if killed, and then the server stops.
_running: set[ServerProcess] = set()


class ServerProcess:
    """`wildtick serve` on a free port. What it prints once it has started goes to stderr."""

    def __init__(self, flags: Sequence[str], token: str, timeout: float) -> None:
        self._process = subprocess.Popen(
            [*find_command(), "serve", "--port=0", "--log-level=warn", "--empty", "--exit-with-stdin", *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            # Other users can read a command line.
            env={**clean_environment(), "WILDTICK_TOKEN": token},
            # Ctrl-C in a notebook or a prompt is meant for the Python code, so it must not reach the server.
            start_new_session=True,
        )
        self._owner = os.getpid()
        self._greeting: list[str] = []
        self._greeted = threading.Event()
        _running.add(self)
        threading.Thread(target=self._read, name="wildtick-output", daemon=True).start()
        try:
            is_in_time = self._greeted.wait(timeout)
            printed = "".join(self._greeting)
            address = _ADDRESS.search(printed)
            if address is None:
                problem = "ended before it listened" if is_in_time else f"did not start within {timeout} seconds"
                raise LaunchError(f"The server {problem}.\n{printed}".strip())
        except BaseException:
            self._process.kill()
            self.stop()
            raise
        self.url = address[1]

    @property
    def pid(self) -> int:
        return self._process.pid

    def stop(self) -> None:
        """Lets it store its worlds and end. In a forked child it does nothing."""
        self._close_stdin()
        if os.getpid() != self._owner:
            return
        try:
            self._process.wait(_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _close_stdin(self) -> None:
        _running.discard(self)
        assert self._process.stdin
        self._process.stdin.close()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                if self._greeted.is_set():
                    print(line, end="", file=sys.stderr)
                    continue
                self._greeting.append(line)
                if line.startswith(_GREETING_END):
                    self._greeted.set()
        self._greeted.set()


def _close_pipes_in_child() -> None:
    """A forked worker has copies of the pipes, which would keep the servers alive after their owner."""
    for process in list(_running):
        process._close_stdin()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_close_pipes_in_child)
