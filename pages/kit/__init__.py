"""What the topics share."""

from pages.kit import charts, controls, files, live, prose, sources, text
from pages.kit.board import drawing, mount, parts
from pages.kit.jobs import waiting
from pages.kit.lesson import base, method, pictures, ranking
from pages.kit.lesson.accuracy import Accuracy, AccuracyLesson, AccuracySettings
from pages.kit.lesson.base import Answer
from pages.kit.lesson.method import MethodLesson, RealPart
from pages.kit.lesson.pictures import Measure, Scored
from pages.kit.lesson.ranking import RankingLesson, RankingSettings
from pages.kit.lesson.two_tables import TwoTableLesson
from pages.kit.session import address, crossing, history, visit
from pages.kit.state import Cells, State, Table, choice, default, number
from pages.kit.steps import calculation, explorer, presenter
from pages.kit.table import bounded, cells, editor
from pages.kit.table.bounded import Bound, Bounded
from pages.kit.table.editor import Picture
from pages.kit.table.rated import Rated
from pages.kit.topic import Topic, later
