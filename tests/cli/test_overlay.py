"""The overlay, in snapshots of a picture that is black."""

import numpy as np
import pytest
from harness import Pixels, Play, playlist

SHOW = 'master = { brightness = 0; }; playlist = ( "mycelium" );'
SIZE = ("--size", "640x360")
LETTERS = 200


def corners(image: Pixels) -> list[bool]:
    """Which quarters have bright letters: upper left and right, then lower."""
    halves = np.vsplit(image.min(axis=2), 2)
    return [bool(part.max() > LETTERS) for half in halves for part in np.hsplit(half, 2)]


@pytest.mark.slow
def test_it_is_hidden_until_asked_for_and_leaves_nothing_behind(play: Play) -> None:
    player = play(playlist(SHOW), *SIZE)
    player.ctl("set", "speed", "50")
    status = player.until(lambda status: status["frames"] > 5)
    assert (status["overlay"], status["menu"]) == (False, None)
    assert player.snapshot().max() == 0

    player.ctl("overlay")
    assert player.status()["overlay"]
    player.wait(lambda: corners(player.snapshot())[2])

    def shows_what_moves() -> bool:
        player.ctl("set", "speed", "60")
        return corners(player.snapshot()) == [False, False, True, True]

    player.wait(shows_what_moves)
    assert (player.snapshot().max(axis=2) > 0).mean() < 0.15
    player.ctl("overlay")
    player.wait(lambda: player.snapshot().max() == 0)


@pytest.mark.slow
def test_it_follows_the_playlist_its_rotation_and_its_mistakes(play: Play) -> None:
    player = play(playlist(SHOW + "overlay = true; display = { rotate = 180; };"), *SIZE)
    player.wait(lambda: corners(player.snapshot()) == [False, True, False, False])
    playlist(SHOW + "overlay = { sise = 1; };")
    player.wait(lambda: player.snapshot()[:180, :320, 0].max() > LETTERS)
    playlist(SHOW)
    player.until(lambda status: not status["overlay"])
