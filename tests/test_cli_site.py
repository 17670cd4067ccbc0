"""`trefoil build` and `trefoil serve` when things go wrong, with no real npm and no network."""

import re
import shutil
import socket
import sys
from urllib.parse import urlsplit

import pytest

from scripts.pages_server import PagesServer
from trefoil.cli import build, main, serve
from trefoil.site.cache import cached, node_modules

SITE_COMMANDS = [["build"], ["serve", "--port", "0", "--no-browser"]]


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """A computer with nothing cached, and nothing on PATH but what a test puts in this folder."""
    folder = tmp_path / "programs"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    return folder


@pytest.fixture
def refusal(capsys):
    """Runs a command that must fail cleanly, and returns its one line."""

    def run(*arguments):
        status = main(arguments)
        output, errors = capsys.readouterr()
        assert (status, output) == (2, "")
        (line,) = errors.splitlines()
        assert line.startswith("trefoil: ")
        return line

    return run


@pytest.fixture
def build_site(monkeypatch, capsys):
    """Runs `trefoil build` on a made-up site."""

    def run(*names):
        monkeypatch.setattr(build, "assemble", lambda _: {name: name.encode() for name in names})
        assert main(["build"]) == 0
        capsys.readouterr()

    return run


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*")}


@pytest.mark.parametrize("command", SITE_COMMANDS)
def test_a_missing_npm_is_named_with_its_remedy(command, refusal, tmp_path):
    assert "npm was not found. Install Node.js" in refusal(*command)
    assert not (tmp_path / "dist").exists()


@pytest.mark.parametrize("command", SITE_COMMANDS)
def test_a_failed_download_gives_its_cause_and_is_not_cached(command, refusal, programs, tmp_path):
    npm = programs / "npm"
    npm.write_text(
        "#!/bin/sh\n"
        "echo half > node_modules\n"
        "echo 'npm warn config something unrelated' >&2\n"
        "echo 'npm error code ENOTFOUND' >&2\n"
        "echo 'npm error syscall getaddrinfo' >&2\n"
        "exit 1\n"
    )
    npm.chmod(0o755)
    line = refusal(*command)
    assert "ENOTFOUND" in line
    assert "Check the network" in line
    assert not [path for path in (tmp_path / "cache").rglob("*") if path.is_file()]


def test_a_cache_that_cannot_be_written_is_named(refusal, programs, tmp_path):
    (programs / "npm").touch(0o755)
    (tmp_path / "cache").write_text("a file, not a folder")
    assert "Set XDG_CACHE_HOME" in refusal("build")


def test_packages_are_fetched_once_and_again_after_they_are_deleted(programs):
    npm = programs / "npm"
    npm.write_text(
        "#!/bin/sh\n"
        "/bin/mkdir -p node_modules/@pyscript\n"
        "echo whole > node_modules/@pyscript/core.js\n"
    )
    npm.chmod(0o755)
    shutil.rmtree(node_modules())
    assert (node_modules() / "@pyscript/core.js").read_text() == "whole\n"
    npm.unlink()
    assert node_modules().is_dir(), "installed packages need no npm"


@pytest.mark.parametrize("kept", [0, 15, -1])
def test_a_damaged_result_is_made_again(kept, tmp_path):
    assert cached("step", b"input", lambda: b"first") == b"first"
    assert cached("step", b"input", lambda: b"second") == b"first"
    (result,) = tmp_path.glob("cache/trefoil/*/step-*")
    result.write_bytes(result.read_bytes()[:kept])
    assert cached("step", b"input", lambda: b"third") == b"third"


def test_on_windows_a_port_is_not_shared(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with serve.Server(("127.0.0.1", 0), None) as server:
        assert not server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)


def test_serving_looks_up_no_host_name(monkeypatch, capsys):
    for lookup in ("getfqdn", "gethostbyaddr", "getnameinfo"):
        monkeypatch.setattr(socket, lookup, lambda *_: pytest.fail("a name was looked up"))
    with PagesServer({}) as pages:
        assert urlsplit(pages.url).port
    monkeypatch.setattr(serve, "assemble", lambda _: {})
    monkeypatch.setattr(serve.Server, "serve_forever", lambda _: None)
    assert main(["--port", "0", "--no-browser"]) == 0
    assert re.search(r"http://127\.0\.0\.1:[1-9]\d*/", capsys.readouterr().out)


def test_a_busy_port_is_named(refusal):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        port = other_program.getsockname()[1]
        assert f"Port {port} is busy" in refusal("--port", str(port), "--no-browser")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["deal"], "invalid choice: 'deal'"),
        (["--colour"], "--colour"),
        (["--port", "eighty"], "'eighty'"),
        (["--port", "65536"], "no port 65536"),
        (["--port", "-1"], "no port -1"),
        (["build", "--out"], "--out"),
        (["build", "--lang", "tlh"], "'tlh' is not one of en"),
        (["build", "--game", "klondike"], 'no game called "klondike"'),
        (["build", "--issues-url", "javascript:alert(1)"], "not an http or https address"),
        (["build", "--site-url", "example.com/trefoil"], "not an http or https address"),
        (["build", "--site-url", "https://[oops"], "not an http or https address"),
    ],
)
def test_a_bad_option_is_named(arguments, cause, refusal):
    assert cause in refusal(*arguments)


def test_build_refuses_a_folder_that_it_did_not_make(refusal, tmp_path):
    page = tmp_path / "blog/index.html"
    page.parent.mkdir()
    page.write_text("mine")
    assert "trefoil did not build" in refusal("build", "--out", "blog")
    assert list(page.parent.iterdir()) == [page]
    assert page.read_text() == "mine"


def test_build_refuses_a_file_as_its_folder(refusal, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "Cannot build in notes" in refusal("build", "--out", "notes")


def test_build_accepts_an_empty_folder(build_site, tmp_path):
    (tmp_path / "dist").mkdir()
    build_site("index.html")
    assert (tmp_path / "dist/index.html").read_text() == "index.html"


def test_a_rebuild_removes_only_its_own_stale_files(build_site, tmp_path):
    dist = tmp_path / "dist"
    build_site("index.html", "style-1.css", "runtime-1/core.js", "icons/old.png")
    for name in ("CNAME", "icons/mine.png", "index.html"):
        (dist / name).write_text("mine")
    build_site("index.html", "style-2.css", "runtime-2/core.js")

    built = {"index.html", "style-2.css", "runtime-2", "runtime-2/core.js"}
    assert names_in(dist) == built | {"CNAME", "icons", "icons/mine.png"}
    assert (dist / "CNAME").read_text() == "mine"
    assert (dist / "index.html").read_text() == "index.html"


def test_a_damaged_record_removes_nothing_outside_the_folder(build_site, tmp_path):
    build_site("index.html")
    (tmp_path / "notes").write_text("mine")
    (tmp_path / "dist/.trefoil-site").write_bytes(b"../notes\n\xff\n\0")
    build_site("index.html")
    assert (tmp_path / "notes").read_text() == "mine"
