"""What the topics share. A lesson needs only the names gathered here."""

from pages.kit import charts, controls, live, prose, sources, text
from pages.kit.jobs import waiting
from pages.kit.session import address, visit
from pages.kit.state import Cells, State, Table, choice, number
from pages.kit.steps import calculation, explorer
from pages.kit.steps.lesson import Lesson
from pages.kit.table import editor, rows
from pages.kit.topic import Topic, later
