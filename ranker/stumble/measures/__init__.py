"""One file for each theory of what makes reading hard. Every measure is per word."""
