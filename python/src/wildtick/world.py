"""One world on a server."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from numpy.typing import NDArray

from .picture import Image, draw_creatures, draw_terrain, draw_things, png_of
from .stream import Stream
from .table import Table, table_of

if TYPE_CHECKING:
    from .server import Server

Json = dict[str, Any]


class World:
    """A handle on a world. Filters, commands, changes and replies are those of the HTTP API, with its spelling."""

    def __init__(self, server: Server, id: str) -> None:
        self.server = server
        self.id = id
        self._path = f"/worlds/{quote(id, safe='')}"

    @property
    def page_url(self) -> str:
        """Where a browser shows it live. The address holds the token."""
        token = f"#token={quote(self.server.token)}" if self.server.token else ""
        return f"{self.server.url}/?world={quote(self.id)}{token}"

    @property
    def tick(self) -> int:
        return self.info()["tick"]

    def info(self) -> Json:
        return self._request("GET")

    def step(self, ticks: int = 1, *, commands: Iterable[Mapping[str, Any]] = (), **more: Any) -> Json:
        """Carries out commands and advances. With `observe`, the reply's `creatures` and `things` are tables."""
        if more.get("observe") is not None:
            more["observe"] = {**more["observe"], "layout": "columns"}
        given = {key: value for key, value in more.items() if value is not None}
        reply = self._request("POST", "/step", {"ticks": ticks, "commands": list(commands), **given})
        if "creatures" in reply:
            reply |= {"creatures": Table(reply["creatures"]), "things": table_of(reply["things"])}
        return reply

    def send(self, *commands: Json) -> list[Json]:
        """Carries out commands without advancing, and gives a result for each."""
        return self.server.client.send(self.id, *commands)

    def query(self, query: Mapping[str, Any]) -> Json:
        """Asks a plugin, and changes nothing. A refusal has `ok` false."""
        return self._request("POST", "/query", {"queries": [query]})["results"][0]

    def run(self, speed: float = 1) -> None:
        """Lets it run on the clock, at so many simulated seconds in a real one."""
        self._request("PATCH", "", {"status": "running", "speed": speed})

    def pause(self) -> None:
        self._request("PATCH", "", {"status": "paused"})

    def reset(self, seed: int | None = None) -> None:
        self._request("POST", "/reset", {} if seed is None else {"seed": seed})

    def rewind(self, tick: int) -> None:
        self._request("POST", "/rewind", {"tick": tick})

    def change(self, **changes: Any) -> None:
        """Changes its `plugins`, `addPlugins`, `settings`, `species`, `personalities` or `terrain`."""
        self._request("PATCH", "/scenario", changes)

    def fork(self, **changes: Any) -> World:
        """A paused copy. Takes what `change` does, and an `id`, a `seed` and an earlier `tick`."""
        return World(self.server, self._request("POST", "/fork", changes)["id"])

    def delete(self) -> None:
        self._request("DELETE")

    def creatures(self, **filters: Any) -> Table:
        """All that pass the filters, under dotted names, however many pages that takes."""
        size = self.server._page_size
        columns: dict[str, list[Any]] = {}
        while True:
            after = columns["id"][-1] if columns else None
            page = self._request("GET", "/creatures", **filters, layout="columns", limit=size, after=after)["creatures"]
            for name, values in page.items():
                columns.setdefault(name, []).extend(values)
            if len(page["id"]) < size:
                return Table(columns)

    def things(self, **filters: Any) -> Table:
        return table_of(self._request("GET", "/things", **filters)["things"])

    def events(self, **filters: Any) -> Table:
        """One page of the events that it keeps. Takes `after`, `limit`, and types under `events`."""
        return table_of(self._request("GET", "/events", **filters)["events"])

    def stats(self, **filters: Any) -> Json:
        return self._request("GET", "/stats", **filters)

    def report(self) -> Json:
        """What its plugins report of the whole world, by plugin."""
        return self.stats(fields=["x"]).get("reports", {})

    def layer(self, name: str) -> NDArray[Any]:
        """A plugin's grid, as `values[row, column]` from the corner (-halfSize, -halfSize). Rows advance along +Z."""
        layer = self._request("GET", f"/layers/{quote(name, safe='')}")
        return Table({name: layer["values"]})[name].reshape(-1, layer["columns"])

    def scenario(self) -> Json:
        """As resolved, with its defaults written out."""
        return self._request("GET", "/scenario")

    def hash(self) -> str:
        return self._request("GET", "/hash")["hash"]

    def snapshot(self) -> bytes:
        """Its present state, for `Server.restore`."""
        return self._request("GET", "/snapshot")

    def recording(self) -> bytes:
        """Its history, for `Server.replay` or `wildtick replay`."""
        return self._request("GET", "/recording")

    def stream(self, **parameters: Any) -> Stream:
        """Opens a socket for its frames. Takes filters, and `rate` or `every`."""
        return Stream(self.server.url, self.server.token, f"{self._path}/stream", parameters)

    def render(self, size: int = 512, *, markers: Iterable[Sequence[float]] = ()) -> Image:
        """An RGB image of shape (size, size, 3), from above. `markers` are more discs (x, z, radius) to draw."""
        with self.stream(fields=["species", "x", "z"]) as stream:
            frame = stream.receive()
            hello = stream.hello
        picture = draw_terrain(hello["terrain"], size)
        for x, z, radius in markers:
            picture.disc(x, z, radius, "marker")
        draw_things(picture, frame["things"], {kind["type"]: kind for kind in hello["things"]})
        draw_creatures(picture, frame["creatures"], hello["species"])
        return picture.image

    def _request(self, method: str, path: str = "", body: Any = None, **query: Any) -> Any:
        return self.server.client.request(method, self._path + path, body, **query)

    def _repr_png_(self) -> bytes:
        """How a notebook shows it."""
        return png_of(self.render())

    def __repr__(self) -> str:
        return f"<World {self.id} at {self.server.url}>"
