"""Installed outside the checkout, `trefoil` is the same program."""

import shutil
import sys
import sysconfig
import venv
from urllib.request import urlopen

import pytest

from e2e.commands import copy_checkout, run, serving
from trefoil.site.assemble import assemble
from trefoil.site.options import Options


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
def test_the_installed_command_builds_and_serves_the_same_site(package, tmp_path):
    site = assemble(Options())
    checkout = copy_checkout(tmp_path / "checkout")
    trefoil = install(package(checkout), tmp_path / "environment")
    checkout.rename(tmp_path / "out-of-reach")

    run(trefoil, "build", cwd=tmp_path)
    assert [name for name in site if (tmp_path / "dist" / name).read_bytes() != site[name]] == []
    with serving(trefoil, cwd=tmp_path) as address, urlopen(address) as page:
        assert page.read() == site["index.html"]
