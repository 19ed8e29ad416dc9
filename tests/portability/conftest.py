from pathlib import Path

import pytest
import variants
from compilers import Compilers


@pytest.fixture(scope="session")
def compilers(tmp_path_factory: pytest.TempPathFactory) -> Compilers:
    return Compilers(tmp_path_factory.mktemp("compilers"))


@pytest.fixture(scope="session")
def shaders(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A folder with every variant."""
    folder = tmp_path_factory.mktemp("shaders")
    variants.export(folder)
    return folder
