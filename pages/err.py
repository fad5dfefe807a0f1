from pages.components import frame, lesson, lesson_charts, prose, settings, state


def controls() -> None:
    settings.cut()
    settings.top_rating()
    settings.ties()


@state.live
def work() -> None:
    lesson.workbench("err", lesson_charts.stops, controls)


frame.start("err", "ranking")
prose.show("question")
work()
prose.show("reading", "limits")
prose.show("bridge")
frame.next_page()
