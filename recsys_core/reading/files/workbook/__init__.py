"""Reading Excel workbooks. `sheets.py` reads the sheets, and `long_texts.py` keeps long texts from being copied."""
