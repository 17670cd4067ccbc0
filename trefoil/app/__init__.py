"""What the game does with the player's input. Start reading at loop.py."""
