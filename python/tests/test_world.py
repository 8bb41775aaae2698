import contextlib
import os
import struct
import zlib

import numpy as np
import pytest

import wildtick

HERD = {
    "plugins": ["herd"],
    "terrain": {"halfSize": 2},
    "creatures": [{"species": "voltik", "x": 1.5, "z": -1.5}, {"species": "embrix", "x": -0.5, "z": 0.5}],
}


def test_creatures_come_as_arrays_and_as_a_data_frame(server):
    world = server.world(HERD)
    seen = world.step(3, commands=[{"type": "world.update", "creature": 2, "x": np.float32(1)}], observe={})
    assert seen["creatures"]["x"].tolist() == [1.5, 1]
    table = world.creatures()
    assert (len(table), table["herd.age"].tolist(), world.tick) == (2, [3, 3], 3)
    assert np.isnan(table["herd.friend"]).all()
    assert table.to_pandas().groupby("species")["x"].sum().to_dict() == {"embrix": 1, "voltik": 1.5}
    assert len(world.creatures(species=["aqualis"])) == 0
    with pytest.raises(KeyError, match=r"no column 'age'.*herd\.age"):
        table["age"]


def test_queries_reports_and_layers(server):
    world = server.world(HERD)
    world.step()
    assert world.query({"type": "herd.twice", "n": 21}) == {"ok": True, "n": 42}
    assert world.report() == {"herd": {"size": 2}}
    assert np.argwhere(world.layer("herd.marks")).tolist() == [[0, 3], [2, 1]]


def test_forks_snapshots_and_recordings_have_the_same_future(server):
    world = server.world("meadow")
    world.step(30)
    copies = [world.fork(), server.restore(world.snapshot())]
    world.step(30)
    for copy in copies:
        copy.step(30)
    replayed = server.replay(world.recording())
    replayed.step(60)
    assert {copy.hash() for copy in [*copies, replayed]} == {world.hash()}
    world.rewind(10)
    assert world.hash() == replayed.fork(tick=10).hash() != replayed.hash()


def test_a_scenario_may_be_a_file_and_a_mistake_in_it_has_its_line(server, tmp_path):
    file = tmp_path / "level.yaml"
    file.write_bytes("seed: 7\r\n".encode("utf-16"))
    assert server.world(file).info()["seed"] == server.world(str(file), "named").info()["seed"] == 7
    file.write_text("seed: 7\nsed: 8\n")
    with pytest.raises(wildtick.WildtickError) as refusal:
        server.world(file)
    assert (refusal.value.code, refusal.value.problem["line"]) == ("invalid_scenario", 2)


def test_a_stream_gives_frames_as_tables(server):
    world = server.world(HERD)
    with pytest.raises(wildtick.WildtickError, match="invalid_filter"):
        world.stream(fields=["agee"])
    with world.stream(every=2, fields=["herd.age"]) as stream:
        assert next(stream)["tick"] == 0
        world.step(5)
        assert [next(stream)["creatures"]["herd.age"].tolist() for _ in range(2)] == [[2, 2], [4, 4]]
        world.delete()
        with pytest.raises((wildtick.WildtickError, ConnectionError)):
            next(stream)


def test_a_picture_shows_each_thing_in_its_place(server):
    corners = [{"x": x, "z": z} for x, z in [(-9, 1), (-5, 1), (-5, 5)]]
    world = server.world(
        {
            "plugins": ["movement", "collision"],
            "terrain": {"tiles": {"cell": 10, "rows": ["..", ".~"]}, "walls": [{"points": corners, "filled": True}]},
            "species": {"newt": {"color": "#102030"}},
            "creatures": [{"species": "newt", "x": 5, "z": -5}],
            "things": [{"type": "collision.barrier", "x": -8, "z": -8, "toX": -2, "toZ": -8}],
        }
    )
    image = world.render(200)

    def color_at(x, z):
        return bytes(image[int((z + 10) * 10), int((x + 10) * 10)]).hex()

    assert (image.shape, image.dtype) == ((200, 200, 3), np.uint8)
    assert color_at(5, -5) == "102030"
    ground, water, wall, barrier = color_at(2, -2), color_at(5, 5), color_at(-6, 2), color_at(-5, -8)
    assert len({ground, water, wall, barrier}) == 4
    assert color_at(-8, 4) == color_at(-5, -7) == ground

    png = world._repr_png_()
    (length,) = struct.unpack(">I", png[33:37])
    rows = np.frombuffer(zlib.decompress(png[41 : 41 + length]), dtype=np.uint8).reshape(512, -1)
    assert np.array_equal(rows[:, 1:].reshape(512, 512, 3), world.render())


def test_a_thing_whose_color_is_not_in_hex_is_drawn_grey(server):
    world = server.world({**HERD, "creatures": [], "things": [{"type": "herd.bell", "x": 0, "z": 0}]})
    assert bytes(world.render(101)[50, 50]).hex() == "cccccc"


def test_a_client_works_in_a_process_with_more_than_1024_open_files(server):
    resource = pytest.importorskip("resource")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (2048, most))
    with contextlib.ExitStack() as stack:
        for _ in range(1024):
            stack.enter_context(open(os.devnull))
        client = stack.enter_context(wildtick.Client(server.url, server.token))
        world = client.create(HERD)
        assert client.step(world, ticks=2)["tick"] == 2


def test_a_sweep_gives_a_row_for_each_run(root):
    plugins = [root / "python/tests/herd.js"]
    vary = {"creatures.0.count": range(1, 3)}
    table = wildtick.sweep(
        HERD, vary, seeds=2, ticks=3, measure=["creatureCount", "herd.age"], plugins=plugins, workers=1
    )
    assert table["creatures.0.count"].tolist() == [1, 1, 2, 2]
    assert table["creatureCount"].tolist() == [2, 2, 3, 3]
    assert table["herd.age"].tolist() == [2] * 4
    with pytest.raises(wildtick.LaunchError, match="levl"):
        wildtick.sweep("meadow", measure="energy.levl")
