"""From presses and keys to intents. The page only reports where and when they happened."""
