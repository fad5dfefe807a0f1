"""Older browsers, simulated: Chromium loses what they lack before a page loads."""

import re

import pytest
from playwright.sync_api import expect

from harness.browser import LAPTOP, Visitor
from pages.kit import streamlit_internals
from pages.kit.frame import ASSETS
from tests.browser.checks import BROKEN

REFUSE_PATTERNS = """
    const build = (Original, [pattern, flags]) => {
        if (CONDITION) throw new SyntaxError("Invalid regular expression");
        return new Original(pattern, flags);
    };
    window.RegExp = new Proxy(RegExp, {construct: build, apply: (Original, _, given) => build(Original, given)});
"""
# What JavaScript has gained since Safari 16.4, Chrome 111 or Firefox 121. Playwright itself needs checkVisibility.
OLDEST_SUPPORTED = (
    REFUSE_PATTERNS.replace("CONDITION", "flags?.includes('v')")
    + """
    for (const name of Object.getOwnPropertyNames(Iterator.prototype)) delete Iterator.prototype[name];
    for (const [owner, names] of [
        [window, "Iterator URLPattern Float16Array Temporal requestIdleCallback scheduler"],
        [Promise, "withResolvers try"], [Object, "groupBy"], [Map, "groupBy"], [Array, "fromAsync"],
        [URL, "canParse parse"], [AbortSignal, "any"], [RegExp, "escape"], [Error, "captureStackTrace isError"],
        [Map.prototype, "getOrInsert getOrInsertComputed"], [URLSearchParams.prototype, "size"],
        [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom"],
        [Uint8Array, "fromBase64 fromHex"], [Uint8Array.prototype, "toBase64 toHex"],
        [HTMLElement.prototype, "popover showPopover hidePopover"],
    ]) for (const name of names.split(" ")) delete owner[name];
"""
)
TOO_OLD = {
    "Safari 16.3": REFUSE_PATTERNS.replace("CONDITION", "String(pattern).includes('(?<=')"),
    "Chrome 110": "CSS.supports = (...query) => !query.join().includes('color-mix')",
    "Firefox 120": "CSS.supports = (...query) => !query.join().includes(':has')",
}


@pytest.fixture
def profile(browser):
    with browser.new_context(**LAPTOP) as context:
        yield context


def test_the_oldest_supported_browser_can_edit_share_and_upload(profile, server, write):
    errors = []
    profile.on("weberror", lambda error: errors.append(error.error))
    profile.add_init_script(OLDEST_SUPPORTED)
    me = Visitor(profile, f"{server}/rmse")
    assert me.page.evaluate("[typeof [].keys().map, RegExp('a', 'v').flags]") == ["undefined", "u"]
    expect(me.page.locator("#lab-too-old")).to_be_hidden()
    me.edit("Predicted, row 1", "0")
    expect(me.figure("RMSE")).to_have_text("1.7321")  # the root of (9 + 4 + 0 + 1 + 1) / 5
    expect(me.page.locator(".js-plotly-plot .bars").first).to_be_visible()
    me.press("Share")
    with me.rerun():
        me.page.get_by_role("dialog").get_by_role("textbox").first.fill("Café – Неделя 3")
        me.page.keyboard.press("Enter")
    with me.rerun():
        me.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    expect(me.page.locator("h1")).to_contain_text("Неделя")
    me.go("Your data")
    me.upload("Ratings file", write("user,item,rating\nAda,Heat,4\nAda,Zulu,2\nBo,Heat,5\n"))
    expect(me.page.locator(".lab-understood").first).to_be_visible()
    assert not me.page.locator(BROKEN).count()
    assert errors == []


def test_each_pattern_of_the_bundle_matches_the_same_characters_without_the_flag_v(profile, server):
    (bundle,) = streamlit_internals.bundle_folder().glob("static/js/index.*.js")
    literals = set(re.findall(r"RegExp\((`[^`]*`),`[gi]*v`\)", bundle.read_text(encoding="utf-8")))
    fixed = [literal for literal in literals if "${" not in literal]
    assert len(fixed) > 10
    different = profile.new_page().evaluate(f"""() => {{
        {ASSETS["older-browsers.js"]}
        const text = Array.from({{length: 0x3000}}, (_, code) => String.fromCodePoint(code)).join("");
        const matches = (pattern) => String(text.match(pattern));
        return [{",".join(fixed)}].filter(
            (pattern) => matches(RegExp(pattern, "gv")) !== matches(withoutFlagV(RegExp, [pattern, "gv"])));
    }}""")
    assert different == []


@pytest.mark.parametrize("name", TOO_OLD)
def test_an_older_browser_gets_a_notice_whose_link_leads_to_the_page_for_joining(profile, server, name):
    profile.add_init_script(TOO_OLD[name])
    page = profile.new_page()
    page.goto(f"{server}/ndcg")
    expect(page.locator("#root")).to_have_css("display", "none")
    page.locator("#lab-too-old a").click()
    expect(page).to_have_url(f"{server}/join")
    expect(page.get_by_role("textbox")).to_be_visible()
