"""Reading the visitor's own ratings, and putting them in use on the pages that train models.

There are two uploads: the ratings, and an optional file that gives each item a title. ratings_tab.py draws the page.
"""

from pages.kit.session import visit
from pages.kit.uploads import places
from pages.kit.uploads.upload import Upload
from pages.topics.compare.page import TOPIC as COMPARE
from pages.topics.compare.page import CompareSettings
from pages.topics.data.example_files import example_file
from pages.topics.train.page import TOPIC as TRAIN
from pages.topics.train.state import Contest, Training
from recsys_core import InputError, Ratings
from recsys_core.reading.files.archive import File
from recsys_core.reading.options import Options
from recsys_core.reading.ratings import ratings_in
from recsys_core.reading.ratings.titles import holds_titles, title_files_in_archive
from recsys_core.reading.sources import UploadedFiles, opened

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
BYTES_TO_RECOGNISE_TITLES = 2**20  # one megabyte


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
    places.read_as_job(PLACES, _ratings_after_new_files, _put_in_use)


def read_new_titles() -> None:
    """Read the ratings again, with the file that has just arrived in the box for titles."""
    places.upload_at("titles").is_left_over = False
    read_again()


def remove_titles() -> None:
    places.upload_at("titles").replace_files([])
    read_again()


def read_again() -> None:
    """Read the same ratings again, because the titles or the options for reading the file have changed."""
    places.read_as_job(PLACES, _ratings_of, _put_in_use)


def _ratings_after_new_files(titles: Upload, upload: Upload) -> Ratings | None:
    """Return the ratings to use, after new files have arrived in the box for ratings.

    If the new file holds only titles, it moves to the place for titles, and the earlier ratings come back.
    Otherwise any titles are marked as left over, since they were given for earlier ratings.
    """
    if _hold_only_titles(upload.files):
        titles.replace_files(upload.files)
        upload.restore_last_good()
    else:
        titles.is_left_over = True
    return _ratings_of(titles, upload)


def _ratings_of(titles: Upload, upload: Upload) -> Ratings | None:
    """Return the uploaded ratings with their titles, or None if there is no file of ratings yet."""
    if not upload.files:
        return None
    title_files = []
    if titles.files:
        with titles.open("ratings") as reading:
            title_files = reading.files[:1]  # only the first, if there are several
    with upload.open("ratings") as reading:
        in_archive = title_files_in_archive(reading)
        if titles.is_left_over:  # they came before these ratings, so they are used only if they name most of the items
            ratings = ratings_in(reading, in_archive, left_over=title_files)
        else:
            ratings = ratings_in(reading, title_files + in_archive)
        places.check_scale_is_clear(ratings)
    return ratings


def _hold_only_titles(files: list[File]) -> bool:
    """Return whether the files are one table, which holds titles and not ratings."""
    if len(files) > 1:
        return False
    file = files[0]
    if len(file.data) >= BYTES_TO_RECOGNISE_TITLES:  # the first lines of a large text file are enough to tell
        whole_lines, _, _ = file.data[:BYTES_TO_RECOGNISE_TITLES].rpartition(b"\n")  # up to the last line end
        file = File(file.name, whole_lines)
    try:
        with opened(UploadedFiles([file]), Options(), "ratings") as reading:
            return len(reading.files) == 1 and holds_titles(reading.table, file)
    except InputError:
        return False


def _put_in_use(ratings: Ratings | None) -> None:
    """Keep the ratings, if there are any, and make them the choice on the pages Training and Compare."""
    if ratings:
        visit.current().ratings = ratings
        visit.put(visit.state(Training).on_data("own"))
        visit.edit(Contest, data="own")
        visit.edit(CompareSettings, data="own")
