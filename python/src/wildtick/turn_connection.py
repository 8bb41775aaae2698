"""A WebSocket for two sides that take turns."""

from __future__ import annotations

import contextlib
import socket
import ssl
from collections import deque
from collections.abc import Mapping

from websockets.client import ClientProtocol
from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

_HANDSHAKE_SECONDS = 10
_READ_BYTES = 65_536


class TurnConnection:
    """Reads only while its caller waits. The library's own client reads on a thread, which slows every step."""

    def __init__(self, address: str, headers: Mapping[str, str]) -> None:
        uri = parse_uri(address)
        self._protocol = ClientProtocol(uri, max_size=None)
        self._frames: deque[Frame] = deque()
        self._socket = socket.create_connection((uri.host, uri.port), _HANDSHAKE_SECONDS)
        try:
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            if uri.secure:
                self._socket = ssl.create_default_context().wrap_socket(self._socket, server_hostname=uri.host)
            request = self._protocol.connect()
            request.headers.update(headers)
            self._protocol.send_request(request)
            self._flush()
            while self._protocol.state is State.CONNECTING and not self._protocol.handshake_exc:
                self._read()
            if self._protocol.handshake_exc:
                raise self._protocol.handshake_exc
        except BaseException:
            self._socket.close()
            raise
        self._socket.settimeout(None)

    def send(self, message: str | bytes) -> None:
        if self._protocol.state is not State.OPEN:
            return
        if isinstance(message, str):
            self._protocol.send_text(message.encode())
        else:
            self._protocol.send_binary(message)
        self._flush()

    def recv(self) -> str | bytes:
        while not (self._frames and self._frames[-1].fin):
            if self._protocol.state is not State.OPEN:
                raise ConnectionError(f"The socket to Wildtick is closed: {self._protocol.close_rcvd or 'no reason'}")
            self._read()
        parts = [self._frames.popleft()]
        while not parts[-1].fin:
            parts.append(self._frames.popleft())
        data = b"".join([part.data for part in parts])
        return data.decode() if parts[0].opcode is Opcode.TEXT else data

    def close(self) -> None:
        """Waits a while for the server to close too."""
        with self._socket, contextlib.suppress(OSError):
            self._socket.settimeout(_HANDSHAKE_SECONDS)
            if self._protocol.state is State.OPEN:
                self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
                self._flush()
            while self._protocol.state is State.CLOSING:
                self._read()

    def _read(self) -> None:
        try:
            data = self._socket.recv(_READ_BYTES)
        except ConnectionError:
            data = b""
        if data:
            self._protocol.receive_data(data)
        else:
            self._protocol.receive_eof()
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode in DATA_OPCODES:
                self._frames.append(event)
        # The answer to a ping or a close.
        self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            # If the server has gone, the next read says so.
            with contextlib.suppress(ConnectionError):
                self._socket.sendall(data)
