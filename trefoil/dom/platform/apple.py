"""Tells Apple's browsers and installed apps apart, where no feature can be tested for."""

from pyscript import window


def is_ios_app() -> bool:
    """Whether this is an app on a home screen. One in a Mac's Dock has no touch screen."""
    return _is_app() and window.navigator.maxTouchPoints > 0


def erases_storage() -> bool:
    """Whether a week away may erase the games: in Safari or any iOS browser, but not in an app."""
    agent = window.navigator.userAgent
    # An iPhone is "like Mac OS X", and Chrome there calls itself CriOS.
    is_apple_webkit = "Mac OS X" in agent and "AppleWebKit/" in agent and "Chrome/" not in agent
    return is_apple_webkit and not _is_app()


def _is_app() -> bool:
    return bool(getattr(window.navigator, "standalone", False))
