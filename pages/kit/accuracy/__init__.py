"""Makes the lessons on the errors of predicted ratings: /mae and /rmse."""
