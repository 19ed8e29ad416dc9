"""What `bench` measures, and the shape of its report. Never how fast."""

import json

import pytest
from harness import CHEAP, SIZE, run

TIMES = {"step_ms", "draw_ms", "present_ms", "frame_ms", "frame_p99_ms"}


def test_one_preset_gives_one_object() -> None:
    result = run("bench", "--json", "--preset=mycelium", "--frames=3", "--start=0.1", *SIZE, *CHEAP)
    [report] = map(json.loads, result.stdout.splitlines())
    assert TIMES | {"renderer", "gpu_bytes"} <= set(report)
    workload = [report[key] for key in ("preset", "agents", "width", "height")]
    assert workload == ["mycelium", 3000, 96, 54]
    assert all(report[key] > 0 for key in TIMES | {"gpu_bytes"})


@pytest.mark.slow
@pytest.mark.unsanitized
def test_with_no_playlist_every_built_in_preset_is_measured() -> None:
    lines = run("bench", "--json", "--frames=1", *SIZE, *CHEAP).stdout.splitlines()
    presets = json.loads(run("list", "presets", "--json").stdout)
    assert [json.loads(line)["preset"] for line in lines] == [preset["name"] for preset in presets]
