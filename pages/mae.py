from pages.components import frame, lesson, lesson_charts, live, prose, settings
from recsys_core.worked.steps import Worked


def figures(worked: Worked) -> dict[str, str]:
    return {"As a share of the scale": f"{worked.parts['share']:.1%}"}


@live.part
def work() -> None:
    lesson.workbench("mae", lesson_charts.errors, settings.scale, figures)


frame.start("mae", "accuracy")
prose.show("question")
work()
prose.show("reading", "limits")
prose.depth("original")
frame.next_page()
