"""State in, plain data out. Nothing here changes the state or starts a search."""
