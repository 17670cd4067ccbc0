"""The game's Python that touches the browser. It reports events, and draws views."""
