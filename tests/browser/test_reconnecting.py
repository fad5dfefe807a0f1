from playwright.sync_api import expect

from tests.browser.harness import free_port, serving


def test_an_untouched_page_answers_after_a_restart(visit):
    port = free_port()
    with serving(port=port) as (url, _):
        me = visit("mae", at=url)
    me.connection(is_up=False)
    with serving(port=port):
        me.connection(is_up=True)
        me.settle()
        me.edit(1, 0.9, "0")
        expect(me.figure("MAE")).to_have_text("1.6", timeout=10_000)
