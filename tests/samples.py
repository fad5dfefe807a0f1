"""Four ratings in every form that the reader knows, each with words that its notes must hold."""

import gzip
import json

import pandas as pd

from tests.saving import parquet, tarred, workbook, xls, zipped

EXPECTED = [("Ann", "Alien", 5), ("Ann", "Dune", 3.5), ("Bob", "Alien", 2), ("Bob", "Up", 4)]
LONG = "user,item,rating\nAnn,Alien,5\nAnn,Dune,3.5\nBob,Alien,2\nBob,Up,4\n"
ROWS = [["user", "item", "rating"], *map(list, EXPECTED)]
FRAME = pd.DataFrame(EXPECTED, columns=ROWS[0])
WIDE = "Name,Alien,Dune,Up\nAnn,5,3.5,\nBob,2,,4\n"

SAME = {
    "pandas index": (",user,item,rating\n0,Ann,Alien,5\n1,Ann,Dune,3.5\n2,Bob,Alien,2\n3,Bob,Up,4\n", "column 1"),
    "index, no header": ("0,Ann,Alien,5\n1,Ann,Dune,3.5\n2,Bob,Alien,2\n3,Bob,Up,4\n", "user is in column 2"),
    "R's row names": ('"user" "item" "rating"\n"1" "Ann" "Alien" 5\n"2" "Ann" "Dune" 3.5\n"3" "Bob" "Alien" 2\n"4" "Bob" "Up" 4\n', "one heading fewer"),
    "unknown headings": (LONG.replace("user,item,rating", "who,what,how much"), "user is in the column 'who'"),
    "time first": ("2026-01-02,Ann,Alien,5\n2026-01-02,Ann,Dune,3.5\n2026-01-03,Bob,Alien,2\n2026-01-03,Bob,Up,4\n", "column 1"),
    "rating first": ("5,Ann,Alien\n3.5,Ann,Dune\n2,Bob,Alien\n4,Bob,Up\n", "rating is in column 1"),
    "comments": ("# made by a script\n# user item rating\nAnn Alien 5\nAnn Dune 3.5\nBob Alien 2\nBob Up 4\n", "2 lines of comments"),
    "two files joined": (LONG.replace("Bob,Alien", "user,item,rating\nBob,Alien"), "line 4"),
    "a total": (LONG + "Total,,14.5\n", "line 6"),
    "a gap": (LONG + "Bob,Dune,N/A\n", "line 6"),
    "a code": (LONG + "Bob,Dune,-1\n", "value -1"),
    "a repeat": (LONG.replace("\n", "\nBob,Up,1\n", 1), "user 'Bob' and item 'Up'"),
    "stray spaces": (LONG.replace("Bob,Up", "Bob ,Up"), "merged"),
    "Markdown": ("| user | item | rating |\n|---|---|--:|\n| Ann | Alien | 5 |\n| Ann | Dune | 3.5 |\n| Bob | Alien | 2 |\n| Bob | Up | 4 |\n", "bars"),
    "named lines": ("Ann Alien:5 Dune:3.5\nBob Alien:2 Up:4\n", "a list of items for each user"),
    "UTF-16 without a mark": (LONG.encode("utf-16-le"), "utf-16-le"),
    "zeros for gaps": ("Name,Alien,Dune,Up\nAnn,5,3.5,0\nBob,2,0,4\n", "0 was read as 'not rated', so it is left out (2 cells)"),
    "99 for gaps": ("Name,Alien,Dune,Up\nAnn,5,3.5,99\nBob,2,99,4\n", "value 99"),
    "short rows": ("Name,Alien,Dune,Up\nAnn,5,3.5\nBob,2,,4\n", "a user in each row"),
    "items in rows": ("Film\tAnn\tBob\nAlien\t5\t2\nDune\t3,5\t-\nUp\t?\t4\n", "an item in each row"),
    "averages": ("Name,Alien,Dune,Up,Average\nAnn,5,3.5,,4.25\nBob,2,,4,3\nAverage,3.5,3.5,4,\n", "Line 4"),
    "a form": (
        "ID,Start time,Email,Name,Age,Rate [Alien],Rate [Dune],Rate [Up],Anything else?\n"
        '1,1/2/26 9:00,a@example.org,Ann,19,5 - Loved it,3.5,Haven\'t seen it,"Fun,\nthanks"\n'
        "2,1/2/26 9:01,b@example.org,Bob,21,2,,4 stars,\n",
        "'Age'",
    ),
    "coded questions": (
        "StartDate,Progress,Finished,ResponseId,Q1_1,Q1_2,Q1_3\n"
        "Start Date,Progress,Finished,Response ID,Rate - Alien,Rate - Dune,Rate - Up\n"
        "2026-01-02,100,1,Ann,5,3.5,\n2026-01-02,50,0,Bob,2,,4\n",
        "'Finished'",
    ),
    "a side question": ("Timestamp,Programme,Please give your name,Alien,Dune,Up\n1/2/26,CS,Ann,5,3.5,\n1/3/26,CS,Bob,2,,4\n", "'Programme'"),
    "a quiz": ("Timestamp,Username,Score,Alien,Dune,Up\n1/2/26,Ann,0,5,3.5,\n1/3/26,Bob,0,2,,4\n", "'Score'"),
    "a grid question": ("Username,Movie [Alien],Movie [Dune],Movie [Up]\nAnn,5,3.5,\nBob,2,,4\n", "matrix"),
    "a matrix with an index": (",user,Alien,Dune,Up,Avg rating\n0,Ann,5,3.5,,4.25\n1,Bob,2,,4,3\n", "column 1, 'Avg rating'"),
    "unnamed pandas columns": (LONG.replace("user,item,rating", "0,1,2"), "headings"),
    "gzip": (gzip.compress(LONG.encode()), "commas"),
    "tar.gz": (tarred(**{"set/ratings.csv": LONG}), "commas"),
    "a workbook in a tar": (tarred(**{"set/ratings.xlsx": workbook(Data=ROWS)}), ""),
    "a hidden sheet": (workbook(hidden=["Ratings"], Ratings=[*ROWS, ["Cy", "Up", 1]], Autumn=ROWS), "'Autumn'"),
    ".xls": (xls(ROWS), ""),
    "Parquet": (parquet(FRAME), "Parquet"),
    "Parquet with an index": (parquet(FRAME.set_index(["user", "item"])), "Parquet"),
    "a pivot in Parquet": (parquet(FRAME.pivot(index="user", columns="item", values="rating")), "matrix"),
    "a pivot from pandas": (FRAME.pivot_table(index="user", columns="item").to_csv(), "matrix"),
    **{f"JSON by {orient}": (FRAME.to_json(orient=orient), "JSON") for orient in ("records", "columns", "index", "split", "table", "values")},
    "JSON under a key": (json.dumps({"ratings": FRAME.to_dict("records")}), "JSON"),
    "a database's rule": (LONG.replace(",", "|").replace("\n", "\n" + "-" * 60 + "+----+----\n", 1), "bars"),
    "JSON lines": (FRAME.to_json(orient="records", lines=True), "JSON"),
    "JSON by user": ('{"Ann": {"Alien": 5, "Dune": 3.5}, "Bob": {"Alien": 2, "Up": 4}}', "a list of items for each user"),
    "comments between": ("# first\n" + LONG.replace(",", " ").replace("Bob Alien", "# and now for the next one\nBob Alien"), "comments"),
    "numbers after words": (WIDE.replace(",5,", ",Great (5),").replace("3.5,", "3.5,0 - not seen"), "'0 - not seen'"),
    "numbers after a colon": ("Name,Alien,Dune,Up\nAnn,Loved it: 5,Fine: 3.5,\nBob,Poor = 2,,Good - 4\n", "as 5"),
    "zip": (zipped(**{"set/README.txt": "x" * 999, "set/tags.csv": LONG * 3, "set/ratings.csv": LONG, "__MACOSX/._ratings.csv": "\0"}), "set/ratings.csv"),
    "workbook": (workbook(About=[["Autumn"]], Data=[[], [None, "Name", "Alien", "Dune", "Up"], [None, "Ann", 5, 3.5], [None, "Bob", 2, None, 4]]), "'Data'"),
}  # fmt: skip
