"""Everything in one file, to keep or to carry to another device."""

import json
from collections.abc import Generator
from itertools import count

from trefoil.engine.errors import TrefoilError
from trefoil.store.fields import FORMAT_VERSION, Fields, RecordError, decode, encode
from trefoil.store.merging import Incoming, Report, is_backed_up, merge
from trefoil.store.opening import restore_set_aside
from trefoil.store.profile import SETTINGS, Profile
from trefoil.store.result_log import OLD_STATS
from trefoil.store.saved_games import FOLDERS, GAME

# Twice what a browser's storage holds, since escaping can double a record that is set aside.
LARGEST_FILE = 11_000_000

_KIND = "trefoil-backup"


def export_backup(profile: Profile) -> str:
    """The text of a backup of all that is stored."""
    storage = profile.storage
    records = {SETTINGS: profile.settings._asdict() | {"version": FORMAT_VERSION}}
    aside = list(storage.aside().values())
    for name in storage.names():
        if name != SETTINGS and is_backed_up(name):
            text = storage.read(name) or ""
            try:
                fields = decode(text)
                Incoming().read(name, fields)  # or one damaged record would spoil the backup
                records[name] = fields.values
            except Exception:
                aside.append((name, text))
    rows = [{"name": name, "text": text} for name, text in aside]
    backup = {"kind": _KIND, "made": profile.now(), "records": records, "aside": rows}
    return encode(backup)


def check_size(size: int) -> None:
    """Refuse a file that is too large, before it is read."""
    if size > LARGEST_FILE:
        raise RecordError.because("backup-too-large", megabytes=LARGEST_FILE // 1_000_000)


def import_backup(profile: Profile, content: bytes) -> Generator[float, None, Report]:
    """Merge a backup in. It pauses often, giving the share that is done.

    Raises RecordError, having changed nothing, if it cannot be read. A faulty game is only skipped.
    """
    backup, incoming, storage = _opened(content), Incoming(), profile.storage
    records = _records_of(backup, incoming)
    aside = [(row.get("name", str), row.get("text", str)) for row in backup.children("aside")]
    for done, (name, fields) in enumerate(records):
        yield done / len(records) / 3
        try:
            incoming.read(name, fields)
        except TrefoilError as error:
            if not name.startswith(FOLDERS):
                raise
            incoming.skipped.append(error.fault)

    for name, text in aside:
        storage.set_aside(name, text)
    restore_set_aside(profile)  # first, so that it overrides nothing that is live
    merging, pauses = merge(profile, incoming), len(records) + len(incoming.results) // 125 + 9
    try:
        for done in count():
            yield min(1 / 3 + done / pauses * 2 / 3, 0.99)
            next(merging)
    except StopIteration as stop:
        report: Report = stop.value
    profile.refresh()
    return report


def _opened(content: bytes) -> Fields:
    check_size(len(content))
    text = content.decode(json.detect_encoding(content), errors="replace")
    if _KIND not in text:
        raise RecordError.because("backup-not-ours" if text.strip() else "backup-empty")
    backup = decode(text)
    if backup.values.get("kind") != _KIND:
        raise RecordError.because("backup-not-ours")
    return backup.check_version()


def _records_of(backup: Fields, incoming: Incoming) -> list[tuple[str, Fields]]:
    if backup.version == 1:
        stats = backup.get("stats", dict)
        incoming.old_device = Fields(stats).identifier("device")
        parts = [(SETTINGS, backup.get("settings", dict)), (OLD_STATS, stats)]
        parts += [(GAME, game) for game in backup.items("games", dict)]
        return [(name, Fields(record | {"version": 1})) for name, record in parts]
    stored = backup.get("records", dict)
    return [(name, Fields(stored).child(name)) for name in stored if is_backed_up(name)]
