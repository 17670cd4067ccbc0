"""The daily deals, a month at a time."""

from datetime import date, timedelta

from trefoil.app.dialogs import Month
from trefoil.app.intents import Calendar, ChooseDay, Show
from trefoil.app.links import FIRST_DAILY
from trefoil.store.saves import SOLVED
from trefoil.text.words import Words
from trefoil.view.nodes import Content, Node, button, buttons, icon, node, text

_SIGNS = {"unaided": "★", "won": "✓", "played": "•"}


def calendar(shown: Month, words: Words) -> Content:
    months_back, days_played, daily = shown
    today, stats, save = daily.today, daily.stats, daily.save
    standing = dict.fromkeys(days_played, "played")
    standing |= {day: "unaided" if is_unaided else "won" for day, is_unaided in stats.days.items()}
    year, month = divmod(today.year * 12 + today.month - 1 - months_back, 12)
    first = date(year, month + 1, 1)
    before = (first.weekday() - words.first_weekday()) % 7
    days = [first + timedelta(count) for count in range(-before, 31)]
    cells = [node("span", words.name(day, "weekday"), aria_hidden="true") for day in days[:7]]
    cells += [node("span")] * before
    cells += (_day(e, today, standing.get(e, ""), words) for e in days if e.month == first.month)
    months = [
        _turn("previous", months_back + 1, first > FIRST_DAILY, words),
        node("h3", words.name(first, "month"), aria_live="polite"),
        _turn("next", months_back - 1, months_back > 0, words),
    ]
    key = "daily.resume-today" if save and save.cursor else "daily.play-today"
    key = "daily.see-today" if save and save.status == SOLVED else key
    legend = (node("span", f"{sign} {words(f'daily.{name}')}") for name, sign in _SIGNS.items())
    return words("title.daily"), [
        text(words("daily.text"), "quiet"),
        text(words("stats.streak", current=daily.streak, best=stats.best_daily_streak())),
        buttons([button(words(key, day=today), ChooseDay(today), "primary")]),
        node("div", *months, class_="months"),
        node("div", *cells, class_="calendar"),
        node("p", *legend, class_="quiet legend"),
    ]


def _turn(way: str, months_back: int, is_enabled: bool, words: Words) -> Node:
    disabled = str(not is_enabled).lower()
    label, month = words(f"daily.{way}-month"), Show(Calendar(months_back))
    return button(icon(f"icon-{way}"), month, aria_label=label, aria_disabled=disabled)


def _day(day: date, today: date, standing: str, words: Words) -> Node:
    if day > today and not standing:
        return node("span", str(day.day), aria_hidden="true")
    name = words.name(day, "long")
    return button(
        str(day.day),
        ChooseDay(day),
        detail=_SIGNS.get(standing, ""),
        aria_label=f"{name}: {words(f'daily.{standing}')}" if standing else name,
        aria_current="date" if day == today else "",
        data_standing=standing,
    )
