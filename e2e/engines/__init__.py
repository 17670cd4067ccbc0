"""The game in Firefox and WebKit, which Selenium drives. The rest of e2e/ uses Chromium."""
