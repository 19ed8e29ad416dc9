"""The rows that declare the passes (src/gpu/pass.h) say what the shaders really do."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pytest
import spirv
import variants

Exported = tuple[Path, Any]

STORAGE_BLOCKS_MAX = 8
INPUT = re.compile(r"layout\(location = (\d+)\) in (?:highp )?(\w+)")

EXAMPLE = """#version 310 es
layout(local_size_x = 1) in;
struct Tip { vec2 at; };
layout(std430, binding = 0) buffer Unused { uint unused[]; };
layout(std430, binding = 1) buffer Read { uint count; uint read[]; };
layout(std430, binding = 2) buffer Summed { uint summed[]; };
layout(std430, binding = 3) buffer Named { Tip tips[]; } named;
layout(std430, binding = 4) writeonly buffer Out { uint results[]; };
layout(binding = 0) uniform highp sampler2D picture;
void never() { unused[0] = read[0]; read[1] = 0u; }
void inner(uint i) { atomicAdd(summed[read[i]], 1u); }
void outer() { if (read[0] == 1u) { inner(0u); } }
void main() { // never(); read[0] = 1u;
    outer();
    named.tips[read[2]].at.x += texelFetch(picture, ivec2(0), 0).r;
    results[0] = count;
}
"""


def names(text: str | None) -> set[str]:
    return set((text or "").split())


@pytest.fixture(scope="module")
def usages(shaders: Path) -> dict[str, spirv.Usage]:
    """How each variant's compute or fragment shader uses its resources, by its file's stem."""
    groups = variants.alike([files[-1:] for files in variants.in_folder(shaders)])
    with ThreadPoolExecutor() as pool:
        found = pool.map(spirv.usage, (group[0][0] for group in groups))
        return {files[0].stem: usage for group, usage in zip(groups, found) for files in group}


def usage_of(row: Any, usages: dict[str, spirv.Usage]) -> spirv.Usage:
    """What one pass does in any of its variants."""
    total = spirv.Usage(set(), set(), set(), set())
    for stem in row["stems"]:
        total.reads |= usages[stem].reads
        total.updates |= usages[stem].updates
        total.writes |= usages[stem].writes
        total.textures |= usages[stem].textures
    total.updates |= total.reads & total.writes
    total.reads -= total.updates
    total.writes -= total.updates
    return total


def test_a_block_counts_as_far_as_main_can_reach_it() -> None:
    Path("example.comp").write_text(EXAMPLE)
    assert spirv.usage(Path("example.comp")) == spirv.Usage(
        reads={"Read"}, updates={"Summed", "Named"}, writes={"Out"}, textures={"picture"}
    )


def test_each_row_lists_the_blocks_that_its_shader_reads_updates_and_writes(
    exported: Exported, usages: dict[str, spirv.Usage]
) -> None:
    rows = exported[1]["passes"].values()
    assert len(rows) > 40
    wrong = [
        f"{row['path']} {access} {sorted(actual)}, but its row says {row[access]}"
        for row in rows
        for access in ("reads", "updates", "writes")
        if (actual := getattr(usage_of(row, usages), access)) != names(row[access])
    ]
    assert not wrong, "\n".join(wrong)


def test_scattered_and_rare_accesses_name_what_the_shader_has(
    exported: Exported, usages: dict[str, spirv.Usage]
) -> None:
    for row in exported[1]["passes"].values():
        used = usage_of(row, usages)
        resources = used.reads | used.updates | used.writes | used.textures
        assert set(row["scattered"]) | names(row["rarely_uses"]) <= resources, row["path"]


def test_each_drawn_row_declares_its_vertex_shaders_input(exported: Exported) -> None:
    folder, report = exported
    rows = [row for row in report["passes"].values() if row["drawing"]]
    assert rows
    for row in rows:
        declared = dict(enumerate(row["drawing"]["integer_inputs"]))
        for stem in row["stems"]:
            text = variants.preprocessed(folder / f"{stem}.vert")
            inputs = {int(at): kind[0] in "iu" for at, kind in INPUT.findall(text)}
            assert len(inputs) == len(re.findall(r"(?:^|\) )in \w", text, re.MULTILINE)), stem
            assert inputs.items() <= declared.items(), stem
            assert "gl_PointSize" in text or not row["drawing"]["points"], stem


def test_each_fragment_shader_leaves_room_for_a_nominal_output(shaders: Path) -> None:
    """See shaders/gpu/nominal_sampler.glsl. With two outputs, both must have locations."""
    for path in shaders.glob("*.frag"):
        assert "layout(location = 0) out" in variants.preprocessed(path), path.name


def test_no_shader_declares_more_storage_blocks_than_a_mali_has(shaders: Path) -> None:
    """The step `v3d` finds this too, but minutes later. A block counts even if it is not used."""
    counts = {
        files[-1].name: len(re.findall(r"\bbuffer \w+\s*{", variants.preprocessed(files[-1])))
        for files in variants.for_small_gpus(shaders)
    }
    assert max(counts.values()) > 0
    assert {name: count for name, count in counts.items() if count > STORAGE_BLOCKS_MAX} == {}


def test_the_program_cache_has_room_for_every_variant(exported: Exported) -> None:
    report = exported[1]
    programs = sum(len(set(row["stems"])) for row in report["passes"].values())
    assert 0 < programs <= report["programs_max"]
    assert 0 < report["sets"] <= report["sets_max"]
