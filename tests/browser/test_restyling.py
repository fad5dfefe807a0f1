"""An edit must not make the browser restyle a whole lesson. One careless CSS rule can cause that."""

import json

import pytest

from benchmarks.edit import LESSONS


@pytest.mark.parametrize("lesson", ["NDCG", "Significance"])
def test_an_edit_restyles_only_a_small_part_of_the_working(visit, lesson):
    edit = LESSONS[lesson]
    me = visit(edit.path)
    me.box(edit.box).fill(edit.typed(2))
    browser = me.page.context.browser

    browser.start_tracing(page=me.page, categories=["devtools.timeline"])
    me.page.keyboard.press("Enter")
    me.page.locator("annotation", has_text=edit.latex(2)).first.wait_for(state="attached")
    me.page.evaluate("new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
    events = json.loads(browser.stop_tracing())["traceEvents"]

    restyled = [event["args"].get("elementCount", 0) for event in events if event["name"] == "UpdateLayoutTree"]
    in_working = me.page.locator("[class*=st-key-working] *").count()
    assert 0 < max(restyled) < in_working / 2
