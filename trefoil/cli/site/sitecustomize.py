"""Python runs this before anything else, in the page and in the build's own Pyodide.

Pyodide and PyScript import a great deal that the game never calls. Those modules are answered
with empty ones, so they are neither downloaded nor run.
"""

import gc
import sys
from _frozen_importlib import ModuleSpec  # importlib itself is not loaded yet

ModuleType = type(sys)

LEFT_OUT = {
    # A page has no sockets, processes or threads.
    *("socket", "ssl", "subprocess", "selectors", "signal", "concurrent", "concurrent.futures"),
    *("asyncio.base_events", "asyncio.base_subprocess", "asyncio.selector_events"),
    *("asyncio.protocols", "asyncio.streams", "asyncio.subprocess", "asyncio.threads"),
    *("asyncio.transports", "asyncio.graph", "asyncio.locks", "asyncio.queues"),
    *("asyncio.taskgroups", "asyncio.log", "logging"),
    # The game installs no package.
    "pyodide._package_loader",
    # Of PyScript's Python, it uses `document` and `window`.
    *("pyscript.display", "pyscript.events", "pyscript.fetch", "pyscript.storage"),
    *("pyscript.websocket", "pyscript.workers"),
}
# Only a traceback needs this one, and it is slow to import.
ON_FIRST_USE = "_colorize"

# What is not merely named, but used, while the others are being imported.
_KEPT: dict[str, dict[str, object]] = {
    "logging": {"DEBUG": 10},
    "pyodide._package_loader": {
        "SITE_PACKAGES": object(),
        "DSO_DIR": object(),
        "init_loaded_packages": lambda: None,
    },
}


class _Missing:
    """Can be imported and inherited from, but not called."""

    def __new__(cls, *_: object, **__: object) -> "_Missing":
        raise ImportError(f"{cls.__name__} is left out of the page: see sitecustomize.py")


class _Empty(ModuleType):
    __all__ = __path__ = ()

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(f"{self.__name__}.{name}", (_Missing,), {})


class _Deferred(ModuleType):
    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules[self.__name__] is self:
            del sys.modules[self.__name__]
        return getattr(__import__(self.__name__), name)


class _Finder:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in LEFT_OUT else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _Empty(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(_KEPT.get(module.__name__, {}))


# Start-up makes many objects and drops few. The game turns collection on again when it is ready.
gc.disable()
sys.meta_path.insert(0, _Finder())
sys.modules[ON_FIRST_USE] = _Deferred(ON_FIRST_USE)
