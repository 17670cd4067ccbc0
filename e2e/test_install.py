"""Installed outside the checkout, `trefoil` is the same program."""

import hashlib
import shutil
import sys
import sysconfig
import venv

import pytest

from e2e.commands import copy_checkout, player_at, run, serving
from tests.reference import game_moves
from trefoil import Game


def files_in(folder):
    return {
        path.relative_to(folder): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in folder.rglob("*")
        if path.is_file()
    }


def wheel(checkout):
    run(sys.executable, "-m", "build", "--wheel", cwd=checkout)
    (built,) = (checkout / "dist").glob("*.whl")
    return built


def git_url(checkout):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.com")
    run("git", "init", "--quiet", cwd=checkout)
    run("git", "add", ".", cwd=checkout)
    run("git", *author, "commit", "--quiet", "--no-gpg-sign", "--message", "Test", cwd=checkout)
    return f"git+{checkout.as_uri()}"


def install(package, folder):
    """Returns the command, in a new environment."""
    venv.create(folder)
    run(sys.executable, "-m", "pip", "--python", folder, "install", package, cwd=folder)
    scripts = sysconfig.get_path("scripts", "venv", {"base": str(folder)})
    return shutil.which("trefoil", path=scripts)


@pytest.mark.parametrize("package", [wheel, git_url])
def test_the_installed_command_builds_and_serves_the_game(package, tmp_path, browser, faults):
    checkout = copy_checkout(tmp_path / "checkout")
    run(sys.executable, "-m", "trefoil", "build", "--out", tmp_path / "expected", cwd=checkout)
    trefoil = install(package(checkout), tmp_path / "environment")
    checkout.rename(tmp_path / "out-of-reach")

    run(trefoil, "build", cwd=tmp_path)
    assert (tmp_path / "dist/index.html").is_file()
    assert files_in(tmp_path / "dist") == files_in(tmp_path / "expected")

    with serving(trefoil, cwd=tmp_path) as address, player_at(browser, address, faults) as player:
        player.play(Game(9), game_moves("trefoil", 9)[:3])
