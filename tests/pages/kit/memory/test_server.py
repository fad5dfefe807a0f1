"""A real server with the smallest budget, and how the budget is set."""

import asyncio
import os
import subprocess
import sys
from contextlib import AsyncExitStack

import psutil
import pytest

from benchmarks import large_files
from benchmarks.memory import PeakMemory, compare, upload
from benchmarks.uploading import UploadingClient
from harness.server import LAUNCHER, SERVER_ALONE, free_port, serving
from recsys_core import cli, limits
from tests.support import ROOT

pytestmark = pytest.mark.exhaustive

SMALLEST = os.environ | {cli.MEMORY_VARIABLE: str(limits.LEAST_MEMORY_MB)}


def test_a_full_server_refuses_newcomers_keeps_what_the_others_have_and_makes_room_when_they_leave():
    small = large_files.long_table(1_000)
    medium = large_files.long_table(150_000)

    async def visitors(url):
        async with AsyncExitStack() as staying:
            first = await staying.enter_async_context(UploadingClient(url, "data"))
            await first.upload("Ratings file", medium)
            assert first.has_ratings

            await first.upload("Ratings file", *[large_files.long_table(1_000_000)] * 12)
            assert first.refusal and first.has_ratings

            async with AsyncExitStack() as leaving:
                # One after another, since for a crowd the outcome on so small a server depends on who comes first.
                outcomes = [await compare(url, leaving, seed) for seed in range(8)]
                assert outcomes[0].endswith("done") and "refused" in outcomes[-1]
                assert await upload(url, staying, small) == "done"
                assert "refused" in await upload(url, staying, medium)

            assert (await compare(url, staying, seed=99)).endswith("done")
            await first.set_widget("Presenter", bool_value=True)
            assert first.has_ratings

    with serving(env=SMALLEST) as (url, server):
        memory = PeakMemory(server.pid)
        memory.start()
        asyncio.run(visitors(url))
    assert 0 < memory.peak_bytes <= limits.LEAST_MEMORY_MB * 2**20


@pytest.mark.parametrize("command", [LAUNCHER, SERVER_ALONE], ids=["recsys-lab", "streamlit run"])
def test_a_bad_setting_stops_either_start_command(command):
    variables = os.environ | {cli.MEMORY_VARIABLE: "2 GB"}
    run = subprocess.run([*command, str(free_port())], env=variables, capture_output=True, text=True, timeout=60)
    assert run.returncode != 0
    assert cli.MEMORY_VARIABLE in run.stderr and "Traceback" not in run.stderr


def test_the_compiling_process_and_numba_are_counted_until_they_have_ended_or_loaded():
    code = """
import time, psutil
from pages.kit.memory import process
from recsys_core import warm
def show():
    print(round((process.used_bytes() - psutil.Process().memory_info().rss) / 10**7))
show()
assert process.stop_compiler(1)
time.sleep(1)
show()
warm.compile_objective("bpr")
show()
"""
    compiler = psutil.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
    variables = os.environ | {cli.COMPILER_VARIABLE: str(compiler.pid)}
    shown = subprocess.check_output([sys.executable, "-c", code], env=variables, cwd=ROOT, text=True)
    both, only_numba, nothing = map(int, shown.split())
    assert both > only_numba > nothing == 0
    assert compiler.wait(5) != 0
