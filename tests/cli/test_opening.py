"""Opening hours and the schedule, in a live player whose time zone puts a change seconds away."""

import time

import pytest
from harness import Play, light, playlist

pytestmark = pytest.mark.slow

NOON = 12 * 3600
DAY = 24 * 3600


def zone_with_noon_in(seconds: int) -> dict[str, str]:
    behind = (int(time.time()) + seconds - NOON) % DAY
    return {"TZ": f"HERE{behind // 3600}:{behind // 60 % 60:02}:{behind % 60:02}"}


def test_it_closes_draws_nothing_and_opens_again(play: Play) -> None:
    show = 'hours = "%s"; playlist = ( "shoal" );'
    player = play(playlist(show % "09:00-13:00"), environment=zone_with_noon_in(3))
    playlist(show % "09:00-12:00")
    closed = player.until(lambda status: status["state"] == "closed")
    assert "09:00" in closed["message"]
    assert "no picture" in player.ctl("snapshot", "x.png", status=1).stderr
    later = player.until(lambda status: status["uptime"] > closed["uptime"] + 1)
    assert later["frames"] == closed["frames"]

    playlist(show % "11:00-14:00")
    player.until(lambda status: status["frames"] > closed["frames"] + 60)
    assert light(player.snapshot()) > 0.002


def test_the_playlist_changes_with_the_time_of_day(play: Play) -> None:
    show = """playback = { fade = 0.5; };
        presets = { morning = { from = "shoal"; }; afternoon = { from = "shoal"; }; };
        playlist = ( "morning" );
        schedule = ( { hours = "12:00-18:00"; playlist = ( "afternoon" ); } );"""
    early = play(playlist(show), environment=zone_with_noon_in(3600))
    player = play("show.cfg", environment=zone_with_noon_in(4))
    player.until(lambda status: status["preset"] == "afternoon")
    assert early.status()["preset"] == "morning"
