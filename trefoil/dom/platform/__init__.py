"""What the browser does for the game apart from drawing it."""
