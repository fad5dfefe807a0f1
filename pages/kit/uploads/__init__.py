"""What the pages need for a person's own files: keeping them, showing how they were read, and correcting that.

The reading itself is in recsys_core/reading/. Start with upload.py, and then places.py.
reader.py has the files read in a child process, so that none can use up the server's memory.
"""
