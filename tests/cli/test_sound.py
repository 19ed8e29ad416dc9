"""Sound and modulators from outside: a track in `render`, and capture through ALSA's plugins."""

import os
import struct
import subprocess
import wave
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from harness import (
    PATIENCE,
    THRONG,
    Play,
    Player,
    difference,
    frames,
    light,
    picture,
    playlist,
    refusal,
    render,
)
from numpy.typing import NDArray

Samples = NDArray[np.float64]

PRESET = ("--preset", "mycelium")
SHOW = 'playlist = ( "mycelium" );'
GLOW = 'target = "picture.glow"; range = [0, 1];'


def kicks(seconds: float, rate: int = 48000, first: float = 0.25) -> Samples:
    """A bass drum twice a second."""
    time = np.arange(int(seconds * rate)) / rate - first
    age = time % 0.5
    samples: Samples = 0.7 * np.exp(-age / 0.07) * np.sin(2 * np.pi * 70 * age) * (time >= 0)
    return samples


def encode(samples: Samples, width: int, channels: int) -> bytes:
    """Little-endian integers, signed but for single bytes."""
    whole = np.repeat(samples * 2**31 + (2**31 if width == 1 else 0), channels).astype("<i8")
    return whole.view(np.uint8).reshape(-1, 8)[:, slice(4 - width, 4)].tobytes()


def track(samples: Samples, rate: int = 48000, width: int = 2, channels: int = 1) -> list[str]:
    with wave.open("track.wav", "wb") as file:
        file.setparams((channels, width, rate, 0, "NONE", ""))
        file.writeframes(encode(samples, width, channels))
    return ["--audio", "track.wav"]


@pytest.mark.slow
def test_the_picture_follows_a_track_and_ignores_silence() -> None:
    film = (*PRESET, "--seconds", "1", "--fps", "20")
    plain = frames(*film)
    assert np.array_equal(frames(*film, *track(np.zeros(24000))), plain)
    heard = frames(*film, *track(kicks(1, first=0.5)))
    assert np.array_equal(heard[:10], plain[:10])
    assert difference(heard[11], plain[11]) > 2
    late = frames(*PRESET, "--start", "0.5", "--seconds", "0.5", "--fps", "20", "--audio=track.wav")
    assert np.array_equal(late, heard[10:])


@pytest.mark.slow
def test_every_usual_wav_is_heard_alike() -> None:
    dimmed = '{ source = "bass"; target = "master.brightness"; range = [1, 0.3]; }'
    shot = (playlist(f"{SHOW} modulators = ( {dimmed} );"), "--seconds", "0.35")
    usual = light(picture(*shot, *track(kicks(1))))
    assert usual < 0.7 * light(picture(*shot))
    for rate, width, channels in (8000, 1, 1), (44100, 3, 2), (96000, 4, 6):
        other = light(picture(*shot, *track(kicks(1, rate), rate, width, channels)))
        assert other == pytest.approx(usual, rel=0.1)


@pytest.mark.slow
def test_a_modulated_render_is_the_same_at_a_lower_frame_rate() -> None:
    angle = '{ source = "sine"; rate = 3; target = "slime.sensor_angle"; range = [10, 80]; }'
    shot = (playlist(f"{SHOW} modulators = ( {angle} );"), "--seconds", "0.5", *track(kicks(1)))
    for fps in "60", "10":
        render("picture.png", *shot, "--fps", fps, "--dump", f"{fps}.csv")
    assert Path("60.csv").read_text() == Path("10.csv").read_text()


def wired(samples: Samples, gains: list[float]) -> bytes:
    """16-bit frames, with a channel for each gain."""
    return bytes(np.rint(np.outer(samples, gains) * 2**15).astype("<i2").tobytes())


def lit_by(data: bytes, channels: int = 1, spoil: Callable[[bytes], bytes] = bytes) -> bytes:
    """A picture whose brightness follows this sound."""
    with wave.open("track.wav", "wb") as file:
        file.setparams((channels, 2, 48000, 0, "NONE", ""))
        file.writeframes(data)
    Path("track.wav").write_bytes(spoil(Path("track.wav").read_bytes()))
    dimmed = '{ source = "bass"; target = "master.brightness"; range = [1, 0.3]; }'
    show = playlist(f"{SHOW} modulators = ( {dimmed} );")
    return render("x.png", show, "--seconds=0.2", "--audio=track.wav").read_bytes()


def stating(riff: int, data: int, trailer: bytes = b"") -> Callable[[bytes], bytes]:
    """Puts these two lengths in a WAV's header."""
    return lambda old: (
        old[:4] + struct.pack("<I", riff) + old[8:40] + struct.pack("<I", data) + old[44:] + trailer
    )


@pytest.mark.slow
def test_a_track_is_heard_however_it_is_wired_and_even_with_an_unfinished_header() -> None:
    quiet = kicks(0.3, first=0.15) / 100
    mono = wired(quiet, [1])
    expected = lit_by(mono)
    silence = lit_by(mono[:2000])
    assert expected != silence
    assert lit_by(wired(quiet, [1, -1]), 2) == expected
    assert lit_by(wired(quiet, [0, 0, 0, 0, 0, 1, 0, 0]), 8) == expected
    for riff, data in (0, 0), (36, 0), (2036, 2000):
        assert lit_by(mono, spoil=stating(riff, data)) == expected
    # A tag after the samples is not sound.
    tag = b"ID3\3\0" + wired(kicks(0.3, first=0.1), [1])[1:]
    assert lit_by(mono[:2000], spoil=stating(2036, 2000, tag)) == silence


def test_an_unfinished_header_in_a_pipe_is_named() -> None:
    track(kicks(0.3))
    result = subprocess.run(
        [THRONG, "render", *PRESET, "--output=x.png", "--audio=/dev/stdin"],
        input=stating(36, 0)(Path("track.wav").read_bytes()),
        capture_output=True,
        timeout=PATIENCE,
    )
    assert result.returncode == 2 and b"its header gives the sound no length" in result.stderr


def test_a_bad_track_is_refused_before_anything_is_written() -> None:
    def refused(name: str) -> str:
        return refusal("render", *PRESET, "--output", "out/picture.png", "--audio", name)

    assert "cannot read lost.wav" in refused("lost.wav")
    Path("text.wav").write_text("This is not a sound at all, whatever its name may say.")
    assert "text.wav: not a WAV file" in refused("text.wav")
    assert ".: not a WAV file" in refused(".")
    track(np.zeros(0))
    assert "no sound in it" in refused("track.wav")
    track(np.zeros(100), rate=100)
    assert "100 Hz is out of range" in refused("track.wav")
    Path("track.wav").write_bytes(b"RIFF" + struct.pack("<I", 4) + b"WAVEfmt ")
    assert "track.wav: not a WAV file" in refused("track.wav")
    assert not Path("out").exists()


def listener(play: Play, device: str, pcms: str) -> Player:
    """A player whose ALSA knows only these devices."""
    Path("alsa.conf").write_text(pcms)
    return play(
        playlist(f'{SHOW} audio = {{ device = "{device}"; }};'),
        environment={"ALSA_CONFIG_PATH": os.path.abspath("alsa.conf")},
    )


def from_file(name: str) -> str:
    return f'{{ type file; file "/dev/null"; infile "{name}"; slave.pcm {{ type null }} }}'


@pytest.mark.slow
def test_capture_waits_for_its_device_and_follows_reloads(play: Play) -> None:
    player = listener(play, "drums", f"pcm.drums {from_file('drums.raw')} pcm.quiet.type null")
    player.wait(lambda: "arecord -L" in player.log())
    assert player.status()["audio"] == {
        "device": "drums",
        "present": False,
        **dict.fromkeys(["level", "bass", "mid", "treble", "onsets"], 0),
    }

    Path("new.raw").write_bytes(encode(kicks(1), 2, 2) * 120)
    Path("new.raw").rename("drums.raw")
    status = player.until(lambda now: now["audio"]["onsets"] >= 3 and now["audio"]["bass"] > 0.3)
    assert status["audio"]["present"] and status["audio"]["treble"] < 0.1
    assert player.log().count("no sound from") == 1 and "ALSA lib" not in player.log()

    playlist(f'{SHOW} audio = {{ device = "unplugged"; }};')
    player.ctl("reload")
    assert not player.until(lambda now: now["audio"]["level"] == 0)["audio"]["present"]
    playlist(SHOW)
    player.ctl("reload")
    assert player.status()["audio"] is None


@pytest.mark.slow
def test_capture_hears_every_input_of_a_card(play: Play) -> None:
    Path("six.raw").write_bytes(wired(kicks(1), [0, 0, 0, 0, 1, -1]) * 20)
    # ALSA's multi plugin has exactly six channels, as a card would. Its plug is like "plughw:".
    bindings = " ".join(f"bindings.{i} {{ slave a; channel {i} }}" for i in range(6))
    card = f"{{ type multi; slaves.a {{ pcm {{ type null }} channels 6 }} {bindings} }}"
    source = f'{{ type file; file "/dev/null"; infile "six.raw"; slave.pcm {card} }}'
    player = listener(play, "desk", f"pcm.desk {{ type plug; slave.pcm {source} }}")
    player.until(lambda now: now["audio"]["onsets"] >= 1)


@pytest.mark.slow
def test_a_device_that_hangs_holds_up_neither_frames_nor_the_exit(play: Play) -> None:
    os.mkfifo("stuck.raw")
    player = listener(play, "stuck", f"pcm.stuck {from_file('stuck.raw')}")
    assert not player.until(lambda status: status["frames"] > 10)["audio"]["present"]


def test_ctl_plays_the_tempo_and_a_modulator(play: Play) -> None:
    swell = f'{{ name = "swell"; source = "envelope"; hold = 300; {GLOW} }}'
    player = play(playlist(f"{SHOW} tempo = {{ bpm = 90; }}; modulators = ( {swell} );"))
    status = player.until(lambda now: now["tempo"]["beat"] == 2)
    assert (status["tempo"]["bpm"], status["tempo"]["source"]) == (90, "internal")
    assert status["audio"] is None and status["params"]["glow"] == 0
    player.ctl("set", "master.tempo", "140")
    assert player.status()["tempo"]["bpm"] == 140
    player.ctl("fire", "mod.swell.trigger")
    player.until(lambda now: now["params"]["glow"] == 1)
