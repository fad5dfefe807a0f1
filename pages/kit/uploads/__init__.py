"""What the pages need for a person's own files: keeping them, showing how they were read, and correcting that.

The reading itself is in recsys_core/reading/. Start with upload.py, and then places.py.
"""
