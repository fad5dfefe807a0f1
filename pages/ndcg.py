from pages.components import frame, lesson, lesson_charts, live, prose, settings
from recsys_core.worked.printing import result
from recsys_core.worked.steps import Worked


def controls() -> None:
    settings.gain_and_discount()
    settings.ties()
    settings.cut()
    settings.top_rating()


def figures(worked: Worked) -> dict[str, str]:
    return {name: result(value) for name, value in worked.parts.items() if name.endswith("order")}


@live.part
def work() -> None:
    lesson.workbench("ndcg", lesson_charts.gains, controls, figures)


frame.start("ndcg", "ranking")
prose.show("question")
work()
prose.show("reading", "limits")
prose.depth("conventions", "original")
frame.next_page()
