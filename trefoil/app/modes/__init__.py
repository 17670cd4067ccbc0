"""What can be on the table. Each mode owns a Game, and says what a move means and what counts."""
