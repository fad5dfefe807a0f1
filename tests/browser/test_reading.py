"""Acting on Your data while a file is still on its way, or still being read."""

import pytest
from playwright.sync_api import expect

from harness.server import serving_after
from tests.support import EXAMPLES

# The app, in which reading lasts for as long as the file "gate" exists.
GATED = """
import pathlib, time
from pages.kit.uploads.child import ReaderProcess
work_on = ReaderProcess.work_on
def gated(*given):
    while pathlib.Path("gate").exists():
        time.sleep(0.02)
    return work_on(*given)
ReaderProcess.work_on = gated
"""


@pytest.fixture(scope="module")
def gated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gated")
    with serving_after(GATED, folder) as (url, _):
        yield url, folder / "gate"


@pytest.fixture
def me(visit, gated):
    yield visit("data", at=gated[0])
    gated[1].unlink(missing_ok=True)


@pytest.fixture
def gate(gated):
    return gated[1]


def send(me, label, name):
    me.uploader(label).set_input_files(EXAMPLES / name)


def test_the_second_file_arrives_while_the_first_is_read(me, gate):
    me.tab("Predictions")
    gate.touch()
    send(me, "Test ratings", "held-out.csv")
    expect(me.text("Reading.")).to_be_visible()
    with me.runs.expect_start():
        send(me, "Predictions", "predictions.csv")
    gate.unlink()
    expect(me.text("Results for held-out.csv and predictions.csv")).to_be_visible()


def test_the_second_file_is_still_on_its_way_when_the_first_has_been_read(me):
    me.tab("Predictions")
    held = []
    me.page.route("**/upload_file/**", lambda route: held.append(route))
    for label, name in (("Test ratings", "held-out.csv"), ("Predictions", "predictions.csv")):
        with me.page.expect_request("**/upload_file/**"):
            send(me, label, name)
    me.paint()
    held[0].continue_()
    expect(me.text("Now upload the")).to_be_visible()
    me.settle()
    held[1].continue_()
    expect(me.text("Results for held-out.csv and predictions.csv")).to_be_visible()


@pytest.mark.parametrize("then", ["presenter", "replace", "scale"])
def test_nothing_done_during_a_reading_is_lost(me, gate, then):
    if then == "scale":
        me.upload("Ratings file", EXAMPLES / "survey.csv")
        me.text("Change how").click()
        gate.touch()
        me.page.get_by_label("Codes for a missing value", exact=True).fill("2")
        me.page.keyboard.press("Enter")
    else:
        gate.touch()
        send(me, "Ratings file", "survey.csv")
    expect(me.text("Reading.")).to_be_visible()
    with me.runs.expect_start():
        if then == "presenter":
            me.text("Presenter").click()
        elif then == "replace":
            send(me, "Ratings file", "held-out.csv")
        else:
            me.page.get_by_label("Rating scale", exact=True).fill("stars")
            me.page.keyboard.press("Enter")
    gate.unlink()
    said = {"presenter": "in use: survey.csv", "replace": "in use: held-out.csv", "scale": "is not a scale"}
    expect(me.text(said[then])).to_be_visible()
