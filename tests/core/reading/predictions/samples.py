"""The same predictions in every form that courses and libraries write, with the ratings that judge them."""

import json

import pandas as pd

from tests.saving import parquet

# Every form below lists 14, 15, 17 for user 1, and 12, 11, 15 for user 2. The hits are second and first: MRR is 3/4.
# With the lists upside down it is (1/2 + 1/3) / 2.
TRUTH = pd.DataFrame({"user": [1, 1, 2, 2], "item": [15, 17, 12, 11], "rating": [5, 1, 4, 2]})
LISTS = {1: {14: 4.5, 15: 4.0, 17: 2.0}, 2: {12: 4.5, 11: 3.0, 15: 2.5}}
ROWS = [(user, item, score, rank) for user, row in LISTS.items() for rank, (item, score) in enumerate(row.items(), 1)]

# Two users, who each rated the same four items.
RATED = pd.DataFrame({"user": list("aaaabbbb"), "item": list("wxyz") * 2, "rating": [5, 4, 2, 1, 1, 2, 4, 5]})


def long(heading, form, rows=ROWS):
    """Return a file with a line for each prediction.

    In `form`, u is the user, i the item, s the score and r the rank. z is the rank from 0, and v the user from 0.
    """
    lines = [form.format(u=u, i=i, s=s, r=r, z=r - 1, v=u - 1) for u, i, s, r in rows]
    return _file(heading, lines)


def lists(heading, form):
    """Return a file with a line for each user, which `form` makes of the user and their scores by item."""
    return _file(heading, [form(user, scores) for user, scores in LISTS.items()])


def _file(heading, lines):
    if heading:
        lines = [heading, *lines]
    return "".join(f"{line}\n" for line in lines)


FORMS = {
    "Surprise": long("uid,iid,r_ui,est,details", "{u},{i},3,{s},{{}}", ROWS[::-1]),
    "LensKit": long("item_id,score,user_id,rank", "{i},{s},{u},{r}", ROWS[::-1]),
    "Microsoft": long("userID,itemID,prediction", "{u},{i},{s}", ROWS[::-1]),
    "ranks, upside down": long("user,item,rank", "{u},{i},{r}", ROWS[::-1]),
    "ranks under any heading": long("user,item,place", "{u},{i},{z}"),
    "ranks before scores": long("", "{u} {i} {r} {s}"),
    "ranks that settle ties": long("user,item,score,rank", "{u},{i},5,{r}", ROWS[::-1]),
    "predicted ranks beside true ones": long("user,item,true_rank,pred_rank", "{u},{i},{s},{r}0", ROWS[::-1]),
    "another kind of rank": long("user,item,score,popularity_rank", "{u},{i},{s},{s}"),
    "a predicted label": long("user,item,label,pred_label", "{u},{i},{r},{s}"),
    "a history beside": lists("u,history,recommendations", lambda u, row: f'{u},"[17, 11]","{[*row]}"'),
    "an error beside": long("user,item,svd,prediction_error", "{u},{i},{s},{r}.5"),
    "distances": long("user,item,cosine_dist", "{u},{i},0.{r}", ROWS[::-1]),
    "a true score beside": long("user,item,true_score,score", "{u},{i},{r},{s}"),
    "a run with any second field": long("", "{u} 4.5 {i} 0 {s} mine", ROWS[::-1]),
    "Kaggle": lists("Id,Expected", lambda u, row: f"{u},{' '.join(map(str, row))}"),
    "commas after a tab": lists("", lambda u, row: f"{u}\t{','.join(map(str, row))}"),
    "bars": lists("user,top", lambda u, row: f"{u},{'|'.join(map(str, row))}"),
    "numpy's array": lists(",user,recs", lambda u, row: f"{u - 1},{u},[{' '.join(map(str, row))}]"),
    "numpy's numbers": lists("user,recs", lambda u, row: f'{u},"[{", ".join(f"np.int64({i})" for i in row)}]"'),
    "strings": lists("user,recs", lambda u, row: f'{u},"{list(map(str, row))}"'),
    "tuples": lists("user,recs", lambda u, row: f'{u},"{list(row.items())}"'),
    "a dictionary": lists("user,recs", lambda u, row: f'{u},"{dict(reversed(row.items()))}"'),
    "Mahout": lists("", lambda u, row: f"{u}\t[{','.join(f'{i}:{s}' for i, s in row.items())}]"),
    "two lists": lists("user,items,scores", lambda u, row: f'{u},"{[*row][::-1]}","{[*row.values()][::-1]}"'),
    "the truth beside": lists("user,actual,predicted", lambda u, row: f'{u},"[17, 11]","{[*row]}"'),
    "across": lists("user,rec1,rec2,rec3", lambda u, row: ",".join(map(str, (u, *row)))),
    "a matrix": pd.DataFrame(LISTS).T.to_csv(),
}  # fmt: skip
FILES = {
    "JSON lists": json.dumps({user: list(row) for user, row in LISTS.items()}),
    "JSON pairs": json.dumps([{"user": user, "recs": list(row.items())} for user, row in LISTS.items()]),
    "JSON ranks": json.dumps({u: [{"rank": r, "item": i} for v, i, _, r in ROWS[::-1] if v == u] for u in LISTS}),
    "JSON twice nested": json.dumps({u: {"recommended": [*row], "scores": [*row.values()]} for u, row in LISTS.items()}),
    "Spark's Parquet": parquet(pd.DataFrame({"userId": LISTS.keys(), "recommendations": [[{"movieId": i, "rating": s} for i, s in row.items()] for row in LISTS.values()]})),
}  # fmt: skip
