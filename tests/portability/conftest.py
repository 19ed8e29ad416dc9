from pathlib import Path

import pytest
import variants
from compilers import Compilers

pytest.register_assert_rewrite("harness")

from fixtures import own_folders, play, scratch_folder  # noqa: E402, F401


@pytest.fixture(scope="session")
def compilers(tmp_path_factory: pytest.TempPathFactory) -> Compilers:
    return Compilers(tmp_path_factory.mktemp("compilers"))


@pytest.fixture(scope="session")
def shaders(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A folder with every variant."""
    folder = tmp_path_factory.mktemp("shaders")
    variants.export(folder)
    return folder
