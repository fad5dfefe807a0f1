"""Reading the visitor's own ratings, and putting them in use on the pages that train models.

There are two uploads: the ratings, and an optional file that gives each item a title. ratings_tab.py draws the page.
"""

from pages.kit.session import visit
from pages.kit.uploads import contents, places
from pages.kit.uploads.upload import Upload
from pages.topics.compare.page import TOPIC as COMPARE
from pages.topics.compare.page import CompareSettings
from pages.topics.data.example_files import example_file
from pages.topics.train.page import TOPIC as TRAIN
from pages.topics.train.state import Contest, Training
from recsys_core import Ratings
from recsys_core.reading.files.archive import File

PLACES = ("titles", "ratings")  # the names under which the visit keeps the two uploads
ONWARD = {"Train on these ratings": TRAIN, "Compare on these ratings": COMPARE}  # pages, by their buttons' labels
EXAMPLES = {
    "A row for each rating, with times": "ratings.csv",
    "A matrix with a film in each row": "films-in-rows.csv",
    "A list of liked items for each user": "likes.txt",
    "One person's ratings from a film website": "my-films.csv",
    "A JSON Lines file": "reviews.jsonl",
    "A Matrix Market file": "ratings.mtx",
}


def use_file(file: File, is_example: bool = False) -> None:
    """Read this file as if it had been uploaded in the box for ratings."""
    places.put("ratings", [file], is_example)
    read_new_files()


def use_example(name: str) -> None:
    use_file(example_file(name), is_example=True)


def adopt(ratings: Ratings, file: File) -> None:
    """Put ratings from another page in use, as if they had been read from this file."""
    for place, files in (("titles", []), ("ratings", [file])):
        upload = places.upload_at(place)
        upload.replace_files(files)
        upload.last_good = Upload(files)
    _put_in_use(ratings)


def read_new_files() -> None:
    """Read the files that have just arrived in the box for ratings."""
    places.read_as_job(PLACES, contents.ratings_after_new_files, _use_new_files)


def read_new_titles() -> None:
    """Read the ratings again, with the file that has just arrived in the box for titles."""
    places.upload_at("titles").is_left_over = False
    read_again()


def remove_titles() -> None:
    places.upload_at("titles").replace_files([])
    read_again()


def read_again() -> None:
    """Read the same ratings again, because the titles or the options for reading the file have changed."""
    places.read_as_job(PLACES, contents.ratings_of, _put_in_use)


def _use_new_files(ratings: Ratings | None) -> None:
    """Put new ratings in use. If the new file held only titles, read the earlier ratings again with those."""
    if ratings is None:
        places.upload_at("ratings").restore_last_good()
        read_again()
    else:
        _put_in_use(ratings)


def _put_in_use(ratings: Ratings | None) -> None:
    """Keep the ratings, if there are any, and make them the choice on the pages Training and Compare."""
    if ratings:
        visit.current().ratings = ratings
        visit.put(visit.state(Training).on_data("own"))
        visit.edit(Contest, data="own")
        visit.edit(CompareSettings, data="own")
