"""Checks of a page's layout and accessibility, which tests of many pages make."""

from harness.browser import PHONE
from tests.support import ROOT, missing

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
BROKEN = ".katex-error, [data-testid=stException]"  # what stands in place of a formula or a page that has failed
VIEWS = {
    "light": ("", {}),
    "dark": ("", {"color_scheme": "dark"}),
    "presenter": ("?present=1", {}),
    "phone": ("", PHONE),
}
# Each of these two scripts returns the text of what does not fit: pieces of formulas, and a board's boxes and rows.
CLIPPED = """() => [...document.querySelectorAll('.katex-html > *')].filter(piece => {
    const box = piece.getBoundingClientRect()
    const frame = piece.closest('[data-testid=stVerticalBlock]').getBoundingClientRect()
    return box.width && box.right > Math.min(frame.right, innerWidth) + 1
}).map(piece => piece.textContent)"""
CUT_OFF = """() => [...document.querySelectorAll('.board :is(input.number, .row:not([data-look=matrix] *))')]
    .filter(node => node.scrollWidth > node.clientWidth + 1).map(node => node.ariaLabel ?? node.textContent)"""
# The controls of a lesson's heading and board, apart from those that are its table or its picture.
CONTROLS = """() => [...document.querySelectorAll(':is(.st-key-heading, .board) :is(button, select, input)')]
    .filter(node => node.checkVisibility({visibilityProperty: true}) && node.getBoundingClientRect().top < innerHeight)
    .filter(node => !node.closest('.rows, .plot, .arrows, .product, .neighbours .cells'))
    .map(node => node.ariaLabel ?? node.textContent)"""


def assert_accessible(me):
    """Fail if axe-core finds a serious fault of accessibility on the visitor's page."""
    if not AXE.exists():
        missing("axe-core is not installed; see .ci/run")
    me.page.evaluate(AXE.read_text(encoding="utf-8"))  # /join would refuse it in a script tag
    # It is much quicker when it need not describe each element that passes.
    violations = me.page.evaluate("async () => (await axe.run({resultTypes: ['violations']})).violations")
    serious = []
    for rule in violations:
        if rule["impact"] in ("serious", "critical"):
            serious += [(rule["id"], node["html"][:200], node["failureSummary"][:250]) for node in rule["nodes"]]
    assert not serious, serious
