"""Fitting and testing models. Needs the `train` extra."""
