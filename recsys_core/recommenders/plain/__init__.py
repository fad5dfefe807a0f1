"""Plain versions of the models, which read like their equations. The page Compare shows these to students.

Each has a fast version, in the module of the same name one folder up, and a test checks that the two agree.
Popularity, Random and Bias are plain already. xCLiMF's plain versions are in its own folder.
"""
