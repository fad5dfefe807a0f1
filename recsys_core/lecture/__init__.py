"""A lecture: a lecturer's own examples, words and questions, in order.

`lecture` has the record, and `file` reads and writes it as Markdown. The app works out what each link shows, which
gives the `PreparedLecture` of `prepared`. That is what is presented, set as homework, marked and printed.
"""
