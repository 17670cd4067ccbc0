"""Python runs this before anything else, in the page and in the build's own Pyodide.

It makes imports cheap. Modules come from bundles of compiled code, each read once, where a zip file
is opened twice for every module. And those that Pyodide and PyScript import but the game never
calls are answered with empty ones, so they are neither downloaded nor run.
"""

import _thread
import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec  # importlib itself is not loaded yet

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType
else:
    ModuleType = type(sys)

LEFT_OUT = {
    # A page has no sockets, processes or threads.
    *("socket", "ssl", "subprocess", "selectors", "signal", "concurrent", "concurrent.futures"),
    *("asyncio.base_events", "asyncio.base_subprocess", "asyncio.selector_events"),
    *("asyncio.protocols", "asyncio.streams", "asyncio.subprocess", "asyncio.threads"),
    *("asyncio.transports", "threading"),
    # With these go asyncio's Lock, Event, Queue and TaskGroup.
    *("asyncio.locks", "asyncio.queues", "asyncio.taskgroups", "asyncio.graph"),
    *("asyncio.log", "logging"),
    # The game installs no package, disassembles nothing, and prints to no terminal.
    *("pyodide._package_loader", "dis", "_colorize"),
    # Of PyScript's Python, it uses `document` and `window`.
    *("pyscript.display", "pyscript.events", "pyscript.fetch", "pyscript.storage"),
    *("pyscript.websocket", "pyscript.workers"),
}


class _NoColours:
    """The theme that `traceback` asks `_colorize` for."""

    def __getattr__(self, name: str) -> object:
        return self if name == "traceback" else ""


_FLAGS = (
    "OPTIMIZED NEWLOCALS VARARGS VARKEYWORDS NESTED GENERATOR NOFREE COROUTINE "
    "ITERABLE_COROUTINE ASYNC_GENERATOR"
)
# What other modules do not merely name, but use.
_KEPT: dict[str, dict[str, object]] = {
    "logging": {"DEBUG": 10},
    "_colorize": {"can_colorize": lambda **_: False, "get_theme": lambda **_: _NoColours()},
    "threading": {"local": _thread._local, "Lock": _thread.allocate_lock},
    "dis": {"COMPILER_FLAG_NAMES": {1 << bit: name for bit, name in enumerate(_FLAGS.split())}},
    "pyodide._package_loader": {
        "SITE_PACKAGES": object(),
        "DSO_DIR": object(),
        "init_loaded_packages": lambda: None,
    },
}


class _Missing:
    """A name from a faked module, which can be imported and inherited from, but not called."""

    def __new__(cls, *_: object, **__: object) -> "_Missing":
        raise ImportError(f"{cls.__name__} is left out of the page: see sitecustomize.py")


class _Empty(ModuleType):
    __all__ = ()

    def __getattr__(self, name: str) -> object:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(f"{self.__name__}.{name}", (_Missing,), {})


class _Importer:
    def __init__(self) -> None:
        # Whether it is a package, and its code. Marshalled together, modules share their names.
        self.bundled: dict[str, tuple[bool, CodeType]] = {}

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name == "trefoil":  # PyScript has put the game's bundle there by now
            with open("app.bundle", "rb") as bundle:  # noqa: PTH123 (pathlib is not shipped)
                self.bundled |= marshal.loads(bundle.read())
        if name not in self.bundled and name not in LEFT_OUT:
            return None
        is_package = name in LEFT_OUT or self.bundled[name][0]
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return _Empty(spec.name) if spec.name in LEFT_OUT else None

    def exec_module(self, module: ModuleType) -> None:
        if module.__name__ in LEFT_OUT:
            vars(module).update(_KEPT.get(module.__name__, {}))
        else:
            exec(self.bundled[module.__name__][1], vars(module))


def is_faked(value: object) -> bool:
    return isinstance(value, _Empty) or (isinstance(value, type) and issubclass(value, _Missing))


# Start-up makes many objects and drops few. The game turns collection on again when it is ready.
gc.disable()
_importer = _Importer()
sys.meta_path.insert(0, _importer)
if __file__.endswith(".pyc"):  # the build's own Pyodide has sources, and no bundle yet
    _importer.bundled |= marshal.loads(__loader__.get_data("bundle"))  # type: ignore[name-defined]
