"""The measures in sharpness.py, on pictures whose faults are known."""

import numpy as np
import pytest
from harness import Pixels
from PIL import Image, ImageDraw
from sharpness import faults, sharpness, tone

WIDTH, HEIGHT = 480, 270


def darts(radius: float, samples: int) -> Image.Image:
    """Pale triangles on grey, with `samples` samples each way in a pixel."""
    random = np.random.default_rng(1)
    image = Image.new("RGB", (WIDTH * samples, HEIGHT * samples), (60, 60, 60))
    for _ in range(int(2400 / radius)):
        centre, heading = random.uniform((0, 0), (WIDTH, HEIGHT)), random.uniform(0, 2 * np.pi)
        angles = heading + np.array([0, 2.6, 3.7])
        corners = (centre + radius * np.stack([np.cos(angles), np.sin(angles)], axis=1)) * samples
        ImageDraw.Draw(image).polygon([tuple(corner) for corner in corners], (200, 200, 200))
    return image.reduce(samples)


def frame(image: Image.Image) -> Pixels:
    return np.asarray(image, dtype=np.float64)


def enlarged(resampling: int) -> Pixels:
    return frame(darts(24, 4).reduce(3).resize((WIDTH, HEIGHT), resampling))


def kinds(picture: Pixels, least_sharpness: float) -> list[str]:
    return [fault.split(":")[0] for fault in faults(picture, least_sharpness)]


@pytest.mark.parametrize("radius", [4, 40])
def test_antialiased_shapes_pass_and_jagged_ones_do_not(radius: float) -> None:
    assert faults(frame(darts(radius, 8)), 1.6) == []
    assert "noisy or jagged" in kinds(frame(darts(radius, 1)), 1.6)


def test_an_enlarged_picture_is_soft() -> None:
    assert kinds(enlarged(Image.Resampling.BICUBIC), 1.35) == ["soft"]
    assert kinds(np.full((HEIGHT, WIDTH, 3), 60.0), 1.35) == ["soft"]


def test_blocks_do_not_pass_for_sharpness() -> None:
    assert kinds(enlarged(Image.Resampling.NEAREST), 1.6) == ["blocky"]


def test_no_amount_of_noise_passes_for_sharpness() -> None:
    soft = enlarged(Image.Resampling.BICUBIC)
    noise = np.random.default_rng(1).normal(size=(HEIGHT, WIDTH, 1))
    assert sharpness(soft + 24 * noise) > 1.6
    for deviation in range(2, 26, 2):
        assert faults(soft + deviation * noise, 1.35), deviation


def test_a_tone_is_the_mean_in_linear_light() -> None:
    red = tone(np.array([[[255.0, 0, 0]]]))
    assert red.lab == pytest.approx([53.2, 80.1, 67.2], abs=0.1)
    black_and_white = tone(np.array([[[0.0, 0, 0], [255, 255, 255]]]))
    assert black_and_white.light == pytest.approx(0.5)
    assert black_and_white.distance(tone(np.full((1, 1, 3), 187.5))) < 0.1
