"""Small made-up files, to try the page Your data with and to copy the layout from."""

from recsys_core.reading.archive import File


def _file(name: str, lines: list[str]) -> File:
    return File(name, "".join(line + "\n" for line in lines).encode())


_ANSWERS = """
5 5 4 5 - 1 2 - 2 1
4 5 5 - 4 2 - 1 1 2
5 - 4 4 5 - 2 2 - 1
- 4 5 5 4 1 1 - 3 2
5 4 - 4 5 2 3 1 2 -
4 5 4 - - 3 - 2 1 1
1 2 - 1 2 5 4 5 - 4
2 - 1 2 - 4 5 5 4 5
- 1 2 - 1 5 - 4 5 4
1 2 2 1 3 - 5 4 4 -
2 1 - 3 1 4 4 - 5 5
3 - 1 2 2 5 5 4 - 4
"""
SURVEY = _file(
    "survey.csv",
    [
        "Student,Alien,Blade Runner,Dune,The Matrix,Arrival,Amélie,Notting Hill,Casablanca,Before Sunrise,La La Land",
        *(
            ",".join([f"Student {n}", *line.replace("-", "").split(" ")])
            for n, line in enumerate(_ANSWERS.strip().splitlines(), 1)
        ),
    ],
)

# user, item, rating, score. Between them: a tie, an unrated item, a missed item, nothing relevant, no predictions.
_ROWS = [
    ("u1", "a", 3, 4.5), ("u1", "b", 5, 4.3), ("u1", "c", 5, 4), ("u1", "d", 4, 3.5), ("u1", "e", 3, 3),
    ("u2", "a", 2, 4), ("u2", "b", 5, 4), ("u2", "c", None, 3.8), ("u2", "d", 1, 2), ("u2", "f", 4, None),
    ("u3", "b", 3, 3.5), ("u3", "c", 1, 3), ("u3", "e", 2, 2.5),
    ("u4", "a", 5, 4.8), ("u4", "d", 2, 3.9), ("u4", "e", 4, 3.1), ("u4", "f", 1, 1.5),
    ("u5", "c", 4, None),
]  # fmt: skip
HELD_OUT = _file("held-out.csv", ["user,item,rating", *(f"{u},{i},{r}" for u, i, r, _ in _ROWS if r)])
PREDICTIONS = _file("predictions.csv", ["user,item,score", *(f"{u},{i},{s}" for u, i, _, s in _ROWS if s)])
BOTH = _file("both.csv", ["user,item,rating,score", *(f"{u},{i},{r or ''},{s or ''}" for u, i, r, s in _ROWS)])
QRELS = _file("qrels.txt", [f"{u} 0 {i} {r}" for u, i, r, _ in _ROWS if r])
RUN = _file("run.txt", [f"{u} Q0 {i} 0 {s} example" for u, i, _, s in _ROWS if s])
