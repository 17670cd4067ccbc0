"""From the app's read-only snapshot to plain data for the page. Start reading at presenter.py."""
