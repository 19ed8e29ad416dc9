"""Shaping the picture, and every transition, do on the raster path what they do on the other."""

import numpy as np
import pytest
from flashes import linear
from harness import Pixels, difference, frames, picture, playlist
from PIL import Image

pytestmark = pytest.mark.unsanitized

RASTER, COMPUTE = "--drawing=raster", "--drawing=compute"
# A bright sky above dark ground, so that black means hidden and every turn shows.
SKY = 'presets = { sky = { from = "dusk"; }; }; playlist = ( "sky" );'
FEW = ("--set=agents=200", "--set=warmup=0")
TWO = 'mode = "96x54"; screens = ( { connector = "DP-1"; }, { connector = "DP-2"; } );'


def sky(display: str, *arguments: str) -> Pixels:
    return picture(playlist(f"{SKY} display = {{ {display} }};"), "--seconds=0", *FEW, *arguments)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_rotation_turns_the_upright_picture_clockwise(degrees: int) -> None:
    upright = sky("", RASTER, "--size=96x54" if degrees == 180 else "--size=54x96")
    turned = sky(f"rotate = {degrees};", RASTER)
    # Only the dither, which belongs to the screen, differs.
    assert np.abs(turned - np.rot90(upright, -degrees // 90)).max() <= 2
    assert np.abs(turned - np.rot90(upright, 2 - degrees // 90)).max() > 20


def test_a_png_hides_what_is_black_and_mirroring_takes_it_along() -> None:
    mask = Image.new("RGBA", (33, 2))
    mask.paste((0, 0, 0, 255), (0, 0, 11, 2))
    mask.save("mask.png")
    plain, masked = sky("", RASTER), sky('mask = "mask.png"; mirror = true;', RASTER)[:, ::-1]
    assert masked[:, :30].max() == 0 and plain[:, :30].mean() > 50
    assert np.abs(masked - plain)[:, 34:].max() <= 3


SHAPES = {
    "keystone": "keystone = { top_left = [0.2, 0.1]; bottom_right = [0.9, 0.8]; };",
    "feathered mask": "mask = { left = 0.2; top = 0.1; feather = 0.1; };",
    "edge blending": f"overlap = 0.3; gamma = 2.2; black_level = 0.04; {TWO}",
    "levels": 'brightness = 0.5; rgb_range = "limited";',
}


@pytest.mark.parametrize("name", SHAPES)
def test_a_screen_is_shaped_alike_on_both_paths(name: str) -> None:
    screen = ["--screen=2"] if name == "edge blending" else []
    plain = sky("", RASTER)
    raster, compute = (sky(SHAPES[name], path, *screen) for path in (RASTER, COMPUTE))
    assert difference(raster, plain) > 10
    assert 0 < difference(raster, compute) < difference(plain, sky("", COMPUTE)) + 1
    assert raster[compute.max(axis=2) == 0].max(initial=0) <= 3


def fade(transition: str, system: str, drawing: str) -> Pixels:
    """Nine frames of a fade from plain red to plain blue, with a Pi's share of effort."""
    plain = f'system = "{system}"; glow = 0; vignette = 0;'
    show = playlist(
        f"""
        presets = {{ a = {{ {plain} palette = ["#c00000", "#c00000"]; }};
                     b = {{ {plain} palette = ["#0000c0", "#0000c0"]; }}; }};
        playlist = ( {{ preset = "a"; duration = 0.625; fade = 0.5; transition = "{transition}"; }},
                     "b" );
        """
    )
    timing = ("--start=0.0625", "--seconds=0.5625", "--fps=16", "--quality=pi4")
    return np.array(frames(show, *timing, drawing))


@pytest.mark.parametrize("transition", ["crossfade", "dissolve", "black", "morph"])
def test_each_transition_goes_as_it_does_on_the_compute_path(transition: str) -> None:
    raster, compute = (fade(transition, "slime", path) for path in (RASTER, COMPUTE))
    colours = raster.mean(axis=(1, 2))
    assert colours[0] == pytest.approx([192, 0, 0], abs=5)
    assert colours[-1] == pytest.approx([0, 0, 192], abs=5)
    one, other = (linear(film).mean(axis=(1, 2)) for film in (raster, compute))
    # A dissolve follows density, which each path measures in its own way.
    assert one == pytest.approx(other, abs=0.1 if transition == "dissolve" else 0.02)
    assert one.sum(axis=1) == pytest.approx(other.sum(axis=1), abs=0.02)
    assert (raster[4, ..., 0].std() > 10) == (transition == "dissolve")


@pytest.mark.parametrize("system", ["boids", "tag"])
def test_a_dissolve_follows_the_density_of_sprites_too(system: str) -> None:
    assert fade("dissolve", system, RASTER)[4, ..., 0].std() > 10
