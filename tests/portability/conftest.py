"""The fixtures that the portability tests share."""

from pathlib import Path
from typing import Any

import pytest
import variants
from compilers import Compilers

pytest.register_assert_rewrite("harness")

from fixtures import own_folders, play, scratch_folder  # noqa: E402, F401


@pytest.fixture(scope="session")
def compilers(tmp_path_factory: pytest.TempPathFactory) -> Compilers:
    return Compilers(tmp_path_factory.mktemp("compilers"))


@pytest.fixture(scope="session")
def exported(tmp_path_factory: pytest.TempPathFactory) -> tuple[Path, Any]:
    """A folder that holds every variant, and the rows that declare them."""
    folder = tmp_path_factory.mktemp("shaders")
    return folder, variants.export(folder)


@pytest.fixture(scope="session")
def shaders(exported: tuple[Path, Any]) -> Path:
    return exported[0]
