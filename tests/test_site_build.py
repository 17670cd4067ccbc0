"""What a build ships. These use Node and the build's cache, but no browser."""

import gzip
import shutil

import pytest

from scripts.pages_server import encoded
from trefoil import TrefoilError
from trefoil.cli import main
from trefoil.site import catalogues, sources
from trefoil.site.assemble import assemble
from trefoil.site.cache import node_modules
from trefoil.site.markup import with_texts, without_comments
from trefoil.site.options import Options
from trefoil.site.shell import inlined
from trefoil.site.shortcuts.bytecode import app_archive, library_archive, library_for
from trefoil.store.settings import FELTS


@pytest.fixture(scope="module")
def site():
    return assemble(Options())


@pytest.fixture
def static(tmp_path, monkeypatch):
    """A copy of the page's sources to edit."""
    for name in ("index.html", "pyscript.toml", "package-lock.json", "LICENSE"):
        shutil.copy(sources.ROOT / name, tmp_path)
    monkeypatch.setattr(sources, "STATIC", shutil.copytree(sources.STATIC, tmp_path / "static"))
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    return sources.STATIC


def test_a_first_visit_is_small(site):
    sent = {name: len(encoded(name, content)[0]) for name, content in site.items()}
    sent = {name: size for name, size in sent.items() if not name.endswith("/index.html")}
    del sent["preview.png"]
    catalogues = [sent.pop(name) for name in site if name.startswith("text/")]
    assert sum(sent.values()) + max(catalogues) <= 4_650_000
    assert len(gzip.compress(site["index.html"], 6)) <= 40_000


def test_stray_files_change_nothing(site, static):
    for name in (".DS_Store", "icons/.DS_Store", "icons/Thumbs.db", "css/._cards.css", "._boot.js"):
        (static / name).write_bytes(b"\xff\0")
    assert assemble(Options()) == site


def test_licences_are_of_what_is_shipped(site):
    text = site["licences.txt"].decode()
    assert "polyscript " in text
    assert not [tool for tool in ("esbuild", "gettext-parser", "iconv-lite") if tool in text]


def test_what_looks_like_a_comment_in_css_or_a_script_is_kept(static):
    (static / "css/new.css").write_text('a::after { content: "/* in a string */" } /* gone */')
    (static / "new.js").write_text("window.text = `\n  // in a string\n`; // gone")
    page = assemble(Options())["index.html"].decode()
    assert '"/* in a string */"' in page
    assert "\n  // in a string\n" in page
    assert "/* gone" not in page
    assert "// gone" not in page


def test_a_fault_in_css_is_named(static):
    (static / "css/new.css").write_text("a { color: red }\nb { color: blue")
    with pytest.raises(TrefoilError, match=r"static/css/new\.css, line 2"):
        assemble(Options())


def test_html_loses_only_its_comments_and_indentation():
    kept = (
        '<input accept="image/*" title="<!-- a -->"><p>a */ b &amp; c&#39;s</p>'
        '<svg viewBox="0 0 1 1"><use href="#a"/></svg><pre>\n  a</pre><script>"<!-- b -->"</script>'
    )
    assert without_comments(f"<!-- c -->{kept}\n    <br>") == f"{kept}\n<br>"


def test_texts_are_written_in_as_text():
    page = with_texts('<b data-text="a" data-label="a"></b><meta data-text="a">', lambda _: '<"')
    assert page == (
        '<b aria-label="&lt;&quot;" data-text="a" data-label="a">&lt;"</b>'
        '<meta content="&lt;&quot;" data-text="a">'
    )


def test_a_value_is_never_taken_for_a_key():
    page = '<p title="data-label=" lang="en">data-text="a"</p><script>"<b data-text="a">"</script>'
    assert with_texts(page, lambda key: pytest.fail(key)) == page


def test_a_key_that_the_catalogue_lacks_is_named(static):
    with (static.parent / "index.html").open("a") as page:
        page.write('<p data-text="page.misspelt"></p>')
    with pytest.raises(TrefoilError, match=r"page\.misspelt"):
        assemble(Options())


def test_the_options_reach_the_page(tmp_path):
    out = tmp_path / "site"
    assert (
        main(["build", "--out", str(out), "--plain", "--game", "the-fan", "--lang", "EN_gb"]) == 0
    )
    page = (out / "index.html").read_text(encoding="utf-8")
    assert '<html lang="en"' in page
    assert 'data-first-game="the-fan"' in page
    for name in ("python_stdlib.zip", "pyodide-lock.json"):
        (shipped,) = out.glob(f"runtime-*/{name}")
        assert shipped.read_bytes() == (node_modules() / "pyodide" / name).read_bytes()


USES = """\
import logging
import asyncio as tasks
from pyscript import display, window
from asyncio import locks
def later(text, day):
    from urllib import parse
    tasks.Event(), tasks.sleep(0), window.anything.at.all
    day.strptime(text, "%Y"), text.encode("cp1252")
    __import__("colorsys")
"""


def test_the_library_has_what_is_used_or_the_build_says_where_it_cannot():
    modules = {"trefoil/new.py": USES}
    files, faults = library_for(modules)
    assert [fault.split(". ")[0].removeprefix("trefoil/new.py, ") for fault in faults] == [
        "line 7: the page has no asyncio.Event",
        "line 4: the page has no asyncio.locks",
        "line 1: the page has no logging",
        "line 3: the page has no pyscript.display",
        "line 8: .strptime imports _strptime when it is first called, and the page lacks that",
    ]
    assert "encodings/cp1252.pyc" in files
    assert b"urllib/parse.py" in files["bundle"]
    assert b"colorsys.py" in files["bundle"]
    with pytest.raises(TrefoilError, match=r"asyncio\.Event"):
        library_archive(modules)


def test_the_cache_may_have_spaces_brackets_and_accents_in_its_path(tmp_path, monkeypatch):
    pinned, cache = node_modules().parents[1], tmp_path / "Zoë (work) [1] #2 100%"
    shutil.copytree(pinned / "packages", cache / "trefoil" / pinned.name / "packages")
    monkeypatch.setenv("XDG_CACHE_HOME", str(cache))
    assert b"answer" in gzip.decompress(app_archive({"trefoil/new.py": "answer = 42"}))
    assert catalogues.parsed("en").entries
    assert inlined({})["style"]


def test_a_felt_that_a_file_lacks_fails_the_build_with_that_files_name(static, monkeypatch):
    def fails_after(rule, path):
        with (static / "css/themes.css").open("a", encoding="utf-8") as css:
            css.write(f"{rule} {{ --felt: #044; }}\n")
        with pytest.raises(TrefoilError, match=f"teal to {path}"):
            assemble(Options())

    monkeypatch.setattr("trefoil.site.shell.FELTS", (*FELTS, "teal"))
    fails_after('[data-felt="teal"], [data-swatch="teal"]', "static/css/themes.css, light and dark")
    fails_after('[data-look="dark"][data-felt="teal"]', "trefoil/text/locales/trefoil.pot")
    monkeypatch.setattr("trefoil.site.shell.FELTS", FELTS)
    fails_after("p", "trefoil/store/settings.py")
