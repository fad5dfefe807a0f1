"""A lecture with every example and question worked out. This is what is presented, marked and printed."""

from dataclasses import dataclass

from recsys_core.practice.exercise import Exercise


@dataclass(frozen=True)
class PreparedEntry:
    title: str  # plain text, never empty
    words: str  # the lecturer's Markdown, which recsys_core.words makes safe
    page: str = ""  # the label of the page that its link opens, such as "NDCG" or "Training"
    link: str = ""  # such as "/ndcg?v=4&...", with the lecture's conventions
    # If the entry is an example on a lesson: its table, its task and its worked solution. A training run has none.
    example: Exercise | None = None
    findings: tuple[str, ...] = ()  # of that example: a sentence for each of its figures, and for what they say
    # If the entry is a question: an exercise with one answer, whose `words` are those of the entry.
    question: Exercise | None = None
    question_id: str = ""  # names the question in a hand-in. It stays the same when a key is corrected


@dataclass(frozen=True)
class PreparedLecture:
    title: str
    words: str  # that introduce it, in Markdown
    entries: tuple[PreparedEntry, ...]

    @property
    def questions(self) -> list[PreparedEntry]:
        """The entries that are questions. Everywhere, the first of them is called question 1."""
        return [entry for entry in self.entries if entry.question]
