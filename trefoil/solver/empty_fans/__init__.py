"""Exact par for The Fan, where an empty fan takes a king.

A king in a fan of its own can only go home, so here too a card leaves its first place once at
most. What is new is that kings compete for empty fans, and that a bottom card can make one.
"""
