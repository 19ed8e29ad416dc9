"""--shader-dir."""

import os
from pathlib import Path

import pytest
from harness import CHEAP, ROOT, SIZE, Play, Player, picture, refusal

PRESENT = "render/present.frag"


def write_shader(name: str, text: str) -> None:
    path = Path("mine", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    Path("draft").write_text(text)
    os.replace("draft", path)


def tinted(colour: str) -> str:
    head, _, _ = (ROOT / "shaders" / PRESENT).read_text().rpartition("}")
    return f"{head}\tcolour = vec4({colour}, 1);\n}}\n"


def shows(player: Player, colour: list[int]) -> None:
    player.wait(lambda: (player.snapshot() == colour).all())


def test_a_file_stands_in_for_the_embedded_one() -> None:
    write_shader(PRESENT, tinted("1, 0, 0"))
    assert (picture("--preset=mycelium", "--seconds=0", "--shader-dir=mine") == [255, 0, 0]).all()


@pytest.mark.parametrize("mistake", ["float x = nothing;", "float = ;", '#include "lost.glsl"'])
def test_a_mistake_in_an_include_is_given_its_file_and_line(mistake: str) -> None:
    text = (ROOT / "shaders/lib/random.glsl").read_text()
    write_shader("lib/random.glsl", f"{text}{mistake}\n")
    arguments = ["--preset=mycelium", "--shader-dir=mine", "--output=x.png"]
    line = text.count("\n") + 1
    messages = refusal("render", *SIZE, *CHEAP, *arguments, status=1)
    assert f"\nmine/lib/random.glsl:{line}: " in messages


def test_a_folder_that_is_not_there_is_refused() -> None:
    assert "no such folder" in refusal("render", "--shader-dir=mine", "--output=x.png")


@pytest.mark.slow
def test_saving_reloads_and_a_mistake_keeps_the_last_good_program(play: Play) -> None:
    write_shader(PRESENT, "broken from the start")
    player = play("--preset=mycelium", "--shader-dir=mine")
    assert f"mine/{PRESENT}:1: " in player.log()
    assert player.snapshot().std() > 1

    write_shader(PRESENT, tinted("0, 1, 0"))
    shows(player, [0, 255, 0])
    write_shader(PRESENT, "\n\nbroken again")
    player.wait(lambda: f"mine/{PRESENT}:3: " in player.log())
    assert (player.snapshot() == [0, 255, 0]).all()
    write_shader(PRESENT, tinted("0, 0, 1"))
    shows(player, [0, 0, 255])
    os.unlink(Path("mine", PRESENT))
    player.wait(lambda: player.snapshot()[..., 0].max() > 0)
