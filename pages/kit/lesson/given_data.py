"""What a lesson works on when the reader has no table of their own on it, only settings."""

from dataclasses import dataclass
from typing import Generic

from pages.kit.lesson.lesson import Settings, Table
from pages.kit.session import visit


@dataclass(frozen=True)
class GivenData(Generic[Table, Settings]):
    """The runner takes this in place of an Example. Such a lesson has no cases, and its results are not cached."""

    name: str  # no other lesson on its page has this name
    table: Table  # what `solve` is given, such as trained models. None if the settings are all that it needs
    settings_kind: type[Settings]

    @property
    def settings(self) -> Settings:
        return visit.state(self.settings_kind)
