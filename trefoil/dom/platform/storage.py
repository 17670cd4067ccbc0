"""localStorage as a mapping. Blocked or full, it raises OSError."""

from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from typing import Any

from pyodide.ffi import JsException
from pyscript import window


@contextmanager
def _storage() -> Iterator[Any]:
    try:
        yield window.localStorage
    except (JsException, AttributeError) as error:  # some web views have none at all
        raise OSError(str(error)) from None


class LocalStorage(MutableMapping[str, str]):
    def __getitem__(self, key: str) -> str:
        with _storage() as storage:
            text = storage.getItem(key)
        if not isinstance(text, str):
            raise KeyError(key)
        return text

    def __setitem__(self, key: str, text: str) -> None:
        with _storage() as storage:
            storage.setItem(key, text)

    def __delitem__(self, key: str) -> None:
        with _storage() as storage:
            storage.removeItem(key)

    def __iter__(self) -> Iterator[str]:
        with _storage() as storage:
            keys: list[str] = window.Object.keys(storage).to_py()
        return iter(keys)

    def __len__(self) -> int:
        return sum(1 for _ in self)
