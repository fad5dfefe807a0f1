"""Takes the screenshots in docs/images, from a server of its own. Needs Chromium on PATH.

uv run python -m scripts.screenshots
"""

from harness import ROOT
from harness.browser import PHONE, Visitor, chromium
from harness.server import serving

FOLDER = ROOT / "docs" / "images"


def save(visitor: Visitor, name: str) -> None:
    visitor.page.mouse.move(0, 0)
    visitor.settle()
    visitor.page.screenshot(path=FOLDER / f"{name}.png")


with serving() as (url, _), chromium() as browser:
    lesson = Visitor(browser, f"{url}/ndcg")
    lesson.page.locator(".js-plotly-plot .bars").first.wait_for()
    save(lesson, "ndcg")
    save(Visitor(browser, f"{url}/compare"), "compare")

    trainer = Visitor(browser, f"{url}/train")
    for preset, epochs in (("Defaults", 60), ("Repaired", 80)):
        trainer.page.get_by_role("button", name=preset).click()
        trainer.text(f"stopped at the limit of {epochs}").wait_for()
    save(trainer, "train")

    presenter = Visitor(browser, f"{url}/rmse?present=1", color_scheme="dark")
    presenter.press("Next step")
    presenter.press("Next step")
    save(presenter, "presenter")

    presenter.page.get_by_role("button", name="Ask the room").click()
    presenter.page.get_by_role("button", name="Send to the phones").click()
    code = presenter.page.locator(".lab-code").inner_text().replace(" ", "")
    for answer in ["1.18"] * 9 + ["1.4"] * 7 + ["1"] * 3 + ["2.65", "0.53", "1.8"]:
        phone = Visitor(browser, f"{url}/room?code={code}", **PHONE)
        phone.edit("RMSE", answer)
        phone.text("Sent:").wait_for()
        phone.page.context.close()
    presenter.press("Reveal")
    save(presenter, "room")
