"""What a page must never do: log an error, or ask anything of another host."""


class Faults:
    def __init__(self):
        self.errors, self.outside_requests = [], []

    def watch(self, device, origin):
        def note_request(request):
            if not request.url.removeprefix("blob:").startswith(f"{origin}/"):
                self.outside_requests.append(request.url)

        device.on("request", note_request)
        device.on("console", self._note_console_line)
        device.on("weberror", lambda error: self.errors.append(str(error.error)))

    def forgive(self, page):
        """Closes the page, and gives the errors so far, which then do not fail the test.

        An open page could log more: a start that has failed goes on after it has said so.
        """
        page.close()
        forgiven, self.errors = self.errors, []
        return forgiven

    def _note_console_line(self, line):
        # Opening a plain text file makes the browser look for an icon at the host's root.
        if line.type == "error" and not line.location["url"].endswith("/favicon.ico"):
            self.errors.append(line.text)
