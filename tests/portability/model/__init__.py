"""Counts a Pi 4's instructions by running its compiler's code on the data of real frames."""
