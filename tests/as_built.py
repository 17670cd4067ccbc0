"""A pytest plugin that imports the game as the build compiles it: `pytest -p tests.as_built`.

Named tuples are then `sitecustomize.Row`, and there are no asserts, docstrings or signature types.
"""

import gc
import marshal
import re
import sys
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from unittest.mock import patch

SITE = Path(__file__).parents[1] / "trefoil/site"


def _loaded(path):
    """By its path, since `import trefoil` would load the engine as it is written."""
    spec = spec_from_file_location(path.stem, path)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def page_start():
    """sitecustomize.py, without what it does to the Python that runs it."""
    with patch.object(sys, "meta_path", [*sys.meta_path]), patch.dict(sys.modules):
        module = _loaded(SITE / "shortcuts/sitecustomize.py")
    gc.enable()
    return module


def compiled(sources):
    """The build's bundle of these files. `sitecustomize` must be in `sys.modules`."""
    compiler = _loaded(SITE / "shortcuts/compile.py")
    if sys.version_info < (3, 12):  # no `type` statement: a bare class hides its value as well
        parsed_at = compiler._parsed_at
        compiler._parsed_at = lambda place, source: parsed_at(
            place, re.sub(r"^type (\w+) = .*", r"class \1: pass", source)
        )
    return marshal.loads(bytes.fromhex(compiler._files(sources, is_game=True)["bundle"]))


class _Finder:
    """Finds the game's modules on disk, so that `trefoil.site` is still beside them."""

    def __init__(self, importer):
        self._importer = importer

    def find_spec(self, name, path, _target=None):
        if name not in self._importer.bundled:
            return None
        spec = PathFinder.find_spec(name, path)
        spec.loader = self._importer
        return spec


def pytest_load_initial_conftests():
    assert "trefoil" not in sys.modules
    start = sys.modules["sitecustomize"] = page_start()
    start._importer.bundled |= compiled(_loaded(SITE / "sources.py").browser_modules())
    sys.meta_path.insert(0, _Finder(start._importer))
    assert issubclass(import_module("trefoil").Card, start.Row)
