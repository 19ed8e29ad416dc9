"""Image files are read as a browser shows them. Most tests read the helper's own output."""

import select
import socket
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from harness import PATIENCE, ROOT, THRONG, Pixels, Play, picture, playlist, refusal, run
from PIL import Image, ImageCms

pytestmark = pytest.mark.native

HELPER = Path(THRONG).with_name("throng-image")
# White, red, grey and black, in reading order. images/quarters.heic holds the same picture.
QUARTERS = np.array([[[255] * 4, [255, 0, 0, 255]], [[128, 128, 128, 255], [0, 0, 0, 255]]])
ORIENTATION = 0x112
SVG = '<svg xmlns="http://www.w3.org/2000/svg" %s>%s</svg>'


def decode(path: str | Path, side: int = 128) -> Pixels:
    with open(path, "rb") as file:
        output = subprocess.check_output([HELPER, str(side)], stdin=file, timeout=PATIENCE)
    width, height = struct.unpack_from("II", output)
    return np.frombuffer(output, np.uint8, offset=8).reshape(height, width, 4).astype(np.float64)


def quarters() -> Image.Image:
    return Image.fromarray(QUARTERS.repeat(32, 0).repeat(64, 1).astype(np.uint8)).convert("RGB")


def assert_quarters(image: Pixels, tolerance: int = 0) -> None:
    assert image.shape == (64, 128, 4)
    assert image[16::32, 32::64] == pytest.approx(QUARTERS, abs=tolerance)


def chunk(body: bytes) -> bytes:
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


def write_png16(grey_alpha: Pixels, *chunks: bytes, interlaced: bool = False) -> Path:
    """Pillow writes neither 16 bits with alpha nor interlacing."""
    adam7 = ["0088", "0488", "4084", "0244", "2042", "0122", "1021"]
    passes = [map(int, digits) for digits in (adam7 if interlaced else ["0011"])]
    rows = [
        b"\0" + row.astype(">u2").tobytes()
        for top, left, down, across in passes
        for row in grey_alpha[top::down, left::across]
        if row.size
    ]
    header = b"IHDR" + struct.pack(">IIBBBBB", *grey_alpha.shape[1::-1], 16, 4, 0, 0, interlaced)
    parts = [header, *chunks, b"IDAT" + zlib.compress(b"".join(rows)), b"IEND"]
    Path("deep.png").write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts)))
    return Path("deep.png")


def linear_profile(space: bytes) -> bytes:
    """An ICC profile, for b"RGB " or b"GRAY", whose values are proportional to light."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    entry = profile.index(b"rTRC")
    (curve,) = struct.unpack_from(">I", profile, entry + 4)  # the three channels share it
    struct.pack_into(">4s8x", profile, curve, b"curv")
    if space == b"GRAY":
        struct.pack_into("4s", profile, 16, space)
        struct.pack_into("4s", profile, entry, b"kTRC")
    return bytes(profile)


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "tiff"])
def test_each_format_is_read_upright_whatever_its_name(kind: str) -> None:
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    quality = {} if kind == "tiff" else {"quality": 95}
    quarters().rotate(90, expand=True).save("picture.txt", kind, exif=exif, **quality)
    assert_quarters(decode("picture.txt"), tolerance=4 if kind in ("jpeg", "webp") else 0)


def test_heic_is_read() -> None:
    assert_quarters(decode(ROOT / "tests/cli/images/quarters.heic"), tolerance=4)


def test_an_interlaced_png_of_16_bits_is_read_exactly() -> None:
    values = np.random.default_rng(1).integers(0, 256, (19, 21, 2)).astype(np.float64)
    assert (decode(write_png16(values * 257, interlaced=True))[..., 2:] == values).all()


@pytest.mark.parametrize(
    "tag",
    [
        b"gAMA" + struct.pack(">I", 100000),
        b"iCCPlinear\0\0" + zlib.compress(linear_profile(b"GRAY")),
    ],
    ids=["gamma", "profile"],
)
def test_grey_in_linear_light_is_converted_and_its_alpha_is_not(tag: bytes) -> None:
    image = decode(write_png16(np.array([[[0, 65535], [14146, 13107], [65535, 65535]]]), tag))
    assert image[0, :, 2:] == pytest.approx(np.array([[0, 255], [128, 51], [255, 255]]), abs=1)


def test_a_colour_profile_is_followed_and_a_broken_one_ignored() -> None:
    linear = quarters().point(lambda value: 55 if value == 128 else value)
    linear.save("linear.tiff", icc_profile=linear_profile(b"RGB "))
    assert_quarters(decode("linear.tiff"), tolerance=1)
    quarters().save("broken.tiff", icc_profile=b"This is no profile." * 20)
    assert_quarters(decode("broken.tiff"))


def test_cmyk_is_converted() -> None:
    quarters().convert("CMYK").save("print.jpg", quality=95)
    (white, red), (_, black) = decode("print.jpg")[16::32, 32::64]
    assert white.min() > 250 and red[0] > 200 and red[1:3].max() < 64 and black[:3].max() < 64
    assert black[3] == 255


def test_lab_is_converted() -> None:
    Image.new("LAB", (256, 2), (137, 128, 128)).save("lab.tiff")
    assert decode("lab.tiff")[0, 0] == pytest.approx([128, 128, 128, 255], abs=1)


def test_hidden_colours_do_not_bleed_when_an_image_is_scaled_down() -> None:
    stripes = np.array([[[200, 0, 0, 255], [0, 255, 0, 0]] * 8] * 4, np.uint8)
    Image.fromarray(stripes).save("stripes.png")
    assert decode("stripes.png", 4) == pytest.approx(np.array([[[200, 0, 0, 128]] * 4]), abs=1)


@pytest.mark.parametrize(
    "preamble, size",
    [
        ("", 'width="4" height="2"'),
        ("", 'width="3pt" height="1.5pt"'),
        ("", ""),
        (f"<!-- {'A licence. ' * 100} -->", 'width="9000mm" height="4500mm" viewBox="0 0 4 2"'),
    ],
    ids=["tiny", "in points", "no size", "vast"],
)
def test_an_svg_is_drawn_sharp_at_the_size_that_is_used(preamble: str, size: str) -> None:
    shape = '<rect x="2" y="1" width="2" height="1" fill="red" fill-opacity="0.2"/>'
    Path("logo.svg").write_text(preamble + SVG % (size, shape))
    expected = np.zeros((64, 128, 4))
    expected[32:, 64:] = (255, 0, 0, 51)
    assert np.array_equal(decode("logo.svg"), expected)


def test_an_svg_opens_no_other_file_and_no_connection() -> None:
    quarters().save("other.png")
    Path("other.svg").write_text(SVG % ("", '<rect id="r" width="9" height="9"/>'))
    with socket.create_server(("127.0.0.1", 0)) as server:
        places = ["", f"file://{Path.cwd()}/", f"http://127.0.0.1:{server.getsockname()[1]}/"]
        references = "".join(
            f'<image href="{place}other.png" width="9" height="9"/>'
            f'<use href="{place}other.svg#r"/>'
            f'<include xmlns="http://www.w3.org/2001/XInclude" href="{place}other.svg"/>'
            for place in places
        )
        Path("logo.svg").write_text(SVG % ('viewBox="0 0 9 9"', references))
        result = run("check", "--preset=mycelium", "--set=food=logo.svg")
        assert "has no bright parts" in result.stderr
        assert select.select([server], [], [], 0)[0] == []


@pytest.mark.parametrize(
    "kind, mode, length, cause",
    [
        ("gif", "L", None, "is not a PNG, JPEG, WebP, HEIC, TIFF or SVG"),
        ("jpeg", "L", 1500, "cannot be decoded ("),
        ("tiff", "F", None, "has signed, 32-bit or floating-point values"),
    ],
)
def test_what_cannot_be_shown_is_refused(
    kind: str, mode: str, length: int | None, cause: str
) -> None:
    Image.effect_noise((64, 64), 64).convert(mode).save("noise", kind)
    Path("noise").write_bytes(Path("noise").read_bytes()[:length])
    show = playlist('playlist = ( "koi" );\ndisplay = { mask = "noise"; };')
    assert refusal("check", show).startswith(f'show.cfg:2: "noise" {cause}')


def test_a_black_svg_feeds_slime_as_a_white_png_does() -> None:
    Path("logo.svg").write_text(SVG % ('viewBox="0 0 4 2"', '<rect width="2" height="1"/>'))
    white = Image.new("L", (1024, 512))
    white.paste(255, (0, 0, 512, 256))
    white.save("logo.png")
    svg, png = (
        picture("--preset=mycelium", "--seconds=0", "--set=spawn=food", f"--set=food={name}")
        for name in ("logo.svg", "logo.png")
    )
    assert np.array_equal(svg, png) and svg[:27, :48].mean() > 2 * svg[27:, 48:].mean()


def test_a_show_outlives_a_crashing_helper(play: Play) -> None:
    quarters().save("logo.png")
    Path("helper").symlink_to(HELPER)
    show = playlist('presets = { p = { from = "mycelium"; food = "logo.png"; }; }; playlist = (p);')
    player = play(show, environment={"THRONG_IMAGE_HELPER": str(Path("helper").absolute())})
    Path("helper").unlink()
    Path("helper").write_text("#!/bin/sh\nkill -KILL $$\n")
    Path("helper").chmod(0o755)
    assert "throng-image crashed (Killed)" in player.ctl("reload", status=2).stderr
    frames = player.status()["frames"]
    assert player.until(lambda status: status["frames"] > frames)["preset"] == "p"


def test_the_player_does_not_link_libvips() -> None:
    needs = [subprocess.check_output(["readelf", "-d", str(one)]) for one in (THRONG, HELPER)]
    assert [b"libvips" in libraries for libraries in needs] == [False, True]
