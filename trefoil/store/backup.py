"""Everything in one file, to keep or to carry to another device."""

from trefoil.store.attempt import Attempt
from trefoil.store.profile import Profile
from trefoil.store.records import RecordError, decode, encode
from trefoil.store.settings import Settings
from trefoil.store.stats import Stats

LARGEST_FILE = 2_000_000
_KIND = "trefoil-backup"


def export_backup(profile: Profile) -> str:
    stats = profile.stats()
    profile.save_stats(stats)  # a device that has finished no game gets its lasting id here
    return encode(
        {
            "kind": _KIND,
            "made": profile.now(),
            "settings": profile.settings().to_json(),
            "stats": stats.to_json(),
            "games": [attempt.to_json() for attempt in profile.attempts()],
            "aside": [{"name": name, "text": text} for name, text in profile.vault.aside()],
        }
    )


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise RecordError(f"It is too large. A backup is under {LARGEST_FILE // 1_000_000} MB.")


def import_backup(profile: Profile, content: bytes) -> None:
    """Merge a backup in. All of it is read first, so a faulty one changes nothing."""
    check_size(len(content))
    # Without its zero bytes, UTF-16 from a text editor can be searched like UTF-8.
    if _KIND.encode() not in content.replace(b"\0", b""):
        raise RecordError("It is not a Trefoil backup." if content else "It is empty.")
    backup = decode(content).check_version()
    backup.choice("kind", [_KIND])
    made = backup.number("made")
    settings = Settings.from_json(backup.child("settings"))
    theirs = Stats.from_json(backup.child("stats"))
    attempts = [Attempt.from_json(game) for game in backup.children("games")]
    aside = [(row.get("name", str), row.get("text", str)) for row in backup.children("aside")]

    stats = profile.stats()
    # A game that an earlier import brought, and that is gone now, was finished here.
    seen = made if theirs.device == stats.device else stats.imported.get(theirs.device, -1)
    for attempt in attempts:
        here = profile.attempt(attempt.id)
        if not stats.has_result(attempt) and attempt.touched > (here.touched if here else seen):
            profile.save_attempt(attempt)
    stats.merge(theirs)
    if theirs.device != stats.device:
        stats.imported[theirs.device] = max(seen, made)
    profile.save_stats(stats)
    profile.save_settings(settings)
    for name, text in aside:
        profile.vault.set_aside(name, text)
