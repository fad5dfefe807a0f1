"""The numbers in docs/limits.md, which explains them."""

LESSON_ROWS = 200
LINK_CHARACTERS = 2_000
EXAMPLE_BYTES = 1_000_000
SHEET_VARIANTS = 100
SHEET_KINDS = 4
TITLE_CHARACTERS = 100
QUESTION_CHARACTERS = 400

ROOMS = 40
ROOM_MEMBERS = 300
ROOM_ITEMS = 20
ROOM_HOURS = 3  # after the lecturer's last move
CODE_TRIES = 10  # wrong ones in a minute
CODE_TRIES_AN_ADDRESS = 300  # which a whole class may share

UPLOAD_BYTES = 50 * 2**20  # and server.maxUploadSize in .streamlit/config.toml
UNPACKED_BYTES = 200 * 2**20
ARCHIVE_FILES = 2_000
RATINGS = 3_000_000
TABLE_CELLS = 30_000_000
TABLE_COLUMNS = 20_000
WORKBOOK_CELLS = 5_000_000
GENRES = 100

# Averaging ERR over a tie takes a step for each rated item in it, times the places that it fills.
TIE_STEPS = 50_000_000
TIE_ITEMS = 50_000

# An epoch of the original objective visits every pair of a user's ratings. MovieLens 1M has 0.39 billion.
TRAINING_PAIRS = 500_000_000
FACTORS = 128
FACTOR_CELLS = 20_000_000
EPOCHS = 1_000
PYTHON_FACTOR_CELLS = 1_000_000_000

SCORES_AN_EPOCH = 25_000_000
COMPARED_SCORES = 100_000_000
COMPARED_USERS = 10_000
COMPARED_RANKS = 50
COMPARED_FILES = 5
MODEL_SIDE = 4_000  # of the square matrix in EASE and the kNNs

JOBS_AT_ONCE = 2
SHARED_BYTES = 150 * 2**20
ABSENT_BYTES = 300 * 2**20
