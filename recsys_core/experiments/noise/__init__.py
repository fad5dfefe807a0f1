"""Whether the difference between two models is statistically significant: the bootstrap and the paired t-test."""
