"""The field's terms and their definitions, from terms.toml.

Prose marks a term with double brackets. Where its words differ from the term's name, the name follows a bar:

    The model [[overfits|overfitting]] its [[training set]].

`link_terms` turns each mark into a Markdown link, and assets/terms.js shows the definition beside that link.
"""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pages.kit.topic import read_beside

MARK = re.compile(
    r"""
    \[\[
    (?P<words> [^]|]+ )           # as they stand in the sentence
    (?: \| (?P<name> [^]|]+ ) )?  # and perhaps a bar and the term's name
    \]\]
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Term:
    """One entry of the glossary. terms.toml explains the fields."""

    name: str
    means: str
    short: str = ""
    also: Sequence[str] = ()
    lesson: str = ""

    @property
    def heading(self) -> str:
        """The name with its abbreviation, such as "Mean absolute error (MAE)"."""
        return f"{self.name} ({self.short})" if self.short else self.name

    @property
    def anchor(self) -> str:
        """What a link to the term has after its #, such as "term-test-set"."""
        return "term-" + re.sub(r"\W+", "-", self.name.lower())

    @property
    def all_names(self) -> list[str]:
        return [name for name in (self.name, self.short, *self.also) if name]


def terms() -> list[Term]:
    """Return every term, in alphabetical order."""
    return _parse(read_beside(__file__, "terms.toml"))


@lru_cache(maxsize=1)
def _parse(source: str) -> list[Term]:
    parsed = [Term(name, **entry) for name, entry in tomllib.loads(source).items()]
    return sorted(parsed, key=lambda term: term.name.lower())


def by_name() -> dict[str, Term]:
    """Return the terms by each of their names, in lower case."""
    return {name.lower(): term for term in terms() for name in term.all_names}


def marked_term(mark: re.Match[str], known: dict[str, Term]) -> Term | None:
    """Return the term that a mark names, in the singular or with an s. `known` is what `by_name` returned."""
    on_one_line = " ".join((mark["name"] or mark["words"]).split())
    name = on_one_line.lower()
    return known.get(name) or known.get(name.removesuffix("s"))


def link_terms(prose: str) -> str:
    """Return the prose with each mark as a Markdown link. A mark that names no term becomes its plain words."""
    known = by_name()

    def link(mark: re.Match[str]) -> str:
        term = marked_term(mark, known)
        return f"[{mark['words']}](#{term.anchor})" if term else mark["words"]

    return MARK.sub(link, prose)


def without_marks(prose: str) -> str:
    """Return the prose with each mark as its plain words, for a place that has no glossary, such as paper."""
    return MARK.sub(lambda mark: mark["words"], prose)
