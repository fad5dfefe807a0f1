import time
from contextlib import ExitStack
from urllib.parse import urlsplit

from playwright.sync_api import expect

from harness.server import free_port, serving, serving_after
from pages.topics import TOPICS
from tests.browser.checks import BROKEN
from tests.browser.relay import relaying
from tests.support import EXAMPLES

# The app, telling a file when ratings of twelve users are freed.
WATCHED = """
import pathlib, weakref
from pages.kit.uploads.child import ReaderProcess
receive = ReaderProcess.answer
def watched(*given):
    answer = receive(*given)
    weakref.finalize(answer.contents.values, pathlib.Path(str(len(answer.contents.users))).touch)
    return answer
ReaderProcess.answer = watched
"""


def restart(stack, port, visitors):
    stack.close()
    with ExitStack() as waiting:
        for visitor in visitors:
            waiting.enter_context(visitor.reconnection())
        stack.enter_context(serving(port=port))


def test_a_page_answers_after_a_restart_and_keeps_its_edits(visit):
    port = free_port()
    with ExitStack() as stack:
        url, _ = stack.enter_context(serving(port=port))
        untouched, edited = visit("mae", at=url), visit("mae", at=url)
        edited.press("Remove row 2")
        expect(edited.figure("MAE")).to_have_text("0.7500")
        restart(stack, port, [untouched, edited])
        for visitor, mae in ((untouched, "1.6000"), (edited, "1.5000")):
            visitor.edit("Actual, row 1", "0")
            expect(visitor.figure("MAE")).to_have_text(mae)
            expect(visitor.page.get_by_test_id("stAlert")).to_have_count(0)


def test_a_cell_typed_while_the_server_is_away_lands_on_its_row(visit):
    port = free_port()
    with ExitStack() as stack:
        me = visit("mae", at=stack.enter_context(serving(port=port))[0])
        me.press("Remove row 2")
        stack.close()
        me.box("Predicted, row 2").fill("0")
        me.page.keyboard.press("Enter")
        restart(stack, port, [me])
        expect(me.figure("MAE")).to_have_text("1.5000")
        assert me.column("Predicted") == ["4", "0", "5", "2"]


def test_every_page_runs_again_on_reconnecting(visit, server):
    port = free_port()
    with ExitStack() as line:
        url = line.enter_context(relaying(port, urlsplit(server).port))
        me = visit("", at=url)
        for name, topic in TOPICS.items():
            if name != "home":
                me.open(f"{url}/{name}")
            line.close()
            with me.reconnection():
                line.enter_context(relaying(port, urlsplit(server).port))
            expect(me.page.get_by_role("heading", name=topic.title, exact=True)).to_be_visible()
            expect(me.page.locator(BROKEN)).to_have_count(0)


def test_a_restart_says_what_it_lost_and_keeps_typed_answers(visit):
    port = free_port()
    with ExitStack() as stack:
        url, _ = stack.enter_context(serving(port=port))
        me, student = visit("data", at=url), visit("practice", at=url)
        me.upload("Ratings file", EXAMPLES / "survey.csv")
        me.go("Training")
        me.select("Objective", "BPR")
        student.page.get_by_label("Sum of absolute errors").fill("7")
        with student.rerun():
            student.page.keyboard.press("Enter")
        restart(stack, port, [me, student])
        expect(me.text("Your uploaded files are gone")).to_contain_text("training runs are gone")
        expect(me.text("Some work was lost")).to_be_in_viewport()
        student.press("Check")
        expect(student.text("Correct so far")).to_be_visible()


def test_an_upload_survives_a_break_and_is_freed_once_the_visit_has_ended(visit, server, tmp_path):
    def trained(url):
        me = visit("data", at=url)
        me.upload("Ratings file", EXAMPLES / "survey.csv")
        me.go("Compare")
        expect(me.text("12 users, top 2")).to_be_visible()
        me.go("Training")
        me.press("Step")
        expect(me.listed("top ten").first).to_be_visible()
        me.tab("Downloads")
        return me

    port = free_port()
    with ExitStack() as line:
        me = trained(line.enter_context(relaying(port, urlsplit(server).port)))
        line.close()
        with me.reconnection():
            line.enter_context(relaying(port, urlsplit(server).port))
        me.press("Step")
        expect(me.text("xCLiMF after epoch 2")).to_be_visible()

    with serving_after(WATCHED, tmp_path, "--server.disconnectedSessionTTL=8") as (url, _), ExitStack() as line:
        me = trained(line.enter_context(relaying(port, urlsplit(url).port)))
        visit("mae", at=url)  # Streamlit's loop holds on to the last session that it served
        assert not (tmp_path / "12").exists()
        line.close()
        deadline = time.monotonic() + 60
        while not (tmp_path / "12").exists():
            assert time.monotonic() < deadline, "the upload was never freed"
            time.sleep(0.2)
        with me.reconnection():
            line.enter_context(relaying(port, urlsplit(url).port))
        expect(me.text("Your uploaded files are gone")).to_be_visible()
