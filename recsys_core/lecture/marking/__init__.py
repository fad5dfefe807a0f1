"""Marking the hand-ins of a class.

files = collecting.collect(dropped_files)    # opens the zips
marks = class_marks.mark(lecture, files)     # `question` marks each answer, and counts the mistakes
csv = mark_sheet.as_csv(marks)
"""
