import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.exhaustive import cards_home_after
from tests.reference import rows
from trefoil.cli import main
from trefoil.coach.levels import search_level
from trefoil.engine.deals import opening
from trefoil.engine.layouts import parse_layout
from trefoil.engine.moves import Move
from trefoil.engine.variants import LA_BELLE_LUCIE, TREFOIL
from trefoil.solver import Solution, finish

REFERENCE = {(row["game"], int(row["number"])): row for row in rows("par.tsv")}


def solve(capsys, *arguments):
    assert main(["solve", *arguments]) == 0
    return capsys.readouterr().out


def test_a_range_as_json(capsys):
    lines = solve(capsys, "--game", "la-belle-lucie", "--deal", "#1 - ms5", "--json").splitlines()
    for deal, line in zip(range(1, 6), lines, strict=True):
        answer, row = json.loads(line), REFERENCE["la-belle-lucie", deal]
        moves = map(Move.parse, answer.pop("moves"))
        assert cards_home_after(opening(LA_BELLE_LUCIE, deal), moves) == int(row["par"])
        assert answer.pop("level") == finish(search_level(LA_BELLE_LUCIE, deal))
        assert answer == {
            "game": "la-belle-lucie",
            "deal": deal,
            "par": int(row["par"]),
            "exact": True,
            "winnable": row["winnable"] == "yes",
        }


def test_plain_output_shows_the_layout_the_par_and_the_line(capsys):
    title, layout, answer = solve(capsys, "--deal", "9").split("\n\n")
    assert title == "Trefoil, deal 9"
    assert parse_layout(layout, TREFOIL) == opening(TREFOIL, 9)._replace(round=3)
    assert answer.startswith(f"Par: {REFERENCE['trefoil', 9]['par']} of 52 cards home")
    assert "\nLine: 2" in answer
    assert "\nWinnable: yes" in answer
    assert answer.endswith(f"\nLevel: {finish(search_level(TREFOIL, 9))}\n")


def test_the_fan_has_no_rounds(capsys):
    output = solve(capsys, "--game", "the-fan", "--deal", "1-6")
    wins = sum(row["par"] == "52" for row in rows("fan.tsv") if int(row["deal"]) <= 6)
    assert output.count("Winnable: yes") == output.count("Level: ") == wins
    assert output.count("Winnable: no") == 6 - wins
    assert "round" not in output
    assert "redeal" not in output


@pytest.mark.parametrize(
    ("game", "text", "first"),
    [
        ("three-shuffles-and-a-draw", "QS KS", "QS>up"),
        ("the-fan", "QS KS\n:", "KS>2"),
        ("the-fan", "Decks: C-K D-K H-K S-J\n1.\n2. QS KS", "KS>1"),
        ("la-belle-lucie", "QS KS\n:", None),
    ],
)
def test_a_file_is_a_last_round(capsys, tmp_path, game, text, first):
    (file := tmp_path / "layout.txt").write_text(text)
    answer = json.loads(solve(capsys, "--game", game, str(file), "--json"))
    assert answer["moves"] == ([first, "QS>F", "KS>F"] if first else [])


def test_an_unproven_par_says_so(capsys, monkeypatch):
    def gives_up(position):
        yield
        return Solution(0, False, ())

    monkeypatch.setattr("trefoil.cli.solve.search_par", gives_up)
    output = solve(capsys, "--game", "super-flower-garden", "--deal", "2")
    assert "Par: at least 0 " in output
    assert "Line: none found" in output


def test_a_layout_on_standard_input(capsys, monkeypatch):
    data = str(opening(TREFOIL, 2)).encode("utf-16")
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    answer = json.loads(solve(capsys, "-", "--json"))
    assert answer["par"] == int(REFERENCE["trefoil", 2]["par"])
    assert answer["deal"] is answer["winnable"] is answer["level"] is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give either"),
        (["--deal", "1", "layout.txt"], "Give either"),
        (["--deal", "0"], 'no deal "0"'),
        (["--deal", "3-"], '"3-" is not a deal number'),
        (["--deal", "9-3"], "runs backwards"),
        (["--deal", "1", "--game", "klondike"], 'no game called "klondike"'),
        (["no-such-layout.txt"], '"no-such-layout.txt" cannot be read'),
        (["."], "cannot be read"),
    ],
)
def test_bad_input_gets_one_line(capsys, arguments, cause):
    assert main(["solve", *arguments]) == 2
    output, error = capsys.readouterr()
    assert (output, error.count("\n")) == ("", 1)
    assert cause in error


def test_a_closed_pipe_ends_a_long_range_quietly():
    command = [sys.executable, "-m", "trefoil", "solve", "--deal", "1-2000000000", "--json"]
    root = Path(__file__).parent.parent
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert json.loads(run.stdout.readline())["deal"] == 1
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


def solved(text, tmp_path, capsys, game="trefoil"):
    """The par, or else the message."""
    (path := tmp_path / "layout.txt").write_text(text, encoding="utf-8", newline="")
    status = main(["solve", "--game", game, str(path), "--json"])
    output, errors = capsys.readouterr()
    return errors if status else json.loads(output)["par"]


@pytest.mark.parametrize(
    "text",
    [
        *(end.join(["KC 10H QS", "JH KH", "QH KS"]) for end in "\u2028\u2029\x85\x0b\x0c"),
        "KCTHQS-JHKH-QHKS\n",
        "https://example.org/?game=trefoil&layout=KCTHQS-JHKH-QHKS&lang=fr",
    ],
)
def test_every_line_ending_and_a_links_form_are_read(text, tmp_path, capsys):
    assert solved(text, tmp_path, capsys) == 49


@pytest.mark.parametrize("game", ["trefoil", "the-fan"])
def test_what_solve_prints_can_be_pasted_back_into_its_own_game(game, tmp_path, capsys):
    main(["solve", "--game", game, "--deal", "2"])
    printed = capsys.readouterr().out
    assert f"Par: {solved(printed, tmp_path, capsys, game)} of" in printed
    indented = "".join(f"  {line}\r" for line in printed.splitlines())
    assert solved(indented, tmp_path, capsys, game) == solved(printed, tmp_path, capsys, game)
    assert "given twice" in solved(printed * 2, tmp_path, capsys, game)
    assert "has moves" in solved("?layout=KS-QS&moves=QS%3EF", tmp_path, capsys, game)
    assert "another game" in solved(printed, tmp_path, capsys, "la-belle-lucie")


def test_blank_lines_that_would_change_par_are_not_guessed_at(tmp_path, capsys):
    assert "blank lines" in solved("QS KS\n\nQH KH", tmp_path, capsys, "the-fan")
    for blanks in (15, 17):
        assert "blank lines" in solved(
            "QS KS\nQH KH\n" + "\n" * blanks, tmp_path, capsys, "the-fan"
        )
    assert solved("QS KS\n:\nQH KH", tmp_path, capsys, "the-fan") == 52
    assert solved("\nQS KS\nQH KH\n\n", tmp_path, capsys, "the-fan") == 48
    assert solved("KS QS\n\nKH QH", tmp_path, capsys, "the-fan") == 52
