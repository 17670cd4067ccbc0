"""Advice built on the solver: hints, the review, and what may be played automatically."""
