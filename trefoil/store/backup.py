"""Everything in one file, to keep or to carry to another device."""

import json
from contextlib import suppress

from trefoil.engine.errors import TrefoilError
from trefoil.store.fields import FORMAT_VERSION, Fields, Json, RecordError, decode, encode
from trefoil.store.merging import Incoming, Report, Skipped, merge, take_back
from trefoil.store.opening import UNREADABLE
from trefoil.store.profile import FIRST_PAINT, SETTINGS, Profile
from trefoil.store.result_log import OLD_STATS, PAGE, SUMMARY
from trefoil.store.saved_games import CURRENT, DAILY, GAME
from trefoil.store.settings import Settings, read_settings, with_tips
from trefoil.store.storage import ASIDE

# Each is above what a browser's storage, of about 5 MB, will hold of a player's.
LARGEST_FILE = 10_000_000
MOST_RECORDS = 2_000
MOST_RESULTS = 60_000

_KIND = "trefoil-backup"
# Holds the fields of an imported backup that this release does not know.
_CARRIED = "carried"
_KNOWN = {"version", "kind", "made", "records", "aside", "settings", "stats", "games"}
_THIS_DEVICE_ONLY = (FIRST_PAINT, CURRENT, UNREADABLE, _CARRIED)


def export_backup(profile: Profile) -> str:
    """The text of a backup of all that is stored."""
    storage = profile.storage
    profile.games.forget()
    profile.stats()  # which counts the results that wait, and what version 1 left
    settings = Settings()._asdict() | (storage.load(SETTINGS, read_settings) or {})
    records = {SETTINGS: settings | {"version": FORMAT_VERSION}}
    aside = list(storage.aside().values())
    for name in storage.names():
        if name not in (SETTINGS, *_THIS_DEVICE_ONLY) and not name.startswith(ASIDE):
            text = storage.read(name) or ""
            try:
                fields = decode(text)
                Incoming().read(name, fields)  # or one damaged record would spoil the backup
                records[name] = fields.values
            except TrefoilError:
                aside.append((name, text))
    carried = storage.load(_CARRIED, _values) or {}
    rows = [{"name": name, "text": text} for name, text in aside]
    return encode(
        carried | {"kind": _KIND, "made": profile.now(), "records": records, "aside": rows}
    )


def check_size(size: int) -> None:
    """Refuse a file that is too large, before it is read."""
    if size > LARGEST_FILE:
        raise RecordError.because("backup-too-large", megabytes=LARGEST_FILE // 1_000_000)


def import_backup(profile: Profile, content: bytes) -> Report:
    """Merge a backup in, and take its settings. Call `Session.after_import` next.

    Raises RecordError, having changed nothing, if it cannot be read. A faulty game is only skipped.
    """
    backup = _opened(content)
    incoming = _read(backup)
    aside = [(row.get("name", str), row.get("text", str)) for row in backup.children("aside")]

    storage = profile.storage
    report = merge(profile, incoming)
    if (theirs := incoming.settings) is not None:
        storage.edit(
            SETTINGS, read_settings, lambda ours: with_tips((ours or {}) | theirs, ours or {})
        )
    if unknown := {name: value for name, value in backup.values.items() if name not in _KNOWN}:
        storage.edit(_CARRIED, _values, lambda ours: (ours or {}) | unknown)
    storage.set_aside(*aside)
    if aside:
        take_back(profile)
    profile.refresh()
    return report._replace(is_saved=storage.is_all_saved)


def _values(fields: Fields) -> Json:
    return fields.values


def _opened(content: bytes) -> Fields:
    check_size(len(content))
    text = content.decode(json.detect_encoding(content), errors="replace")
    if _KIND not in text:
        raise RecordError.because("backup-not-ours" if text.strip() else "backup-empty")
    backup = decode(text)
    if backup.values.get("kind") != _KIND:
        raise RecordError.because("backup-not-ours")
    return backup.check_version()


def _read(backup: Fields) -> Incoming:
    incoming = Incoming()
    if backup.version == 1:
        stats = backup.get("stats", dict)
        incoming.old_device = Fields(stats).identifier("device")
        parts = [(SETTINGS, backup.get("settings", dict)), (OLD_STATS, stats)]
        parts += [(GAME, game) for game in backup.items("games", dict)]
        records = [(name, Fields(record | {"version": 1})) for name, record in parts]
    else:
        stored = Fields(backup.get("records", dict))
        records = [(name, stored.child(name)) for name in stored.values]
    _check_counts(records, len(backup.items("aside", dict)))
    for name, fields in records:
        if name in _THIS_DEVICE_ONLY or name.startswith(ASIDE):
            continue
        try:
            incoming.read(name, fields)
        except TrefoilError as error:
            if not name.startswith((GAME, DAILY)):
                raise
            game, deal = "", 0
            with suppress(TrefoilError):
                game, deal = fields.get("game", str), fields.number("deal")
            incoming.skipped.append(Skipped(game, deal, error.fault))
    return incoming


def _check_counts(records: list[tuple[str, Fields]], aside: int) -> None:
    if len(records) + aside > MOST_RECORDS:
        raise RecordError.because("backup-too-many-records", most=MOST_RECORDS)
    results = sum(
        len(each.child("rows").values) + len(each.get("recent", list, []))
        for name, each in records
        if name in (SUMMARY, OLD_STATS) or name.startswith(PAGE)
    )
    if results > MOST_RESULTS:
        raise RecordError.because("backup-too-many-results", most=MOST_RESULTS)
