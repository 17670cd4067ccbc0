"""What a page must never do: log an error, or ask anything of another host."""


class Faults:
    def __init__(self):
        self.errors, self.outside_requests = [], []

    def forgive(self, page):
        """Closes the page, and gives the errors so far, which then do not fail the test.

        An open page could log more: a start that has failed goes on after it has said so.
        """
        page.close()
        forgiven, self.errors = self.errors, []
        return forgiven

    def note_console_line(self, line):
        # Opening a plain text file makes the browser look for an icon at the host's root.
        if line.type == "error" and not line.location["url"].endswith("/favicon.ico"):
            self.errors.append(line.text)

    def note_page_error(self, error):
        self.errors.append(str(error.error))
