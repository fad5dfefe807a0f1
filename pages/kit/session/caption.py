"""A lecturer's own title and question, which stand in for a page's. They are plain text, in links and in files."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from recsys_core import limits
from recsys_core.messages import InputError

LONGEST = {"title": limits.TITLE_CHARACTERS, "question": limits.QUESTION_CHARACTERS}


@dataclass(frozen=True)
class Caption:
    title: str = ""
    question: str = ""

    @classmethod
    def read(cls, values: Mapping[str, object]) -> Self:
        found = {}
        for name, longest in LONGEST.items():
            if not isinstance(words := values.get(name, ""), str) or len(words) > longest:
                raise InputError(f"The {name} must be text of up to {longest} characters. Shorten it.")
            found[name] = " ".join(words.encode(errors="replace").decode().split())
        return cls(**found)

    @property
    def written(self) -> dict[str, str]:
        return {name: words for name, words in vars(self).items() if words}
