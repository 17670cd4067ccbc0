"""Every sentence that a player meets. The catalogue and its translations are in locales/."""
