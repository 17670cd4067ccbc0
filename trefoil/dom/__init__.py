"""The only code that touches the browser. It passes events in and paints Views."""
