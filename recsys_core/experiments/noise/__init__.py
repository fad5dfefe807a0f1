"""Whether the gap between two models is more than the luck of the users: the bootstrap, and the paired t-test."""
