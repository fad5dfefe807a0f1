"""Long computations, which visitors share and take turns at."""
