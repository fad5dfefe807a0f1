"""What the metrics are built from. Each metric's module imports what it needs from here.

For every metric:
    metric.py          `Metric`, the record by which the rest of the project knows a metric
    conventions.py     `Conventions`: k, the threshold of relevance, and the other choices

For scoring many users at once:
    batch.py           their lists, in flat arrays
    arguments.py       the check of one caller's list, which becomes a batch of one user
    scores.py          each user's value, and the mean
    cascade.py         ERR's average over the orders of a tie

For worked steps and exercises:
    ranked_list.py     one user's rows in rank order
    hits.py            the steps shared by precision, recall and the like
    rating_errors.py   the steps shared by MAE and RMSE
    item_pairs.py      the counting shared by AUC and Kendall's tau
    mean.py            the mean over users, as a worked calculation
    mistakes.py        students' common mistakes
"""

from recsys_core.metrics.base import mistakes
from recsys_core.metrics.base.arguments import conventions_of_list, one_list, one_user
from recsys_core.metrics.base.batch import Judgements, Pairs, RankedBatch, rank
from recsys_core.metrics.base.conventions import DISCOUNTS, EVERY_RATING, GAINS, TIES, WORDS, Conventions
from recsys_core.metrics.base.hits import Hits, first_hit_chances
from recsys_core.metrics.base.item_pairs import Tally, net_wins, tally_columns
from recsys_core.metrics.base.mean import mean_over_users
from recsys_core.metrics.base.metric import Metric, Needs
from recsys_core.metrics.base.ranked_list import RankedList, Tie, rating_or_zero
from recsys_core.metrics.base.rating_errors import Terms
from recsys_core.metrics.base.scores import Scores
