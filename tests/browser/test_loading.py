"""How a page loads: its weight, without plotly, under a base path, and in a frame on another site."""

import pytest
from playwright.sync_api import expect

import harness.server
from harness.browser import CHROMIUM, LAPTOP, Visitor

FILES = "performance.getEntriesByType('resource').filter(each => /\\/(static|lab)\\//.test(each.name))"
BYTES_OF_FILES = f"{FILES}.reduce((sum, each) => sum + each.transferSize, 0)"
RESULT = "[class*=st-key-working] ul > li strong"
TWO_SITES = "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@pytest.fixture
def profile(browser):
    """A browser profile that has nothing in its cache."""
    with browser.new_context(**LAPTOP) as context:
        yield context


def test_a_first_visit_fetches_under_3_mb_and_a_second_takes_the_board_from_the_cache(profile, server):
    first = Visitor(profile, f"{server}/ndcg").page
    assert 500_000 < first.evaluate(BYTES_OF_FILES) < 2_800_000  # the rest is room for the websocket
    second = Visitor(profile, f"{server}/ndcg").page
    sizes = second.evaluate(f"{FILES}.filter(each => each.name.includes('/board/')).map(each => each.transferSize)")
    assert set(sizes) == {0}


def test_the_board_is_fetched_without_waiting_for_streamlit(profile, server):
    page = profile.new_page()
    page.route("**/static/js/*", lambda route: route.abort())
    with page.expect_response("**/board/row.js") as fetched:
        page.goto(f"{server}/rmse")
    assert fetched.value.ok


def test_a_lesson_works_before_plotly_has_arrived_and_its_chart_then_has_the_edit(profile, server):
    page = profile.new_page()
    held = []
    page.route("**/PlotlyChart.*.js", lambda route: held.append(route))
    with page.expect_request("**/PlotlyChart.*.js", timeout=60_000):
        page.goto(f"{server}/rmse")
    cell = page.get_by_role("textbox", name="Predicted, row 1", exact=True)
    cell.fill("0")
    cell.press("Enter")
    expect(page.locator(RESULT).first).to_have_text("1.7321")  # the root of (9 + 4 + 0 + 1 + 1) / 5
    page.locator(".st-key-details summary").click()
    expect(page.locator(".st-key-details tbody td:last-child")).to_have_text(["9", "4", "0", "1", "1"])

    (plotly,) = held
    plotly.continue_()
    page.locator(".js-plotly-plot .bars").first.wait_for()
    shares = page.locator(".js-plotly-plot").evaluate("chart => chart.data[1].y")
    assert shares[0] / sum(shares) == pytest.approx(9 / 15, abs=0.01)


@pytest.mark.exhaustive
def test_pages_and_their_files_are_served_under_a_base_path(profile, tmp_path, monkeypatch):
    wait = harness.server._wait_until_healthy
    monkeypatch.setattr(harness.server, "_wait_until_healthy", lambda url: wait(f"{url}/course/lab"))
    with harness.server.serving_after("", tmp_path, "--server.baseUrlPath=course/lab") as (url, _):
        for path in ("", "/", "/mae"):
            me = Visitor(profile, f"{url}/course/lab{path}")
            expect(me.page.locator("html[data-supported] .board").first).to_be_visible()
        me.edit("Actual, row 1", "0")
        expect(me.figure("MAE")).to_have_text("1.6000")


@pytest.mark.parametrize("site", ["localhost", "127.0.0.1"])
def test_a_file_can_be_uploaded_from_a_frame_on_any_site(browser, server, write, site):
    ratings = write("user,item,rating\nAda,Heat,4\nAda,Zulu,2\nBo,Heat,5\n", "three-ratings.csv")
    with browser.browser_type.launch(executable_path=CHROMIUM, args=[TWO_SITES]) as own_browser:
        page = own_browser.new_page()
        page.goto(f"{server.replace('127.0.0.1', site)}/_stcore/health")  # which stands for a course's page
        page.evaluate(
            "html => document.body.innerHTML = html",
            f'<iframe src="{server}/data?title=Week+3&embed=true" width="800" height="700"></iframe>',
        )
        app = page.frame_locator("iframe")
        if site == "localhost":
            link = app.locator("a.lab-own-tab").first
            expect(link).to_be_visible()
            expect(app.get_by_test_id("stFileUploaderDropzone").first).to_be_hidden()
            with page.expect_popup() as opened:
                link.click()
            app = opened.value
            expect(app.get_by_test_id("stSidebar")).to_be_visible()
        expect(app.locator("h1")).to_have_text("Week 3")
        app.get_by_test_id("stFileUploader").first.locator("input").set_input_files(ratings)
        expect(app.locator(".lab-understood").first).to_be_visible()
        expect(app.locator("a.lab-own-tab")).to_have_count(0)
