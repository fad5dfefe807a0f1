"""Which claims on the server's memory are granted, which wait, and which are refused."""

from dataclasses import dataclass

import pytest

from pages.kit.memory import process
from pages.kit.memory.budget import LAPSE_SECONDS, MB, Budget, MemoryRefusal
from recsys_core import cli, limits


@dataclass
class Machine:
    used: int = 400 * MB
    now: float = 0


@pytest.fixture
def machine():
    return Machine()


@pytest.fixture
def budget(machine, monkeypatch):
    monkeypatch.setattr(process, "collect_garbage", lambda: None)
    return Budget(800 * MB, measure=lambda: machine.used, clock=lambda: machine.now)


def settle(budget, machine, size):
    """Try a claim for a few seconds, as a page does. Return whether it was granted."""
    for _ in range(10):
        if budget.claim("new", size):
            return True
        machine.now += 0.3
    return False


def test_a_claim_waits_for_another_to_end(budget, machine):
    assert budget.claim("first", 300 * MB)
    assert not settle(budget, machine, 300 * MB)
    budget.release("first")
    assert budget.claim("new", 300 * MB)


def test_a_claim_is_refused_if_the_earlier_work_keeps_its_memory(budget, machine):
    assert budget.claim("first", 300 * MB)
    machine.used += 300 * MB
    budget.release("first")
    with pytest.raises(MemoryRefusal):
        settle(budget, machine, 300 * MB)


def test_work_that_has_begun_goes_on_however_full_the_server_is_but_may_not_grow(budget, machine):
    assert budget.claim("new", 100 * MB)
    machine.used = 900 * MB
    assert budget.claim("new", 100 * MB)
    with pytest.raises(MemoryRefusal):
        settle(budget, machine, 101 * MB)


def test_large_work_leaves_room_for_small_work(budget, machine):
    with pytest.raises(MemoryRefusal):
        settle(budget, machine, 390 * MB)
    assert budget.claim("large", 368 * MB)
    assert budget.claim("small", 5 * MB)


def test_tiny_work_does_not_wait_for_other_work_but_has_a_limit_too(budget, machine):
    assert budget.claim("large", 368 * MB)
    machine.used = 800 * MB
    assert budget.claim("tiny", MB)
    machine.used = 850 * MB
    assert not budget.claim("new", MB)


def test_only_a_paused_claim_lapses(budget, machine):
    assert budget.claim("first", 300 * MB)
    machine.now += 10 * LAPSE_SECONDS
    assert not budget.claim("new", 300 * MB)
    budget.pause("first")
    assert not budget.claim("new", 300 * MB)
    machine.now += LAPSE_SECONDS
    assert budget.claim("new", 300 * MB)


@pytest.mark.parametrize(("size", "given_up"), [(100, []), (200, ["cache"]), (300, ["cache", "absent"])])
def test_no_more_is_given_up_than_is_needed(budget, machine, size, given_up):
    machine.used = 650 * MB
    gone = []

    def spare(name):
        def give_up(missing_bytes):
            if name in gone:
                return False
            gone.append(name)
            machine.used -= 100 * MB
            return True

        return give_up

    budget.spares += [spare("cache"), spare("absent")]
    assert settle(budget, machine, size * MB)
    assert gone == given_up


def test_what_could_never_fit_is_refused_at_once_and_costs_nobody_anything(budget):
    asked = []
    budget.spares.append(asked.append)
    assert budget.claim("first", MB)
    with pytest.raises(MemoryRefusal):
        budget.claim("new", 700 * MB)
    assert asked == []


@pytest.mark.parametrize(("setting", "megabytes"), [("", 1024), ("850", 850), (" 4096 ", 4096)])
def test_the_budget_can_be_set(monkeypatch, setting, megabytes):
    monkeypatch.setenv("RECSYS_LAB_MEMORY_MB", setting)
    assert cli.memory_budget() == megabytes * MB


@pytest.mark.parametrize("setting", ["2 GB", "2", "849", "-1024", "1024.5"])
def test_a_bad_setting_is_named_with_its_variable(monkeypatch, setting):
    monkeypatch.setenv("RECSYS_LAB_MEMORY_MB", setting)
    with pytest.raises(SystemExit, match=f"RECSYS_LAB_MEMORY_MB.*'{setting}'"):
        cli.memory_budget()


def test_a_claim_does_not_wait_for_ever_and_may_wait_again_later(budget, machine):
    assert budget.claim("endless", 300 * MB)
    with pytest.raises(MemoryRefusal):
        for machine.now in range(3600):
            assert not budget.claim("new", 300 * MB)
    assert machine.now == limits.MEMORY_WAIT_MINUTES * 60
    assert not budget.claim("new", 300 * MB)
