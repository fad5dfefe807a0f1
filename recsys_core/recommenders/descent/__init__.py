"""What all models share that learn a vector for each user and each item by gradient descent.

Such a model scores an item by a dot product. The models differ only in their objective: what training tries to achieve.

- `model.py` runs the epochs, whatever the objective. A trainer does the arithmetic of one objective.
- `settings.py` has the hyperparameters, and the rules for when training stops.
- `squared_error.py` is the simplest trainer. The others are in `../bpr.py` and `../xclimf/`.
"""
