"""Takes the screenshots in docs/images, from a server of its own. Needs Chromium on PATH.

uv run python -m scripts.screenshots
"""

from playwright.sync_api import Browser

from harness import ROOT
from harness.browser import PHONE, Student, Visitor, chromium
from harness.server import serving

FOLDER = ROOT / "docs" / "images"
# What a class answers for the RMSE, and how many students give each answer. The first is right.
ANSWERS = {"1.18": 9, "1.4": 7, "1": 3, "2.65": 1, "0.53": 1, "1.8": 1}


def save(visitor: Visitor, name: str) -> None:
    visitor.page.mouse.move(0, 0)  # so that no tooltip shows
    visitor.settle()
    visitor.page.screenshot(path=FOLDER / f"{name}.png")


def lesson(browser: Browser, url: str) -> None:
    reader = Visitor(browser, f"{url}/ndcg")
    save(reader, "ndcg")


def training(browser: Browser, url: str) -> None:
    """Save Training when its first run has learnt, and again when it has unlearnt."""
    reader = Visitor(browser, f"{url}/train")
    reader.watch("Train")
    save(reader, "train")
    reader.watch("Train longer")
    save(reader, "unlearning")


def editor(browser: Browser, url: str) -> None:
    """Save the page Lecture, with a question of a ready-made lecture being edited."""
    lecturer = Visitor(browser, f"{url}/lecture?open=metrics")
    lecturer.press("Make my own copy")
    with lecturer.rerun():
        lecturer.table("The lecture's entries").get_by_text("Question: ").first.click()
    save(lecturer, "lecture")


def presenting(browser: Browser, url: str) -> None:
    """Save a presenter's view of a lesson, and then the room's answers to its question."""
    presenter = Visitor(browser, f"{url}/rmse?present=1", color_scheme="dark")
    presenter.press("Next step")
    presenter.press("Next step")
    save(presenter, "presenter")

    presenter.page.get_by_role("button", name="Ask the room").click()
    presenter.page.get_by_role("button", name="Send to the phones").click()
    code = presenter.page.locator(".lab-code").inner_text().replace(" ", "")
    for answer, students in ANSWERS.items():
        for _ in range(students):
            phone = Student(browser, f"{url}/join?code={code}", **PHONE)
            phone.edit("RMSE", answer)
            phone.text("Sent:").wait_for()
            phone.page.context.close()
    presenter.press("Reveal")
    save(presenter, "room")


def main() -> None:
    with serving() as (url, _), chromium() as browser:
        lesson(browser, url)
        save(Visitor(browser, f"{url}/neighbours"), "neighbours")
        save(Visitor(browser, f"{url}/compare"), "compare")
        training(browser, url)
        presenting(browser, url)
        editor(browser, url)


if __name__ == "__main__":
    main()
