"""Functions that stand in for the file reader. A child process imports this module, so it must not import Streamlit."""

import os
import sys
import time

import psutil


def describe_process(*uploads):
    return {"pid": os.getpid(), "modules": {name.partition(".")[0] for name in sys.modules}}


def hold_memory(*uploads, megabytes):
    held = []
    for _ in range(megabytes):
        held.append(b"x" * 2**20)
        time.sleep(0.002)
    time.sleep(0.3)
    return len(held)


def wait_at(*uploads, gate):
    """Make the file `gate`, and wait until it is deleted."""
    gate.touch()
    while gate.exists():
        time.sleep(0.02)


def die(*uploads):
    psutil.Process().kill()


def work_for_ever(*uploads):
    while True:
        pass


def sleep_for_ever(*uploads):
    time.sleep(3600)
