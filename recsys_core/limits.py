"""The most that the app accepts of each thing, so that one visitor cannot use up the server's memory or time.

docs/limits.md tells users about each limit, and what to do when they reach it. A test checks that the two agree.
"""

# Lessons and exercises
LESSON_ROWS = 200  # in a lesson's table, in all its lists
RELEVANT_ITEMS = 10_000  # that a lesson is told of by their number alone, in all its lists
NEIGHBOURS_SIDE = 20  # users, and items, in the matrix of the lesson on neighbours
LINK_CHARACTERS = 2_000  # of an example in a link
EXAMPLE_BYTES = 1_000_000  # of an example that is saved as a file
STORED_CHARACTERS = 5_000_000  # of all the work in a browser tab's storage, which is about as much as browsers allow
SHEET_VARIANTS = 100  # of one printed exercise sheet
SHEET_KINDS = 4  # the exercises in each variant
TITLE_CHARACTERS = 100  # of a teacher's own title
QUESTION_CHARACTERS = 400  # of a teacher's own question

# Lectures
LECTURE_CHARACTERS = 100_000  # of a lecture's Markdown
LECTURE_ENTRIES = 100
ENTRY_CHARACTERS = 5_000  # of the lecturer's words in one entry
QUESTION_OPTIONS = 8  # of a multiple-choice question
LECTURE_LINK_CHARACTERS = 7_000  # of a whole lecture in a link. Web servers often refuse an address of over 8,000
OWN_LECTURES = 20  # that one browser keeps
KEPT_HOMEWORKS = 50  # lectures whose homework answers one browser keeps

# Homework
STUDENT_NAME_CHARACTERS = 100
ANSWER_CHARACTERS = 40  # that a student types
HAND_IN_BYTES = 250_000  # of one file. The largest that the app writes still fits when it is saved again as UTF-16
MARKED_FILES = 2_000  # at once, loose or in zips, whether they are hand-ins or not
MARKED_BYTES = 20 * 2**20  # of all the hand-ins among them
MARKED_ZIP_ENTRIES = 10_000  # in one zip, with its folders and hidden files
MARKS_ON_SCREEN = 30_000  # students times questions, in the table of marks

# Live rooms, in which a class answers on their phones
ROOMS = 40  # open at once
ROOM_MEMBERS = 300
ROOM_ITEMS = 20  # for the class to rate
ROOM_QUESTIONS = 50  # whose answers a room keeps
ROOM_HOURS = 3  # that a room stays open after anyone's last action in it
PHONES = 1_500  # connected at once, in all rooms together
PHONE_MESSAGE_CHARACTERS = 16_000
PHONE_ACTIONS = 20  # in one message. web/phone/main.js has the same number
PHONE_MESSAGES = 100  # from one phone in ten seconds
CODE_TRIES = 10  # wrong room codes in a minute, from one browser
CODE_TRIES_AN_ADDRESS = 300  # the same from one network address, which a whole class may share

# Files
UPLOAD_BYTES = 50 * 2**20  # must equal server.maxUploadSize in .streamlit/config.toml
PASTED_CHARACTERS = 20_000  # of a pasted table that stays in its box. A longer one is read, and the box is emptied
UNPACKED_BYTES = 200 * 2**20  # of an archive, a workbook or a Parquet file
ARCHIVE_FILES = 2_000
RATINGS = 3_000_000  # or predictions, in one table
TABLE_CELLS = 30_000_000
TABLE_COLUMNS = 20_000
WORKBOOK_CELLS = 5_000_000  # or values in a JSON file
GENRES = 100  # different ones

# Items with equal scores. Averaging the metric ERR over such a tie takes a step for each rated item in it, times the
# places that the tie fills.
TIE_STEPS = 50_000_000
TIE_ITEMS = 50_000  # rated items in one tie

# Training xCLiMF. An epoch of its original objective visits every pair of a user's ratings.
TRAINING_PAIRS = 500_000_000  # MovieLens 1M has 0.39 billion
FACTORS = 128  # latent factors for each user and item
FACTOR_CELLS = 20_000_000  # numbers in all the factors, in the app
EPOCHS = 1_000
MATRIX_USERS = 20  # of the matrix that the page Training draws whole
MATRIX_FILMS = 12
RATE_CHANGES = 20  # of the learning rate, in one run
WATCHED_USERS = 300  # whose top ten is kept after each epoch, so that it can be watched
WATCHED_ITEMS = 200  # the most-rated ones, whose neighbours are kept after each epoch
PYTHON_FACTOR_CELLS = 1_000_000_000  # numbers in all the factors, when the core is called from Python

# Scoring models. To keep within the first three, the app scores a random sample of the users.
SCORES_AN_EPOCH = 25_000_000  # users times items, after each epoch of training
COMPARED_SCORES = 100_000_000  # users times items, on the page Compare
COMPARED_USERS = 10_000
COMPARED_RANKS = 50  # the longest list on Compare
COMPARED_FILES = 5  # uploaded files of predictions on Compare
MODEL_SIDE = 4_000  # rows of the square matrix in EASE and in the nearest-neighbour models

# The server
JOBS_AT_ONCE = 2  # long computations that run at the same moment
SMALL_UPLOAD_BYTES = 2 * 2**20  # when unpacked. Files up to this size have a queue of their own
MEMORY_WAIT_MINUTES = 5  # that work waits for memory before it is refused
READING_SECONDS = 120  # of processor time, for one upload

# The server's memory. There is one budget for the server and the processes that it starts.
DEFAULT_MEMORY_MB = 1_024
LEAST_MEMORY_MB = 850
SET_ASIDE_BYTES = 170 * 2**20  # of the budget, for live rooms, lessons, and the process that reads small files
READER_PERCENT = 45  # of the budget, at most, for reading one upload
SHARED_PERCENT = 15  # for finished results that are kept for the next visitor
ABSENT_PERCENT = 30  # for all the visitors whose tab has closed and who may come back
