"""The rules: cards, moves, positions and the numbered deals."""
