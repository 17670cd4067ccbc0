"""The first game that a new player sees. docs/levels.md says what it was chosen for."""

WELCOME_DEAL = 116738
