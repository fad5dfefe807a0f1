"""What must hold on every page, on a projector and on a phone."""

import pytest

from pages.topics import TOPICS
from tests.browser.harness import PHONE
from tests.support import ROOT, missing

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
VIEWS = {
    "light": ("", {}),
    "dark": ("", {"color_scheme": "dark"}),
    "presenter": ("?v=1&present=1", {}),
    "phone": ("", PHONE),
}
CLIPPED = """() => [...document.querySelectorAll('.katex-html > *')].filter(piece => {
    const box = piece.getBoundingClientRect()
    const frame = piece.closest('[data-testid=stVerticalBlock]').getBoundingClientRect()
    return box.width && box.right > Math.min(frame.right, innerWidth) + 1
}).map(piece => piece.textContent)"""


@pytest.mark.exhaustive
@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("page", TOPICS)
def test_nothing_is_clipped_and_axe_finds_nothing_serious(visit, page, view):
    query, context = VIEWS[view]
    me = visit(("" if page == "home" else page) + query, **context)
    if view == "presenter" and me.page.get_by_role("button", name="Show result").count():
        me.press("Show result")
    assert me.page.evaluate(CLIPPED) == []
    assert me.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
    if TOPICS[page].section == "Lessons" and view != "phone":
        for part in (me.page.get_by_test_id("stDataFrame"), me.page.get_by_test_id("stMetric")):
            box = part.first.bounding_box()
            assert box["y"] + box["height"] < 768

    if not AXE.exists():
        missing("axe-core is not installed; see .ci/run")
    me.page.add_script_tag(path=AXE)
    found = me.page.evaluate("async () => (await axe.run()).violations")
    serious = [
        (rule["id"], node["html"][:200], node["failureSummary"][:250])
        for rule in found
        if rule["impact"] in ("serious", "critical")
        for node in rule["nodes"]
    ]
    assert serious == []
