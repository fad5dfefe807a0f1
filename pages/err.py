from pages.components import frame, lesson, lesson_charts, live, prose, settings


def controls() -> None:
    settings.cut()
    settings.top_rating()
    settings.ties()


@live.part
def work() -> None:
    lesson.workbench("err", lesson_charts.stops, controls)


frame.start("err", "ranking")
prose.show("question")
work()
prose.show("reading", "limits")
prose.show("bridge")
frame.next_page()
