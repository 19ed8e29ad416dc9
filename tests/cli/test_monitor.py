"""`throng monitor` with no controllers. tests/vm gives it some."""

import signal
import subprocess
from pathlib import Path

import pytest
from harness import THRONG, run


@pytest.mark.skipif(Path("/dev/snd/seq").exists(), reason="this machine has a sequencer")
def test_it_names_the_fix_once_and_stops_in_time() -> None:
    result = run("monitor", "--seconds", "0.2")
    assert result.stderr.count("run `sudo modprobe snd-seq`") == 1


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_cleanly(ending: signal.Signals) -> None:
    with subprocess.Popen([THRONG, "monitor"], stderr=subprocess.PIPE, text=True) as monitor:
        assert monitor.stderr
        assert any("move a control" in line for line in monitor.stderr)
        monitor.send_signal(ending)
        assert monitor.wait(timeout=60) == 0
