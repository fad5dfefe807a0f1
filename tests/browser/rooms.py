"""What the browser tests of live rooms share."""

import re

from playwright.sync_api import expect

from harness.browser import PHONE

MAIN = "main, [data-testid=stMain]"  # of a phone's page, and of the lecturer's


def tap(me, name):
    me.page.get_by_role("button", name=name, exact=True).first.click()


def shows(me, words):
    """Whatever invisible joiners keep a user's words from becoming markup."""
    pattern = "\N{WORD JOINER}?".join(map(re.escape, words))
    expect(me.page.locator(MAIN)).to_contain_text(re.compile(pattern))


def code_of(lecturer):
    return lecturer.page.locator(".lab-code").inner_text().replace(" ", "")


def joined(visit, lecturer, **options):
    """Return a student who has joined this lecturer's room."""
    return visit(f"join?code={code_of(lecturer)}", **PHONE | options)


def give_stars(phone, item, stars):
    line = phone.page.get_by_role("group", name=item, exact=True)
    line.get_by_role("button", name=f"{stars} of 5" if stars else "Skip").tap()
