"""The lessons: layouts that each turn on one idea. tests/lines.py has their answers."""

from typing import NamedTuple

from trefoil.engine.cards import Card
from trefoil.engine.variants import THE_FAN, THREE_SHUFFLES, TREFOIL, Variant


class Lesson(NamedTuple):
    name: str
    layout: str  # as a link holds it
    cards: dict[str, Card]  # those that the introduction mentions, by its names for them
    variant: Variant


def _lesson(name: str, layout: str, variant: Variant = TREFOIL, **cards: str) -> Lesson:
    return Lesson(name, layout, {role: Card.parse(card) for role, card in cards.items()}, variant)


_TEN_FANS = "KCQSTD-8STHQC-8C7HJS-8DKSJD-JCTSJH-6H9SQD-8HKD6C-KH4C9D-9CQH7C-TC9H5C"
_SIX_FANS = "TS8SKC-KDJDTC-KS7CJS-9SQC9C-QDQSJC-KHQH8C"
LESSONS = (
    _lesson("moving", "KSTHQS-KHJSTS-QHJH", first="TS", second="JS"),
    _lesson("building", "JSTSQC-KHQHKC-KSJCQS", needed="TS", cover="QC", host="KC"),
    _lesson("pinning", "QH9SJS-KHTSQS-JHKS", builder="JS", pinned="QS", needed="TS"),
    _lesson("free", "THJS-TCTSQS-9SQH-KCKH-KSJHJC-QC", king="KH", alone="QC"),
    _lesson("chain", "KH7STS-QH8SJS-KS-JH9SQS", low="TS", middle="JS", high="QS"),
    _lesson("kings", "THKS-KCQCJH-TSQH-KHJS-QS", under="TH", king="KS", needed="TS"),
    _lesson("blocked", "JHKH-KSTHJC-TCTSQC-KCJS-QHQS", under="JH", king="KH", lost="QH"),
    _lesson("tracing", _SIX_FANS, needed="7C", cover="JS", host="QS"),
    _lesson("reading", _TEN_FANS, needed="4C"),
    _lesson("draw", "JDKHKD-QSQC9D-QHTDKS-KC8DQD", THREE_SHUFFLES, easy="8D", blocked="JD"),
    _lesson("empty", "KHTSKS-QSTHJH-QCQDKC-QHKDJS-", THE_FAN, king="KS", other="KC"),
)
