"""The flash limiter, judged by an analyser that knows only the WCAG rule."""

import numpy as np
import pytest
from flashes import Flashes, count_flashes
from harness import Pixels, frames, picture, playlist

BLACK, WHITE, RED, GREY = (0, 0, 0), (255, 255, 255), (160, 0, 0), (80, 80, 80)
Colour = tuple[int, int, int]


def strobe(a: Colour, b: Colour, changes: int, side: int = 54) -> Flashes:
    """A second of film in which a square changes so many times."""
    film: list[Pixels] = [np.full((54, 96, 3), a, dtype=np.float64) for _ in range(12)]
    for index, frame in enumerate(film):
        frame[-side:, 7:][:, :side] = b if min(index, changes) % 2 else a
    return count_flashes(film, 12)


def test_the_analyser_follows_the_rule() -> None:
    assert strobe(BLACK, WHITE, 6) == Flashes(3, 0)
    assert strobe(WHITE, BLACK, 7) == Flashes(3.5, 0)
    assert strobe(BLACK, (91, 91, 91), 8, side=6) == Flashes(4, 0)
    assert strobe(BLACK, (88, 88, 88), 8) == Flashes(0, 0)
    assert strobe((235, 235, 235), WHITE, 8) == Flashes(0, 0)
    assert strobe(GREY, RED, 8) == Flashes(0, 4)


def flat(colour: str) -> str:
    return f'from = "voronoi"; palette = ["{colour}", "{colour}"];'


def show(a: str, b: str, timing: str, limited: bool, order: str = '"a", "b"') -> str:
    return playlist(
        f"""
        {"" if limited else "display = { flash_limiter = false; };"}
        playback = {{ {timing} }};
        presets = {{ a = {{ {a} }}; b = {{ {b} }}; }};
        playlist = ( {order} );
        """
    )


def film(path: str, fps: int, seconds: float) -> list[Pixels]:
    cheaper = ("--set=agents=600", "--set=warmup=0")
    return frames(path, f"--fps={fps}", f"--seconds={seconds}", *cheaper)


WEB, PAPER = 'from = "mycelium"; exposure = 1;', 'from = "koi";'
DARK, LIGHT = flat("#000000"), flat("#ffffff")
CUTS = "duration = 0.1; fade = 0;"
MORPH = 'transition = "morph";'
STROBES = {
    "cuts from dark to paper": (WEB, PAPER, CUTS, 30),
    "just over the limit": (DARK, LIGHT, "duration = 0.15; fade = 0;", 60),
    "every frame": (DARK, LIGHT, f"duration = 0.02; fade = 0; {MORPH}", 50),
    "faint": (flat("#808080"), flat("#9e9e9e"), f"duration = 0.05; fade = 0; {MORPH}", 75),
    "red": (flat("#a00000"), flat("#005858"), "duration = 0.125; fade = 0;", 24),
    "brightness": (WEB + "brightness = 0;", WEB + "brightness = 2;", CUTS, 30),
    "exposure": (PAPER, PAPER + "exposure = 4;", f"duration = 0.1; fade = 0.1; {MORPH}", 30),
    "dissolves": (WEB, PAPER, 'duration = 0.13; fade = 0.13; transition = "dissolve";', 30),
    "dips to black": (PAPER, PAPER, 'duration = 0.25; fade = 0.2; transition = "black";', 30),
}


@pytest.mark.slow
@pytest.mark.unsanitized
@pytest.mark.parametrize("name", STROBES)
def test_a_strobe_is_held_to_three_flashes_a_second(name: str) -> None:
    a, b, timing, fps = STROBES[name]
    free = count_flashes(film(show(a, b, timing, limited=False), fps, 1.3), fps)
    assert (free.red if name == "red" else free.general) > 3
    held = count_flashes(film(show(a, b, timing, limited=True), fps, 2), fps)
    assert held.general <= 3 and held.red <= 3


@pytest.mark.parametrize(
    "a, b, timing",
    [
        (WEB, PAPER, "duration = 1; fade = 0;"),
        (PAPER, PAPER, 'duration = 1; fade = 0.3; transition = "black";'),
        (DARK, LIGHT, "duration = 0.25; fade = 0;"),
    ],
    ids=["a cut", "a blackout", "two flashes a second"],
)
def test_slower_changes_are_untouched(a: str, b: str, timing: str) -> None:
    length = ("--fps=12", "--seconds=1.7")
    held, free = (frames(show(a, b, timing, on), *length) for on in (True, False))
    assert count_flashes(free, 12).general > 0
    assert np.array_equal(held, free)


def test_a_still_is_the_last_frame_of_a_film_once_a_strobe_is_over() -> None:
    order = '"a", "b", ' * 4 + '{ preset = "a"; duration = 60; }'
    path = show(DARK, LIGHT, CUTS, True, order)
    timing = ("--fps=10", "--seconds=3", "--set=agents=600")
    sequence = frames(path, *timing)
    assert abs(sequence[6] - sequence[5]).max() < 100
    assert np.array_equal(sequence[-1], picture(path, *timing))
