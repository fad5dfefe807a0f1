"""A live class. The lecturer opens a room, and students join it from their phones with a code.

A room does two things: a poll, in which students answer a question with a number or a choice, and a survey, in which
they rate items and get recommendations back. This package holds the rules and stores the open rooms. It draws nothing.
"""
