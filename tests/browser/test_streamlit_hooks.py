"""Our scripts and styles name parts of Streamlit's own markup, which an upgrade may change without a word.

Those names, the hooks, are kept in two files, and each must still match something on some page.
"""

import re

from tests.support import ROOT

SCRIPT = ROOT / "pages" / "kit" / "assets" / "streamlit.js"
STYLE_SHEET = SCRIPT.with_suffix(".css")
HOOK = re.compile(r"\[data-test[^\]]*\]|\.st[A-Z]\w+")
ROLE = re.compile(r"\[role=[^\]]*\](?:\[aria-[^\]]*\])?")


def hooks_in_style_sheet():
    """Return each hook on its own, and each pair that a rule expects to be parent and child."""
    css = STYLE_SHEET.read_text(encoding="utf-8")
    element = rf'(?:{HOOK.pattern}|\[class\*="st-key-[^\]]*\]|\.st-key-[\w-]+|script)'
    pairs = re.findall(rf"(?=({element}) > ({element}))", css.replace(":has(>", " >"))
    return {*HOOK.findall(css), *ROLE.findall(css), *(f"{parent} > {child}" for parent, child in pairs)}


def test_no_other_script_or_style_sheet_has_a_hook():
    files = [*ROOT.glob("pages/**/*.js"), *ROOT.glob("pages/**/*.css")]
    with_hooks = {path for path in files if HOOK.search(path.read_text(encoding="utf-8"))}
    assert with_hooks == {SCRIPT, STYLE_SHEET}


def test_every_hook_matches_something_on_some_page(visit):
    me = visit("mae?present=1")
    script = me.page.evaluate(f"() => {{ {SCRIPT.read_text(encoding='utf-8')}; return STREAMLIT }}")
    unmatched = hooks_in_style_sheet() | {f"[{script['scriptStateAttribute']}]"}
    for selectors in script["selectors"].values():
        unmatched.update(selectors.split(", "))

    def look():
        me.settle()
        unmatched.difference_update(
            me.page.evaluate("all => all.filter(one => document.querySelector(one))", [*unmatched])
        )

    look()
    me.press("Add to my lecture")
    me.page.get_by_test_id("stToast").wait_for()
    look()
    me.press("Share")
    look()

    me = visit("data")
    look()
    me.press("Try an example survey")
    look()
    me.go("Practice")
    me.page.locator(".st-key-answers input").first.press_sequentially("1")
    look()
    me.text("For teachers:").click()
    me.page.get_by_role("spinbutton", name="Variants").wait_for()
    me.page.get_by_role("combobox").first.click()
    me.page.get_by_role("option").first.wait_for()
    look()

    me.page.keyboard.press("Escape")
    me.go("Training")
    me.select("Ratings", "Small matrix")
    me.tab("For you")
    me.press("Five cartoons")
    look()
    assert unmatched == set()
