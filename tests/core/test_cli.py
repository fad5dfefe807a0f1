import os
import socket
import subprocess
import sys

import pytest

from recsys_core.cli import command, compile_in_background
from tests.support import ROOT


def test_it_serves_the_checkouts_app_on_loopback_by_default():
    assert command([])[-3:] == [str(ROOT / "app.py"), "--server.address=127.0.0.1", "--browser.serverAddress=127.0.0.1"]


def test_flags_reach_streamlit_and_a_wildcard_host_needs_no_outside_lookup(monkeypatch):
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: socket.socket())  # tests bind only loopback
    assert command(["--host", "0.0.0.0", "--port", "9000", "--no-browser"])[-4:] == [
        "--server.address=0.0.0.0",
        "--server.port=9000",
        "--server.headless=true",
        "--browser.serverAddress=localhost",
    ]


def test_a_bad_port_is_refused(capsys):
    with pytest.raises(SystemExit):
        command(["--port", "99999"])
    assert "1 to 65535" in capsys.readouterr().err


def test_a_busy_port_names_the_remedy(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit):
        command(["--port", str(taken.getsockname()[1])])
    assert "with --port" in capsys.readouterr().err


@pytest.mark.exhaustive
def test_the_background_process_compiles_all_that_the_pages_need(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    process = compile_in_background()
    assert os.getpriority(os.PRIO_PROCESS, process.pid) == 19
    assert process.wait(300) == 0
    compiled = sorted(tmp_path.rglob("*.nbc"))
    use = "from tests.driving import recording, visit; visit('compare');"
    use += "[recording(visit('train', train={'data': data, 'objective': objective, 'epochs': 1}))"
    use += " for data in ('matrix', 'sample') for objective in ('squared', 'bpr', 'original', 'repaired')]"
    subprocess.run([sys.executable, "-c", use], cwd=ROOT, check=True, capture_output=True)
    assert sorted(tmp_path.rglob("*.nbc")) == compiled != []
