"""xCLiMF (Shi, Karatzoglou, Baltrunas, Larson and Hanjalic, RecSys 2013), and our repaired objective.

xCLiMF learns a vector for each user and each item, so that their dot products put each user's items in a good order.

- `plain.py` and `plain_repaired.py` read like the equations of the two objectives. Start there.
- `original.py` and `repaired.py` take the same steps fast, and `model.py` has the class `XCLiMF` that runs them.
- `plain_trainer.py` lets the app run `plain.py` while numba compiles, and `specs.py` describes both models to Compare.
"""
