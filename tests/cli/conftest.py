import pytest

pytest.register_assert_rewrite("harness")

from fixtures import own_folders, play, scratch_folder  # noqa: E402, F401
