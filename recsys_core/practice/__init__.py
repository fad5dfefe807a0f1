"""What all exercises share: the `Exercise` record, its marking, and how one is generated from a seed.

The exercises on metrics are in `on_metrics`. Each subject in `recsys_core.experiments` has its own, and
`recsys_core.exercise_bank` lists them all.
"""
