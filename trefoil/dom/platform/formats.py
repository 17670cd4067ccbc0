"""Numbers and dates, as the browser's Intl writes them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from trefoil.dom.browser import plain

_DATE_STYLES = {
    "": {"day": "numeric", "month": "short"},
    "long": {"weekday": "long", "day": "numeric", "month": "long"},
    "month": {"month": "long", "year": "numeric"},
    "weekday": {"weekday": "short"},
}


class IntlFormats:
    def __init__(self, language: str) -> None:
        self._language = language
        self._formats: dict[str, Any] = {}

    def __call__(self, value: float | date, style: str) -> str:
        if isinstance(value, date):
            # A format keeps the time zone that it was made in, and the player's can change.
            options = _DATE_STYLES[style] | {"timeZone": "UTC"}
            day = window.Date.UTC(value.year, value.month - 1, value.day)
            return str(self._format("DateTimeFormat", options).format(day))
        options = {"style": "percent" if isinstance(value, float) else "decimal"}
        return str(self._format("NumberFormat", options).format(value))

    def first_weekday(self) -> int:
        """The first day of the week, from 0 for Monday. That is also the default."""
        locale = window.Intl.Locale.new(_locales(self._language)[0])
        week = getattr(locale, "weekInfo", None)
        week = locale.getWeekInfo() if hasattr(locale, "getWeekInfo") else week
        return int(week.firstDay) - 1 if week else 0

    def _format(self, kind: str, options: dict[str, str]) -> Any:
        key = str(options)
        if key not in self._formats:
            locales = plain(_locales(self._language))
            self._formats[key] = getattr(window.Intl, kind).new(locales, plain(options))
        return self._formats[key]


def _locales(language: str) -> list[str]:
    """The language in the browser's region for it, or else its first: 25 Dec or Dec 25."""
    base, tags = language.partition("-")[0], _valid(window.navigator.languages)
    # Browsers add en-US to any list, so it says nothing of where the player is.
    own = (each for each in tags if each.startswith(f"{base}-") and each != "en-US")
    tag = [*own, *tags, "en"][0]
    return _valid([f"{base}-{window.Intl.Locale.new(tag).maximize().region}", language])


def _valid(tags: Iterable[str]) -> list[str]:
    """The tags that Intl accepts, mended where they can be: it throws on en_GB.UTF-8."""
    valid: list[str] = []
    for tag in tags:
        with suppress(JsException):
            valid += window.Intl.getCanonicalLocales(re.split("[.@;]", tag)[0].replace("_", "-"))
    return valid


def today() -> date:
    """The player's own date. Python's idea of the time zone is fixed at start-up."""
    now = window.Date.new()
    return date(now.getFullYear(), now.getMonth() + 1, now.getDate())
