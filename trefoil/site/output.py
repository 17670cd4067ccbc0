"""Writing a built site to a folder, without harming anything else that lives there."""

from pathlib import Path

from trefoil.engine.errors import TrefoilError

_RECORD = ".trefoil-site"


def check_folder(folder: Path) -> None:
    try:
        foreign = folder.exists() and any(folder.iterdir()) and not (folder / _RECORD).is_file()
    except OSError as error:
        raise TrefoilError(f"Cannot build in {folder}: {error.strerror}.") from None
    if foreign:
        remedy = "Give --out a new or empty folder."
        raise TrefoilError(f"{folder} holds files that trefoil did not build. {remedy}")


def write_site(site: dict[str, bytes], folder: Path) -> None:
    """Replace the files of the last build. Others, such as a CNAME, stay."""
    record = folder / _RECORD
    try:
        folder.mkdir(parents=True, exist_ok=True)
        earlier = record.read_text(encoding="utf-8", errors="replace") if record.exists() else ""
        for name in set(earlier.splitlines()) - set(site):
            _remove(folder.resolve(), name)
        record.write_text("\n".join(sorted(site)), encoding="utf-8")
        for name, content in site.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
    except OSError as error:
        raise TrefoilError(f"Cannot write to {folder}: {error.strerror}.") from None


def _remove(folder: Path, name: str) -> None:
    path = folder / name
    if path.is_file() and path.resolve().is_relative_to(folder):
        path.unlink()
        if path.parent != folder and not any(path.parent.iterdir()):
            path.parent.rmdir()
