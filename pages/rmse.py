from pages.components import frame, lesson, lesson_charts, live, prose, settings, state
from recsys_core.examples.lessons import LESSONS
from recsys_core.worked.printing import result
from recsys_core.worked.steps import Worked


def mae() -> Worked:
    return LESSONS["mae"].work(state.example("accuracy"))


def figures(worked: Worked) -> dict[str, str]:
    return {"As a share of the scale": f"{worked.parts['share']:.1%}", "MAE": result(mae().value)}


@live.part
def work() -> None:
    lesson.workbench("rmse", lambda rmse: lesson_charts.error_shares(mae(), rmse), settings.scale, figures)


frame.start("rmse", "accuracy")
prose.show("question")
work()
prose.show("reading", "limits")
prose.depth("why", "original")
frame.next_page()
