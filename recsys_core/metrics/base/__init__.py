"""What the metrics are built from."""

from recsys_core.metrics.base import mistakes
from recsys_core.metrics.base.batch import Judgements, Pairs, RankedBatch, conventions_of_list, one_list, one_user, rank
from recsys_core.metrics.base.conventions import DISCOUNTS, EVERY_RATING, GAINS, TIES, WORDS, Conventions
from recsys_core.metrics.base.gaps import Terms
from recsys_core.metrics.base.hits import Hits, first_hits
from recsys_core.metrics.base.mean import mean_over_users
from recsys_core.metrics.base.metric import Metric, Needs, Scores
from recsys_core.metrics.base.order import Tally, lead, tally_columns
from recsys_core.metrics.base.ranked_list import RankedList, Tie
