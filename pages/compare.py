from pages.components import frame, live, prose, scoreboard, server, state, text
from recsys_core import InputError
from recsys_core.holdout.comparison import compare
from recsys_core.holdout.scoreboard import rules_for, scoreboards
from recsys_core.holdout.split import split_for


@live.part
def work() -> None:
    scoreboard.protocol()
    example, workshop = state.example("compare"), server.workshop()
    try:
        parts = split_for(server.ratings_for("compare"), example)
        rules, size = rules_for(parts.train, example), 100 * len(parts.train) + 2**23
        comparison = server.finish(workshop.job(parts, compare(parts, example["seed"]), size))
        boards = server.finish(workshop.job((parts, rules), scoreboards(comparison, rules), size))
    except InputError as problem:
        text.error(problem)
        return
    scoreboard.table(boards[example["candidates"]])
    scoreboard.details(boards, example["candidates"], f"{parts.name}-{parts.source}")


frame.start("compare", "compare")
prose.show("question")
work()
prose.show("reading", "noise")
prose.depth("models")
frame.next_page()
