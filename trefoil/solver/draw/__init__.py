"""Exact par for a round with the draw.

Each card is tried in turn as the one to be drawn. Knowing it, most of same_suit's pruning holds
before the draw, and what is left after the draw is a round of La Belle Lucie.
"""
