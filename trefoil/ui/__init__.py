"""The game as the player meets it, with no browser in it: input in, a plain View out."""
