import json
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from harness import CHEAP, SIZE, Pixels, difference, light, picture, pixels, playlist, refusal, run

Tile = dict[str, Any]
INSTANT = ("--set", "agents=300", "--set", "warmup=0", "--start", "0")


def sheet(*arguments: str, status: int = 0) -> list[Tile]:
    result = run("sheet", "--output", "sheet.png", "--json", *SIZE, *arguments, status=status)
    tiles: list[Tile] = json.loads(result.stdout)
    page = pixels(Path("sheet.png"))
    for tile in tiles:
        column = page[tile["y"] :, tile["x"] : tile["x"] + tile["width"]]
        tile["picture"], tile["caption"] = column[: tile["height"]], column[tile["height"] :][:44]
    return tiles


def settings(tiles: list[Tile]) -> list[str]:
    return [" ".join(tile["settings"]) for tile in tiles]


def shape(tiles: list[Tile]) -> tuple[int, int]:
    return len({tile["x"] for tile in tiles}), len({tile["y"] for tile in tiles})


def rendered(*arguments: str) -> Pixels:
    return picture("--seconds", "0", "--start", "0.2", "--seed", "7", *arguments)


def test_a_tile_is_the_frame_that_render_gives() -> None:
    shared = (*CHEAP, "--start", "0.2", "--seed", "7", "--set", "sensor_angle=60")
    first, second = sheet("--preset", "voronoi,mycelium", *shared)
    frame = rendered("--preset", "mycelium", "--set", "sensor_angle=60")
    assert difference(first["picture"], rendered("--preset", "voronoi")) == 0
    assert difference(second["picture"], frame) == 0
    assert second["caption"].max() > 200 and difference(first["caption"], second["caption"]) > 1

    (small,) = sheet("--preset", "mycelium", "--tile", "40", *shared)
    assert small["picture"].shape == (23, 40, 3)
    assert light(small["picture"]) == pytest.approx(light(frame), rel=0.05)


def test_two_sweeps_make_a_table() -> None:
    sweeps = ("--sweep", "contrast=0.5..2:3", "--sweep", 'palette=sumi,["#000000","#ff0000"]')
    tiles = sheet("--preset", "mycelium", *CHEAP, "--start", "0.2", "--seed", "7", *sweeps)
    assert shape(tiles) == (3, 2)
    assert settings(tiles[:3]) == [f"contrast={step} palette=sumi" for step in ("0.5", "1", "2")]
    wanted = ("--set", "contrast=1", "--set", "palette=#000000,#ff0000")
    assert difference(tiles[4]["picture"], rendered("--preset", "mycelium", *wanted)) == 0
    assert len({tile["caption"].tobytes() for tile in tiles}) == 6


def test_a_bare_key_sweeps_all_its_values() -> None:
    def swept(key: str) -> list[Tile]:
        return sheet("--preset", "mycelium", *INSTANT, "--sweep", key)

    params = json.loads(run("list", "params", "--json").stdout)
    (edges,) = [p["choices"] for p in params if (p["system"], p["name"]) == ("slime", "edges")]
    assert settings(swept("edges")) == [f"edges={choice}" for choice in edges]
    palettes = json.loads(run("list", "palettes", "--json").stdout)
    assert settings(swept("palette")) == [f"palette={palette['name']}" for palette in palettes]
    glow = swept("macro.glow")
    assert settings(glow) == [f"macro.glow={step:g}" for step in np.linspace(0, 1, 5)]
    assert light(glow[0]["picture"]) < light(glow[-1]["picture"])
    assert settings(swept("species=2..1:9")) == ["species=2", "species=1"]


def test_a_playlist_gives_its_presets_upright() -> None:
    show = playlist(
        """display = { rotate = 90; };
        presets = { mine = { from = "mycelium"; }; };
        playlist = ( "mine", "voronoi", "mine", "mycelium" );"""
    )
    tiles = sheet(show, *INSTANT, "--columns", "2")
    assert [tile["preset"] for tile in tiles] == ["mine", "voronoi", "mycelium"]
    assert shape(tiles) == (2, 2) and tiles[0]["picture"].shape == (96, 54, 3)
    rows = sheet(show, *INSTANT, "--sweep", "sensor_angle=10,20,30")
    assert shape(rows) == (3, 2) and {tile["preset"] for tile in rows} == {"mine", "mycelium"}


def test_a_system_gives_its_presets() -> None:
    presets = json.loads(run("list", "presets", "--json").stdout)
    names = [preset["name"] for preset in presets if preset["system"] == "tag"]
    assert [tile["preset"] for tile in sheet("--system", "tag", *INSTANT)] == names


def test_a_tile_that_fails_spares_the_others() -> None:
    Path("shaders/sim/tag").mkdir(parents=True)
    Path("shaders/sim/tag/run.comp").write_text("broken")
    arguments = ("--preset", "voronoi,mycelium", "--shader-dir", "shaders", *INSTANT)
    failed, spared = sheet(*arguments, status=1)
    assert np.ptp(failed["picture"]) == 0 and np.ptp(spared["picture"]) > 0


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("--preset mycelum", 'did you mean "mycelium"'),
        ("--sweep sensr_angle", "sensor_angle"),
        ("--preset shoal --sweep sensor_angle", "belongs to slime"),
        ("--system slime --set foo=1", '--set foo=1: unknown parameter "foo"'),
        ("--preset dusk --sweep glow=0,7", "--sweep glow=7: glow = 7 is out of range"),
        ("--preset dusk --sweep glow=0..7", "keep within 0..2"),
        ("--preset dusk --sweep glow=0..1:1", "from 2 to 100 steps"),
        ("--preset dusk --sweep glow=0:1", "two dots"),
        ("--preset dusk --sweep glow=0..x", "not a range"),
        ("--preset dusk --sweep agents", "needs its values"),
        ("--preset dusk --sweep glow --sweep picture.glow", "swept twice"),
        ("--sweep glow --sweep hue --sweep palette", "two sweeps at most"),
        ("--sweep palette", "400 tiles at most"),
        ("--system slime --preset dusk", "only one of them"),
        ("--system sludge", "such as slime"),
        ("--tile 480x270", "one number"),
        ("--output sheet.jpg", "a sheet is a PNG"),
        ("absent.cfg", "absent.cfg"),
    ],
)
def test_a_mistake_is_refused_first(arguments: str, message: str) -> None:
    assert message in refusal("sheet", "--output", "sheet.png", *arguments.split())
    assert list(Path().iterdir()) == []
