"""Zip files that are the same, byte for byte, wherever and whenever they are made."""

import io
import zipfile


def zipped(files: dict[str, bytes], compression: int = zipfile.ZIP_STORED) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path, file in files.items():
            entry = zipfile.ZipInfo(path)  # with no date
            entry.create_system = 0
            archive.writestr(entry, file, compression)
    return content.getvalue()
