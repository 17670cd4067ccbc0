"""Intents in, state changed."""
