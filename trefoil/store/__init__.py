"""What a player stores: versioned JSON in, validated values out. See docs/storage.md."""
