"""Which address the server listens on. No test here listens on any but 127.0.0.1."""

import os
import re
import shlex
import subprocess
import sys
import tomllib

import psutil
import pytest

from harness.server import free_port, serving
from recsys_core.cli import command
from tests.support import ROOT

CLEAN = {name: value for name, value in os.environ.items() if not name.startswith("STREAMLIT_")}
# Streamlit's own command, which reads its configuration and then prints the address instead of listening on it.
DRY_RUN = """
from streamlit import config
from streamlit.web import bootstrap, cli
bootstrap.run = bootstrap.run_asgi_app = lambda *_: print(config.get_option("server.address"))
cli.main()
"""


def configured_address(line, **variables):
    """Returns the address that a command line with `streamlit run` in it would listen on."""
    dry_run = [sys.executable, "-c", DRY_RUN, *line[line.index("run") :]]
    return subprocess.check_output(dry_run, cwd=ROOT, env=CLEAN | variables, text=True).strip()


def test_the_configuration_names_this_computer_only():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))
    assert config["server"]["address"] == "127.0.0.1"


@pytest.mark.exhaustive
def test_streamlit_run_with_no_flag_listens_on_this_computer_only():
    line = [sys.executable, "-m", "streamlit", "run", "app.py"]
    assert configured_address(line) == "127.0.0.1"  # first, so that a failure here opens no port to the network
    port = free_port()
    environment = CLEAN | {"STREAMLIT_SERVER_PORT": str(port), "STREAMLIT_SERVER_HEADLESS": "true"}
    with serving([*line, "--"], port, cwd=ROOT, env=environment) as (_, process):
        sockets = psutil.Process(process.pid).net_connections()
    assert {each.laddr for each in sockets if each.status == psutil.CONN_LISTEN} == {("127.0.0.1", port)}


@pytest.mark.exhaustive
def test_each_documented_way_to_let_others_in_overrides_the_configuration():
    text = (ROOT / "docs" / "serving.md").read_text(encoding="utf-8")
    launcher_flags = re.search(r"^uv run recsys-lab (.*)", text, re.MULTILINE)[1]
    assert configured_address(command(shlex.split(launcher_flags))) == "0.0.0.0"
    streamlit_line = re.search(r"^streamlit run .*", text, re.MULTILINE)[0]
    assert configured_address(shlex.split(streamlit_line)) == "0.0.0.0"
    variable, value = re.search(r"`(STREAMLIT_\w+)=(.*?)`", text).groups()
    assert configured_address(["run", "app.py"], **{variable: value}) == "0.0.0.0"
