"""Reads a Wildtick stream in the binary format, and prints each frame as a line of JSON.

    python3 read_stream.py 'ws://localhost:8080/v1/worlds/default/stream?fields=x,z' --frames 3

Needs the websockets package. The decoder follows docs/binary-format.md.
"""

from __future__ import annotations

import argparse
import asyncio
import itertools
import json
import struct
import sys
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlencode, urlsplit

import websockets

Json = dict[str, Any]

FORMAT = 1
KEYFRAME, DELTA = 0, 1
PLAIN, PREDICTED, EXACT = 0, 1, 2


class FrameError(Exception):
    """The bytes are not a frame, or do not follow the frame before."""


class Reader:
    """Reads the primitives of the format."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.at = 0

    def take(self, size: int) -> bytes:
        if self.at + size > len(self.data):
            raise FrameError("The frame ends early.")
        self.at += size
        return self.data[self.at - size : self.at]

    def byte(self) -> int:
        return self.take(1)[0]

    def varint(self) -> int:
        value = 0
        for shift in range(0, 56, 7):
            byte = self.byte()
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise FrameError("A number is too large.")

    def signed(self) -> int:
        value = self.varint()
        return (value >> 1) ^ -(value & 1)

    def float(self) -> float:
        return struct.unpack("<d", self.take(8))[0]

    def row_set(self, total: int) -> Sequence[int]:
        count = self.varint()
        if count * 8 < total:
            rows = [end - 1 for end in itertools.accumulate(self.varint() + 1 for _ in range(count))]
        else:
            mask = self.take((total + 7) // 8)
            rows = [row for row in range(8 * len(mask)) if mask[row // 8] >> (row % 8) & 1]
        if len(rows) != count or (rows and rows[-1] >= total):
            raise FrameError("A row is outside its table.")
        return rows


@dataclass
class Cell:
    steps: int = 0
    trend: int = 0
    value: float = 0


class Table:
    """The creatures of a view, or its things of one type."""

    def __init__(self, fields: list[Json]) -> None:
        self.fields = fields[1:]
        self.cells = {}  # A list of cells for each id, in id order.

    def read(self, reader: Reader) -> None:
        old = list(self.cells)
        for row in reader.row_set(len(old)):
            del self.cells[old[row]]
        added = list(itertools.accumulate(reader.varint() for _ in range(reader.varint())))
        for new in added:
            if new in self.cells:
                raise FrameError(f"The id {new} is there twice.")
            self.cells[new] = [Cell() for _ in self.fields]
        self.cells = {key: self.cells[key] for key in sorted(self.cells)}
        for n, field in enumerate(self.fields):
            read_column(reader, field, [cells[n] for cells in self.cells.values()])
            for new in added:
                self.cells[new][n].trend = 0

    def rows(self) -> list[Json]:
        """A dict for each row, keyed by dotted name."""
        return [
            {"id": key, **{field["name"]: meaning(field, cell.value) for field, cell in zip(self.fields, cells)}}
            for key, cells in self.cells.items()
        ]


def read_column(reader: Reader, field: Json, cells: list[Cell]) -> None:
    method = reader.byte()
    step = field.get("precision") if field["type"] == "number" else 1
    if method != EXACT and (method not in (PLAIN, PREDICTED) or step is None):
        raise FrameError(f"{field['name']} cannot have method {method}.")
    read_entry = reader.float if method == EXACT else reader.signed
    entries = {row: read_entry() for row in reader.row_set(len(cells))}
    for row, cell in enumerate(cells):
        if method == EXACT:
            cell.value = entries.get(row, cell.value)
            cell.steps = cell.trend = 0
        else:
            cell.trend = entries.get(row, 0) + (cell.trend if method == PREDICTED else 0)
            cell.steps += cell.trend
            cell.value = cell.steps * step


def meaning(field: Json, value: float) -> Any:
    if field["type"] == "number":
        return value
    whole = int(value)
    if field["type"] == "flag":
        return whole != 0
    if field["type"] == "choice":
        return field["labels"][whole] if whole < len(field["labels"]) else None
    return whole if field["type"] == "integer" else whole or None


class Decoder:
    """Decodes the frames that follow one hello."""

    def __init__(self, hello: Json) -> None:
        self.hello = hello
        self.tables = []
        self.layers = []
        self.expected = None

    def decode(self, frame: bytes) -> Json:
        expected, self.expected = self.expected, None
        reader = Reader(frame[:-4])
        if reader.byte() != FORMAT:
            raise FrameError("The frame is in another format.")
        if zlib.crc32(frame[:-4]) != int.from_bytes(frame[-4:], "little"):
            raise FrameError("The checksum is wrong.")
        kind, number = reader.byte(), reader.byte()
        if kind == KEYFRAME:
            self.tables = [Table(table["fields"]) for table in [self.hello, *self.hello["things"]]]
            self.layers = [
                (info, [Cell() for _ in range(info["columns"] ** 2)]) for info in self.hello.get("layers", [])
            ]
        elif kind != DELTA or number != expected:
            raise FrameError("The frame does not follow the one before.")
        header = json.loads(reader.take(reader.varint()))
        for table in self.tables:
            table.read(reader)
        for info, cells in self.layers:
            read_column(reader, info, cells)
            header.setdefault("layers", {})[info["name"]] = [meaning(info, cell.value) for cell in cells]
        if reader.at != len(reader.data):
            raise FrameError("The frame has bytes left over.")
        self.expected = (number + 1) % 256
        creatures, *things = [table.rows() for table in self.tables]
        types = [thing["type"] for thing in self.hello["things"]]
        return {**header, "creatures": creatures, "things": dict(zip(types, things))}


async def watch(url: str, most: int | None) -> None:
    parts = urlsplit(url)
    query = {"window": 4, **parse_qs(parts.query, keep_blank_values=True), "format": "binary"}
    url = parts._replace(query=urlencode(query, doseq=True)).geturl()
    frames, decoder = 0, None
    async with websockets.connect(url, max_size=None, close_timeout=1) as socket:
        async for data in socket:
            if isinstance(data, bytes):
                print(json.dumps(decoder.decode(data)), flush=True)
                frames += 1
                if frames == most:
                    return
                await socket.send(json.dumps({"type": "ack", "frames": frames}))
                continue
            message = json.loads(data)
            if message["type"] == "hello":
                decoder = Decoder(message)
            elif message["type"] == "error":
                sys.exit(message["message"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("url", nargs="?", default="ws://localhost:8080/v1/worlds/default/stream")
    parser.add_argument("--frames", type=int, help="stop after this many")
    options = parser.parse_args()
    try:
        asyncio.run(watch(options.url, options.frames))
    except (KeyboardInterrupt, BrokenPipeError):
        pass
    except (OSError, FrameError, websockets.WebSocketException) as error:
        sys.exit(f"The stream failed: {error}")
