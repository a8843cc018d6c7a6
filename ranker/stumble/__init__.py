"""Finds the English sentences that readers will stumble on, and says why."""
