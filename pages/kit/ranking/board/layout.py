"""The board of a ranking lesson. It shows one list, two side by side, or a table of lists above the open one."""

import math
from collections.abc import Mapping
from functools import partial

from pages.kit.board import parts
from pages.kit.board.actions import WriteText
from pages.kit.board.part import Part
from pages.kit.board.parts import Button
from pages.kit.ranking import edits, written
from pages.kit.ranking.board import list_picture, settings_row, strip, summary
from pages.kit.ranking.board.list_picture import ListView
from pages.kit.ranking.edits import RankingExample
from pages.kit.ranking.solution import Measures, RankingScene
from pages.kit.ranking.table import OneList, Ranked
from pages.kit.session import visit

PASTE = Button("paste", "Paste a list", "Enter a problem from your course, such as R N R")


def board(example: RankingExample, measures: Measures, scene: RankingScene) -> list[Part]:
    """Return the parts of the board, from the top."""
    lists = scene.table.lists(scene.settings.conventions(scene.table).ties)
    opened = min(scene.settings.opened, len(lists) - 1)
    shown = [0, 1] if len(lists) == 2 else [opened]
    measure = measures.by_key[measures.chosen(scene.settings)]

    drawn = []
    if scene.settings.has("measure") and measures.are_shown_together:
        drawn.append(parts.fields({"measure": scene.settings}, example.set, name="measure"))
    if len(lists) > 1:
        drawn.append(summary.part(scene, lists, opened, partial(edits.open_list, example), measures))
    drawn += _lists(example, measures, scene, {index: lists[index] for index in shown})
    drawn.append(scene.notes)
    if scene.result and measure.plot and (scene.visible.result or not measure.plot_gives_result_away):
        drawn.append(measure.plot(scene.result.opened.worked))
    if measures.further_parts:
        drawn += measures.further_parts(scene.table)
    if measures.must_ask_top(scene.table):
        drawn.append(_likely_tops(example, scene.table))
    drawn.append(settings_row.part(example, measures, scene, lists[opened]))
    has_strip = any(strip.suits(lists[index]) for index in shown)
    return [*drawn, _tools(example, scene, has_strip), paste_box(example, measures)]


def _lists(
    example: RankingExample, measures: Measures, scene: RankingScene, lists_by_index: Mapping[int, OneList]
) -> list[Part]:
    """Return these lists, each as a table or as a strip."""
    measure = measures.by_key[measures.chosen(scene.settings)]
    has_cutoff = scene.settings.has("k") and measure.stops_at_k
    k = scene.settings.cutoff if has_cutoff else None
    view = ListView(measure, has_cutoff, k, len(lists_by_index) == 2, shows_numbers=scene.visible.result)
    drawn = []
    for place, (index, one) in enumerate(lists_by_index.items()):
        scored = scene.result.by_list[index] if scene.result else None
        is_worked_out = scene.result is not None and scored is scene.result.opened
        editor = edits.list_editor(example, measures, index)
        if strip.suits(one) and not visit.state(strip.ShowsRows).is_on:
            drawn.append(strip.part(f"strip-{place}", editor, one, scored, view))
        else:
            drawn.append(list_picture.part(f"table-{place}", editor, one, scored, view, is_worked_out))
    return drawn


def _likely_tops(example: RankingExample, table: Ranked) -> Part:
    """Return a button for each likely top of the scale: the highest grade, and the usual top above it."""
    likely = {max(1, math.ceil(table.highest_grade)), table.max_rating}
    buttons = []
    for top in sorted(likely):
        choose = partial(edits.set_field, example, "max_rating", float(top))
        buttons.append(Button(f"top-{top:g}", f"The top rating is {top:g}", "", choose))
    return parts.buttons("tops", buttons)


def _tools(example: RankingExample, scene: RankingScene, has_strip: bool) -> Part:
    """Return Undo, Redo and Reset, and the buttons that paste a list, add one, or show a strip's rows."""
    tip = "Add a list for another user, query or system. It starts as a copy of this list"
    is_folded = scene.is_away_from("users") and len(scene.table.names()) == 1
    buttons = [PASTE, Button("copy", "Add a list", tip, partial(edits.add_list, example), is_folded=is_folded)]
    if has_strip:
        is_on = visit.state(strip.ShowsRows).is_on
        switch = partial(visit.put, strip.ShowsRows(is_on=not is_on))
        label = "Show as letters" if is_on else "Show as a table"
        buttons.append(Button("rows", label, "In a table, you can move, add and remove rows", switch))
    return example.tools(*buttons, reset=partial(edits.reset, example))


def paste_box(example: RankingExample, measures: Measures) -> Part:
    """Return the box that Paste a list unfolds."""

    def use(action: WriteText) -> None:
        edits.paste_lists(example, measures, action.text)

    examples = [*written.EXAMPLES, *measures.paste_examples]
    return parts.paste_box("list", "The list, in rank order", "R N R N N", examples, use)
