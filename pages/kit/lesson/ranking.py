"""The lessons on ranked lists: one list or several, each a picture to re-rank, with any one of them worked out."""

import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from pages.kit import prose
from pages.kit.board import mount, parts
from pages.kit.board.mount import Action, Part
from pages.kit.board.parts import Button
from pages.kit.lesson import pictures, written
from pages.kit.lesson.base import Answer, Lesson, Settings
from pages.kit.lesson.pictures import Measure, Scored
from pages.kit.session import visit
from pages.kit.state import choice, default, number
from pages.kit.steps import presenter
from pages.kit.table import lists
from pages.kit.table.ranked import TABLE, OneList, Ranked
from pages.kit.topic import Topic
from recsys_core import limits, notation
from recsys_core.messages import InputError, Note
from recsys_core.metrics import METRICS
from recsys_core.metrics.base import DISCOUNTS, GAINS, TIES, Conventions, Metric, RankedList, mean_over_users
from recsys_core.metrics.base.ranked_list import TIE_RULES
from recsys_core.practice import offers
from recsys_core.practice.exercise import Exercise
from recsys_core.practice.on_metrics.figures import list_figures, mean_figure
from recsys_core.practice.on_metrics.questions import question_on_lists, table_of_lists
from recsys_core.worked import Row, Worked, result


def k(start: int | None = None) -> Any:
    return number("k", start, 1, limits.LESSON_ROWS, empty="whole list", tip="The last rank that counts")


def threshold() -> Any:
    return number("Relevant from", 4, 0, 100, 0.5, tip="An item is relevant if its actual rating is this or more")


def ties() -> Any:
    return choice("Ties", "average", {rule: TIE_RULES[rule] for rule in TIES}, "How equal predictions are ranked")


def gain() -> Any:
    return choice("Gain", "linear", GAINS, "What an item is worth, from its actual rating")


def discount() -> Any:
    return choice("Discount", "jarvelin", DISCOUNTS, "What a gain is multiplied by, for its rank")


def measure(label: str, start: str, measures: Mapping[str, Measure]) -> Any:
    return choice(label, start, {key: each.label for key, each in measures.items()})


class RankingSettings(Settings):
    """A lesson adds the conventions that it reads, and `measure` if it has several."""

    case: Ranked | None = None
    opened: int = number("List", 0, 0, limits.LESSON_ROWS)  # the one that is worked out

    def conventions(self, table: Ranked) -> Conventions:
        chosen: dict[str, Any] = {name: value for name, value in self if name in Conventions.__dataclass_fields__}
        if table.binary:
            chosen["threshold"] = 1
        return Conventions(**chosen, max_rating=table.scale.high)


@dataclass(frozen=True, kw_only=True)
class ListsAnswer(Answer):
    scored: Sequence[Scored | None]  # for each list
    means: Mapping[str, Worked[Any]]  # by measure, where there are several lists
    opened: Scored


@dataclass(frozen=True, eq=False, kw_only=True)
class RankingLesson(Lesson[Ranked]):
    data: type[Ranked] = Ranked
    measures: Mapping[str, Measure]
    together: bool = True  # whether all its measures are shown, or only the one that is worked out
    draw_chart: Callable[[Scored, Sequence[Scored]], None]  # of the open list, among all
    beside: Callable[[Scored], Mapping[str, str]] = lambda scored: {}  # further figures
    more_to_ask: Callable[[Mapping[str, RankedList]], offers.Figures] = (
        lambda lists: {}
    )  # of a room, besides its measures
    needs_top: bool = False  # whether the top of the scale changes its result

    def topic(self, file: str, label: str, title: str, place: int) -> Topic:
        return replace(super().topic(file, label, title, place), by_hand=partial(written.from_link, self.kind))

    def chosen(self, settings: Any) -> str:
        return str(getattr(settings, "measure", next(iter(self.measures))))

    # Working out.

    def work(self, table: Ranked, settings: Any) -> ListsAnswer:
        if self._must_ask_top(table):
            raise InputError(
                "What is the top rating on your scale? The result depends on it. The highest grade here is "
                f"{table.highest_grade:g}, but the scale may go higher. Choose below, or set Top rating."
            )
        chosen, conventions = self.chosen(settings), settings.conventions(table)
        keys, every = list(self.measures) if self.together else [chosen], table.lists(conventions.ties)
        scored = [
            Scored(
                one.name or "This list",
                ranked_list,
                {key: self.measures[key].work(ranked_list) for key in keys},
                chosen,
            )
            if ranked_list
            else None
            for one, ranked_list in ((one, one.ranked_list(conventions)) for one in every)
        ]
        if not (found := [each for each in scored if each]):
            raise InputError("There is no complete row to score. Fill one in, paste a list, or press Reset.")
        opened = scored[min(settings.opened, len(scored) - 1)] or found[0]
        notes = [note for one in every for note in one.notes()]
        if every[0].name is None and len(every) == 1:
            figures = _figures(opened.workings, chosen) | dict(self.beside(opened))
            notes, sides = notes + opened.notes(), list(figures)[1:]
            return ListsAnswer(figures, [opened.worked], notes, sides=sides, scored=scored, means={}, opened=opened)
        means = {key: mean_over_users({each.name: each.workings[key] for each in found}) for key in keys}
        notes += [Note(f"{opened.name}: {note}", note.level) for note in opened.notes()] + [*means[chosen].notes]
        rivals = {f"{each.worked.name} of {each.name}": result(each.worked.value) for each in found if len(found) == 2}
        titles = f"{opened.name}: {opened.worked.name} = {result(opened.worked.value)}", "The mean over all lists"
        headline = {chosen: means[chosen]} if rivals and len(means) > 2 else means  # the list of lists has the rest
        figures, calculations = rivals | _figures(headline, chosen), (opened.worked, means[chosen])
        sides = [mean.name for key, mean in means.items() if key != chosen]
        return ListsAnswer(
            figures, calculations, notes, titles, bool(rivals), sides=sides, scored=scored, means=means, opened=opened
        )

    def question(self, answer: Answer) -> Exercise:
        """Of two rivals, it asks for the first."""
        assert isinstance(answer, ListsAnswer)
        found, chosen = [each for each in answer.scored if each], answer.opened.chosen
        metric, asked = self._metric(chosen), found[:1] if answer.is_pair else found
        workings = [asked[0].worked] if answer.is_pair else answer.calculations
        return question_on_lists(metric, {each.name: each.ranked_list for each in asked}, workings, answer.result)

    def offer(self, answer: Answer) -> offers.Offer:
        """Offer every measure of the page, as a mean and for each list."""
        assert isinstance(answer, ListsAnswer)
        every, chosen = {each.name: each.ranked_list for each in answer.scored if each}, answer.opened.chosen
        others: offers.Figures = {}
        for key in dict.fromkeys((chosen, *self.measures)):
            for find in (mean_figure, list_figures):
                others |= find(self._metric(key), self.measures[key].work, every)
        others |= self.more_to_ask(every)
        return offers.Offer(self.question(answer), others, table_of_lists(self._metric(chosen), every))

    def _metric(self, measure: str) -> Metric:
        """Return the metric of a measure. One that is only a stage, such as DCG, belongs to the lesson's own."""
        return METRICS[measure if measure in METRICS else self.name]

    @lru_cache(maxsize=64)  # noqa: B019
    def formula(self, settings: Any) -> str:
        ranked_list = RankedList([Row("", 0, 0)], settings.conventions(default(Ranked)))
        return self.measures[self.chosen(settings)].work(ranked_list).formula

    def symbols(self) -> str:
        return prose.section(f"symbols-{self.chosen(self.settings)}", default=super().symbols())

    def chart(self, answer: Answer) -> None:
        assert isinstance(answer, ListsAnswer)
        self.draw_chart(answer.opened, [each for each in answer.scored if each])

    # Lists as courses write them.

    def case(self, changes: Mapping[str, Any]) -> Any:
        settings = super().case({name: value for name, value in changes.items() if name != "list"})
        if "list" not in changes:
            return settings
        return written.whole(settings).changed(case=Ranked.written(changes["list"]), opened=settings.opened)

    def _paste(self, action: Action) -> None:
        """Replace the lists, keep the settings that the reader has chosen, and say what else had to change."""
        shown, settings = self.table, self.settings
        is_changed_case = settings.case and not any(settings.is_like(each) for _, each in self._offered().values())
        has_scale_of_its_own = is_changed_case and shown.max_rating != default(Ranked).max_rating
        table = written.pasted(action.text, shown if has_scale_of_its_own else visit.state(self.data), self.needs_top)
        if is_changed_case:  # its settings are the reader's now
            visit.edit(self.kind, case=None)
        visit.replace(table)
        presenter.hide(self.name)
        if not self.settings.is_like(settings.changed(case=None)):
            mount.tell("The case is closed, and your own settings are back.")
        self._tell_of_scale(shown, table, notation.has_marks(action.text))

        is_k_kept = "k" in self._chosen_by_reader or written.whole(self.settings).is_like(self.settings)
        if not is_k_kept:
            mount.tell(f"The whole list is scored. For the top {self.settings.k} again, set k.")
            visit.edit(self.kind, k=None)
        visit.edit(self.kind, opened=0)

    def _tell_of_scale(self, before: Ranked, after: Ranked, has_marks: bool) -> None:
        if after.binary:
            if not (before.binary or has_marks):
                mount.tell("The list has only 0 and 1, so 1 means relevant and 0 means not relevant.")
        elif after.max_rating != before.max_rating and not self._must_ask_top(after):
            change = f"Top rating was {before.max_rating:g}, and is now {after.max_rating:g}."
            mount.tell(f"{change} The highest grade in the list is {after.highest_grade:g}.")

    def _must_ask_top(self, table: Ranked) -> bool:
        return self.needs_top and table.is_top_guessed and not table.binary

    def _tops(self) -> Part:
        """Return a button for each likely top of the scale."""
        likely = {max(1, math.ceil(self.table.highest_grade)), self.table.max_rating}
        offered = [
            Button(f"top-{top:g}", f"The top rating is {top:g}", "", partial(self.set, "max_rating", float(top)))
            for top in sorted(likely)
        ]
        return parts.buttons("tops", offered)

    @property
    def _chosen_by_reader(self) -> dict[str, object]:
        """The settings that the reader has set since the last Reset. One may equal the lesson's own."""
        return visit.memory(dict, f"chosen-{self.name}")

    def set(self, name: str, value: object) -> None:
        super().set(name, value)
        self._chosen_by_reader[name] = value
        if name == "max_rating":
            super().set("is_top_guessed", False)

    def reset(self) -> None:
        super().reset()
        self._chosen_by_reader.clear()

    # The board.

    def _list(self, index: int) -> OneList:
        every = self.table.lists(getattr(self.settings, "ties", "average"))
        return every[min(index, len(every) - 1)]

    def open(self, index: int) -> None:
        visit.look(self.kind, opened=index)

    def _add_list(self) -> None:
        self.put(TABLE.check(lists.with_copy(self.table, self._list(self.settings.opened))))
        self.open(len(self.table.names()) - 1)

    def _cut(self, text: str) -> None:
        if "k" in self.kind.model_fields:
            self.set("k", parts.setting(self.kind, "k", text))

    def _editor(self, index: int) -> lists.ListEditor:
        told: dict[str, Any] = {
            "current": partial(self._list, index),
            "cut": self._cut,
            "touched": partial(self.open, index),
        }
        return lists.ListEditor(TABLE, lambda: self.table.table, self.put, "Item", **told)

    def parts(self, answer: Answer | None, notes: Part) -> list[Part]:
        assert answer is None or isinstance(answer, ListsAnswer)
        table, settings = self.table, self.settings
        every, chosen = table.lists(getattr(settings, "ties", "average")), self.measures[self.chosen(settings)]
        opened = min(settings.opened, len(every) - 1)
        board = [self._tabs()] if len(self.measures) > 1 and "measure" in self.kind.model_fields else []
        if len(every) > 1:
            board.append(self._summary(every, answer, opened))
        cuts, is_revealed = "k" in self.kind.model_fields and chosen.cuts, bool(answer and self.is_revealed(answer))
        view = pictures.View(chosen, settings.k if cuts else None, cuts, len(every) == 2, is_revealed)
        for index in range(2) if view.is_pair else [opened]:
            board.append(
                pictures.table(self._editor(index), every[index], answer.scored[index] if answer else None, view, index)
            )
        if answer and chosen.plot:
            board.append(chosen.plot(answer.opened.worked))
        more = (
            Button("paste", "Paste a list", "Take a problem as a course writes it, such as R N R"),
            Button("copy", "Add a list", "Another user, or another system. It starts as a copy", self._add_list),
        )
        paste = Part("paste", "paste", {"label": "The list, in rank order", "examples": written.EXAMPLES}, self._paste)
        board.append(notes)
        if self._must_ask_top(table):
            board.append(self._tops())
        return [*board, self._fields(answer, chosen), self.tools(*more), paste]

    def _tabs(self) -> Part:
        offered = [
            Button(key, each.label, each.tip, partial(self.set, "measure", key), key == self.chosen(self.settings))
            for key, each in self.measures.items()
        ]
        return parts.buttons("measures", offered, self.kind.about("measure").label)

    def _summary(self, every: Sequence[OneList], answer: ListsAnswer | None, opened: int) -> Part:
        columns, footer = {"List": [one.name or "No name" for one in every]}, []
        if len(self.measures) <= 2 or not self.together:  # otherwise there is no room
            columns["Ratings, in rank order"] = [
                textwrap.shorten(one.as_written(), 40, placeholder=" …") for one in every
            ]
        if answer and self.is_revealed(answer):
            keys = list(answer.means) if presenter.shows_sides(self.name) else [answer.opened.chosen]
            for key in keys:
                columns[answer.opened.workings[key].name] = [
                    result(each.workings[key].value) if each else "left out" for each in answer.scored
                ]
            footer = [
                "Mean",
                *[""] * (len(columns) - len(keys) - 1),
                *(result(answer.means[key].value) for key in keys),
            ]
        return parts.choices("lists", "Each list's value. Choose one to work out", columns, opened, self.open, footer)

    def _fields(self, answer: ListsAnswer | None, chosen: Measure) -> Part:
        """Ties and the scale are folded away until they matter."""
        table, settings = self.table, self.settings
        unused = ["case", "opened", "measure", "table", "is_top_guessed"]
        if table.binary:
            unused += written.SCALE_SETTINGS
        shown = {
            name: state for state in (settings, table) for name, _ in state if name not in (*unused, *chosen.ignores)
        }
        has_ties = answer and any(each and each.ranked_list.has_ties for each in answer.scored)
        matters = {
            "ties": has_ties or getattr(settings, "ties", "average") != "average",
            "max_rating": self.needs_top or not answer,
            "binary": table.binary and not answer,
        }
        return parts.fields(shown, self.set, [name for name, does in matters.items() if not does])


def _figures(workings: Mapping[str, Worked[Any]], first: str) -> dict[str, str]:
    return {worked.name: result(worked.value) for worked in (workings[first], *workings.values())}
