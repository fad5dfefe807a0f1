"""What a program or a reader can see of the product. `python -m tests.stored.observe` prints it as JSON.

tests/cases/released.json is that output at commit 11a13f0. It is our own output, so it shows only that nothing has
changed; the other tests show that it is right.
"""

import hashlib
import html
import json
import random
import re
from itertools import product
from urllib.parse import parse_qsl, urlsplit

import pandas as pd

from recsys_core import XCLiMF, evaluate, load_sample, metrics, read_ratings
from recsys_core.practice import sheets
from recsys_core.practice.editions import FIRST_EDITION
from recsys_core.practice.exercises import exercise
from recsys_core.worked.export import markdown_table
from tests import driving
from tests.support import CASES

KEYWORDS = {
    "mae": (),
    "rmse": (),
    "reciprocal_rank": ("threshold", "k", "ties"),
    "precision": ("threshold", "k", "ties"),
    "recall": ("threshold", "k", "ties", "missed"),
    "average_precision": ("threshold", "k", "ties", "missed"),
    "ndcg": ("k", "gain", "discount", "ties", "missed"),
    "err": ("k", "max_rating", "ties"),
}
PAGES_OF = {"accuracy": ("mae", "rmse"), "ranking": ("mrr", "ndcg", "precision", "err")}


def one_list():
    rng, values = random.Random(0), {name: [] for name in KEYWORDS}
    for _ in range(25):
        size = rng.randint(1, 8)
        actual, predicted = [rng.randint(0, 10) / 2 for _ in range(size)], [rng.randint(1, 4) for _ in range(size)]
        options = {
            "threshold": rng.choice([3, 4]),
            "k": rng.choice([None, 1, 3, 10]),
            "ties": rng.choice(["average", "input", "best", "worst"]),
            "gain": rng.choice(["linear", "exponential"]),
            "discount": rng.choice(["jarvelin", "trec"]),
            "missed": rng.choice([[], [5, 2]]),
            "max_rating": rng.choice([5, 7]),
        }
        for name, keywords in KEYWORDS.items():
            values[name].append(getattr(metrics, name)(actual, predicted, **{each: options[each] for each in keywords}))
    return values


def many_users():
    data, found = json.loads((CASES / "libraries.json").read_text())["data"]["tied"], {}
    truth, scores = (
        pd.DataFrame(
            [(user, item, value) for user, row in data[side].items() for item, value in row.items()],
            columns=["user", "item", column],
        )
        for side, column in (("truth", "rating"), ("scores", "score"))
    )
    keys = ["mae", "rmse", "mrr", "ndcg", "err", "precision", "recall", "map"]
    for like, k, shift in product((None, "trec_eval", "sklearn", "ranx", "lenskit"), (3, None), (0, -3)):
        upgrade = {"are_ratings": True} if shift else {}  # as CHANGELOG.md says, for scores off the ratings' scale
        result = evaluate(truth.assign(rating=truth["rating"] + shift), scores, k=k, like=like, **upgrade)
        found[f"{like} {k} {shift}"] = {
            "mean": {key: result.mean[key] for key in keys},
            "users": {user: result.per_user.loc[user, keys].tolist() for user in ("u0", "u1", "u7")},
        }
    return found


def files():
    found = {}
    for path in sorted((CASES / "files").iterdir()):
        if not path.name.startswith("bad"):
            ratings = read_ratings(path)
            found[path.name] = {"digest": _digest(ratings.to_frame().to_dict("list"))}
    return found


def factors():
    sample, found = load_sample(), {}
    for objective, seed in product(("original", "repaired"), (0, 5)):
        model = XCLiMF(objective=objective, seed=seed, factors=4, max_epochs=3, tolerance=None).fit(sample)
        found[f"{objective} {seed}"] = {
            "losses": model.losses,
            "users": model.user_factors[::300].tolist(),
            "items": model.item_factors[::4000].tolist(),
            "top": model.recommend("1", 3)["item"].tolist(),
        }
    return found


def exercises():
    def rounded(values):
        return {name: round(value + 0.0, 9) for name, value in values.items()}

    found = {}
    for metric, level in product(("mae", "rmse", "mrr", "ndcg", "precision", "recall", "map", "err"), (1, 2, 3)):
        tasks = [exercise(metric, level, seed, edition=FIRST_EDITION) for seed in range(100)]
        mistakes = [{mistake: rounded(values) for mistake, values in each.mistakes.items()} for each in tasks]
        found[f"{metric} {level}"] = {
            "tasks": _digest([(each.task, each.table, rounded(each.answers)) for each in tasks]),
            "slips": _digest(mistakes),
            "solutions": _digest(
                [step.latex for each in tasks[:20] for part in each.solution() for step in part.steps]
            ),
            "sheet": _digest(_as_laid_out_then(sheets.Sheet((metric,), level, 7, 5, edition=FIRST_EDITION), metric)),
        }
    return found


def _as_laid_out_then(sheet, metric):
    """A sheet number gives the same exercises and key, though they are printed in another way."""
    blocks = []
    for number, each in enumerate(sheet.exercises[metric], 1):
        blanks = "\n".join(f"- {name}:" for name in each.answers)
        blocks += [f"## Variant {number}", each.task, markdown_table(each.table), blanks]
    return "\n\n".join([*blocks, "---", "## Answer key", markdown_table(sheet.key(metric))]) + "\n"


def stored_links():
    """Each link of format 1, and of the released teacher's page, on every page that shows its example."""
    urls = json.loads((CASES / "format-1" / "links.json").read_text(encoding="utf-8"))
    urls |= json.loads((CASES / "teaching-links.json").read_text(encoding="utf-8"))
    for name, url in urls.items():
        parts = urlsplit(url)
        query = {key: value for key, value in parse_qsl(parts.query) if key != "present"}
        for page in next((PAGES_OF[kind] for kind in query if kind in PAGES_OF), [parts.path[1:]]):
            yield f"{name} on {page}", page, query


def shown(page, query):
    """The figures, formulas and tables of a page. Training first takes two epochs."""
    app = driving.opened(page, query)
    for _ in range(2 * (page == "train")):
        next(button for button in app.button if button.label == "One epoch").click().run()
        while not any("Paused" in info.value for info in app.info):
            app.run()
    assert not app.exception
    bodies = [each.proto.body for each in app.get("html") if "<table>" in each.proto.body]
    return {
        "figures": driving.figures(app),
        "formulas": driving.formulas(app),
        "tables": [html.unescape(re.sub(r"(<[^>]+>)+", "|", body)) for body in bodies],
        "curves": [each.value for each in app.caption if each.value.startswith(("Now", "The loss is"))],
    }


def _digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]


PARTS = {each.__name__: each for each in (one_list, many_users, files, factors, exercises)}

if __name__ == "__main__":
    links = {name: shown(page, query) for name, page, query in stored_links()}
    print(json.dumps({name: observe() for name, observe in PARTS.items()} | {"links": links}))
