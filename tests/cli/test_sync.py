"""Players that follow the clock. tests/unit/test_sync.c has the fine timing, and the mishaps."""

import time

import pytest
from harness import Play, Player, Status, playlist, render

pytestmark = pytest.mark.slow

NAMES = "abcde"
SHOW = (
    "presets = { %s };" % " ".join(f"{name} = {{ from = mycelium; }};" for name in NAMES)
    + 'playback = { sync = "clock"; %s };'
    + f"playlist = ( {', '.join(NAMES)} );"
)
BRISK = SHOW % "order = shuffle; duration = 1.5; fade = 0.3;"
YEAR = 365 * 86400
SMALL = ("--set", "agents=200", "--size", "32x18", "--mode", "32x18@20")


def shown(status: Status) -> tuple[str, str]:
    return status["incoming"] or status["preset"], status["sync"]["seed"]


def compare(first: Player, second: Player, places: int) -> list[tuple[tuple[str, str], ...]]:
    """What the two showed, at each of the first few places in which both were seen in step."""
    seen: list[dict[int, tuple[str, str]]] = [{}, {}]

    def enough() -> bool:
        for player, notes in zip((first, second), seen):
            status = player.status()
            if status["sync"]["in_step"]:
                notes[status["sync"]["place"]] = shown(status)
        time.sleep(0.2)
        return len(seen[0].keys() & seen[1].keys()) >= places

    first.wait(enough)
    return [(seen[0][place], seen[1][place]) for place in seen[0].keys() & seen[1].keys()]


def test_two_players_change_together_and_one_that_restarts_rejoins(play: Play) -> None:
    first = play(playlist(BRISK), *SMALL)
    second = play("show.cfg", *SMALL, environment={"TZ": "FAR-5:45"})
    pairs = compare(first, second, 3)
    second.process.kill()
    second.process.wait()
    third = play("show.cfg", *SMALL)
    pairs += compare(first, third, 2)
    third.ctl("previous")
    pairs += compare(first, third, 2)
    assert all(one == other for one, other in pairs)
    assert len({one[0] for one, _ in pairs}) > 1


def test_the_place_is_the_clocks_and_only_a_given_seed_counts(play: Play) -> None:
    path = playlist(SHOW % f"duration = {YEAR}; fade = 0;")
    place = int(time.time() // YEAR)
    seeds = []
    for arguments in [(), ("--seed", "1"), ("--seed", "2")]:
        player = play(path, *SMALL, *arguments)
        status = player.status()
        assert (status["preset"], status["sync"]["place"]) == (NAMES[place % 5], place)
        assert 0 < status["sync"]["next_change"] <= YEAR
        seeds.append(status["sync"]["seed"])
        assert player.stop() == 0
    assert seeds[0] == seeds[1] != seeds[2]


def test_a_reload_turns_it_on_and_off(play: Play) -> None:
    synced = SHOW % f"duration = {YEAR}; fade = 0;"
    free = synced.replace("clock", "off")
    player = play(playlist(free), *SMALL)
    assert player.status()["sync"] is None
    playlist(synced)
    joined = player.until(lambda status: status["sync"] and status["sync"]["in_step"])
    assert shown(joined) == shown(play("show.cfg", *SMALL).status())
    playlist(free)
    player.until(lambda status: status["sync"] is None)


def test_render_starts_from_the_top_whatever_the_date() -> None:
    brief = ("--seconds", "0.2")
    whole = render("whole.png", playlist(SHOW % "duration = 0.5; fade = 0;"), *brief)
    first = render("first.png", "show.cfg", "--preset", "a", *brief)
    assert whole.read_bytes() == first.read_bytes()
