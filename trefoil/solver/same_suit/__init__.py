"""Exact par for Trefoil and La Belle Lucie.

A card can build only on its successor, and from there it can only go home. So a round is
decided by which cards build, and a position by which cards have left their first place.
"""
