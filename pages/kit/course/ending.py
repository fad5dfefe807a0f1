"""The exercise that ends a lesson. Solving it ticks the lesson in the menu."""

from functools import partial

import streamlit as st

from pages.kit import live, text
from pages.kit.course import answer_form, attempts, multiple_choice
from pages.kit.course.chosen_exercise import ChosenExercise
from pages.kit.lecture import adding, linked
from pages.kit.session import visit
from pages.kit.session.view import LessonProgress
from pages.kit.topic import MULTIPLE_CHOICE, EndExercise
from recsys_core.lecture.lecture import LectureEntry
from recsys_core.metrics.base import Conventions
from recsys_core.practice.exercise import Exercise


def exercise_of(ending: EndExercise, number: int) -> Exercise:
    """Return a lesson's exercise of this number, from 1."""
    return _chosen(ending, number).exercise()


def _chosen(ending: EndExercise, number: int) -> ChosenExercise:
    """Return the exercise as Practice would name it. One on NDCG has the discount that its lesson opens on."""
    seed = ending.first_seed + number - 1
    return ChosenExercise(metric=ending.kind, level=ending.level, seed=seed, discount=Conventions().discount)


def _as_entry(ending: EndExercise, number: int) -> LectureEntry:
    chosen = _chosen(ending, number)
    link = linked.link_to(visit.current().topic_named("practice"), [chosen])
    return LectureEntry(f"Exercise: {chosen.exercise().asked}", link=link)


def show() -> None:
    live.show("exercise", _draw)


def _draw() -> None:
    topic = visit.current().topic
    number = visit.state(LessonProgress, topic.name).exercise_number
    exercise_id = f"lesson-{topic.name}-{number}"
    is_just_solved = False
    with st.container(key="exercise"):
        st.subheader("Exercise", anchor=False)
        if topic.exercise == MULTIPLE_CHOICE:
            first, *_ = multiple_choice.read_questions(topic.read("questions.toml"))
            is_just_solved = multiple_choice.show(first, exercise_id)
        elif topic.exercise:
            is_just_solved = answer_form.show(exercise_of(topic.exercise, number), topic.exercise.kind, exercise_id)
            attempt = attempts.in_tab(exercise_id).read()
            with text.row():
                if attempt.checked or attempt.is_solution_open:
                    st.button("Another exercise", on_click=_open_exercise, args=(topic.name, number + 1))
                adding.show_question_button(partial(_as_entry, topic.exercise, number), exercise_id)
        if is_just_solved:
            text.tell_scripts("lab-solved", topic.name)  # assets/ticks.js keeps the ticks


def _open_exercise(lesson: str, number: int) -> None:
    visit.put(visit.state(LessonProgress, lesson).changed(exercise_number=number), lesson)
