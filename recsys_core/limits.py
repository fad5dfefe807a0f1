"""Every limit that the product enforces. docs/limits.md explains them."""

LESSON_ROWS = 200
LINK_CHARACTERS = 2_000
EXAMPLE_BYTES = 1_000_000

UPLOAD_BYTES = 50 * 2**20
UNPACKED_BYTES = 200 * 2**20
RATINGS = 3_000_000
TABLE_CELLS = 30_000_000
TABLE_COLUMNS = 20_000
WORKBOOK_CELLS = 5_000_000

# Averaging ERR over a tie takes a step for each rated item in it, times the places that it fills.
TIE_STEPS = 50_000_000
TIE_ITEMS = 50_000

# An epoch of the original objective visits every pair of a user's ratings. MovieLens 1M has 0.39 billion.
TRAINING_PAIRS = 500_000_000
FACTORS = 128
FACTOR_CELLS = 20_000_000
EPOCHS = 1_000
TRAININGS_AT_ONCE = 2
