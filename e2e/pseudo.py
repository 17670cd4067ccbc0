"""Made-up languages, which mark each text with their code."""

from trefoil.site import catalogues


def marked(code):
    english = catalogues.compiled("en")
    messages = {
        key: f"{code}: {text}" if key.startswith("page.") else text
        for key, text in english["messages"].items()
    }
    return english | {"language": code, "messages": messages}
