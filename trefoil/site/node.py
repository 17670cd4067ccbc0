"""Runs the steps of the build that need Node."""

import subprocess
from pathlib import Path

from trefoil.engine.errors import TrefoilError
from trefoil.site.cache import cached, node_modules, node_tool

STEPS = Path(__file__).parent / "steps"


def run_step(script: Path, request: bytes, failure: str) -> bytes:
    """The step's output for this input. `failure` opens the message if it fails."""

    def run() -> bytes:
        packages = node_modules()
        command = [node_tool("node"), str(script), str(packages)]
        node = subprocess.run(command, input=request, capture_output=True, check=False)
        if node.returncode:
            lines = node.stderr.decode(errors="replace").strip().splitlines()
            raise TrefoilError(f"{failure}: {lines[-1] if lines else 'Node.js stopped.'}")
        return node.stdout

    recipe = [STEPS / "step.mjs", *sorted(script.parent.glob(f"{script.stem}.*"))]
    return cached(script.stem, b"".join(map(Path.read_bytes, recipe)) + request, run)
