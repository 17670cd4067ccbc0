"""The lessons: layouts, each turning on one idea."""

from typing import NamedTuple


class Lesson(NamedTuple):
    name: str
    layout: str
    """As a link holds it."""
    answer: tuple[str, ...]
    """The first moves that show the idea. Any one of them keeps par."""
    trap: str | None
    """A tempting first move that costs cards."""
    cards: dict[str, str]
    """The cards that the introduction mentions."""
    variant_id: str = "trefoil"


LESSONS = (
    Lesson("moving", "KSTHQS-KHJSTS-QHJH", ("TS>F",), None, {"first": "TS", "second": "JS"}),
    Lesson(
        "building",
        "JSTSQC-KHQHKC-KSJCQS",
        ("QC>KC",),
        None,
        {"needed": "TS", "cover": "QC", "host": "KC"},
    ),
    Lesson(
        "pinning",
        "QH9SJS-KHTSQS-JHKS",
        ("QS>KS",),
        "JS>QS",
        {"builder": "JS", "pinned": "QS", "needed": "TS"},
    ),
    Lesson(
        "free",
        "THJS-TCTSQS-9SQH-KCKH-KSJHJC-QC",
        ("QH>KH", "JC>QC"),
        "JS>QS",
        {"king": "KH", "alone": "QC"},
    ),
    Lesson(
        "chain",
        "KH7STS-QH8SJS-KS-JH9SQS",
        ("QS>KS",),
        "TS>JS",
        {"low": "TS", "middle": "JS", "high": "QS"},
    ),
    Lesson(
        "kings",
        "THKS-KCQCJH-TSQH-KHJS-QS",
        ("JS>QS",),
        "JH>QH",
        {"under": "TH", "king": "KS", "needed": "TS"},
    ),
    Lesson(
        "blocked",
        "JHKH-KSTHJC-TCTSQC-KCJS-QHQS",
        ("JS>QS",),
        "JC>QC",
        {"under": "JH", "king": "KH", "lost": "QH"},
    ),
    Lesson(
        "tracing",
        "TS8SKC-KDJDTC-KS7CJS-9SQC9C-QDQSJC-KHQH8C",
        ("9C>TC",),
        "8C>9C",
        {"needed": "7C", "cover": "JS", "host": "QS"},
    ),
    Lesson(
        "reading",
        "KCQSTD-8STHQC-8C7HJS-8DKSJD-JCTSJH-6H9SQD-8HKD6C-KH4C9D-9CQH7C-TC9H5C",
        ("6C>7C",),
        "9D>TD",
        {"needed": "4C"},
    ),
    Lesson(
        "draw",
        "JDKHKD-QSQC9D-QHTDKS-KC8DQD",
        ("QD>KD",),
        "8D>up",
        {"easy": "8D", "blocked": "JD"},
        "three-shuffles-and-a-draw",
    ),
    Lesson(
        "empty",
        "KHTSKS-QSTHJH-QCQDKC-QHKDJS-",
        ("KC>5",),
        "KS>5",
        {"king": "KS", "other": "KC"},
        "the-fan",
    ),
)
