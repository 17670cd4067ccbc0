import json
import os
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path
from statistics import mean, median_low

import pytest

from tests.reference import rows
from trefoil.cli import main
from trefoil.cli.counts import rate_of, rounds_at_par
from trefoil.coach.levels import LEVELS, search_level
from trefoil.engine.variants import TREFOIL, VARIANTS
from trefoil.solver import finish


def survey(capsys, *arguments):
    assert main(["survey", *arguments]) == 0
    output, progress = capsys.readouterr()
    assert not progress
    return output


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_counts_agree_with_the_reference(capsys, jobs):
    listed = [r for r in rows("par.tsv") if r["game"] == "trefoil" and int(r["number"]) <= 130]
    pars = [int(row["par"]) for row in listed]
    report = json.loads(survey(capsys, "--deal", "1-130", "--jobs", jobs, "--json"))
    assert report["deals"] == len(listed)
    assert report["winnable"]["deals"] == sum(row["winnable"] == "yes" for row in listed)
    assert report["no_redeal_wins"]["deals"] == pars.count(52)
    assert report["par"]["deals"] == Counter(map(str, pars))
    assert report["par"]["mean"] == pytest.approx(mean(pars))
    assert report["par"]["quartiles"][1] == median_low(pars)


def test_plain_output_keeps_a_rate_of_nothing(capsys):
    lines = survey(capsys, "--deal", "2-3").splitlines()
    (line,) = (line for line in lines if line.startswith("Won with no redeal"))
    assert line.split()[4:7] == ["0", "0.00%", "0.00%"]


def test_flower_garden_figures_are_called_lower_bounds(capsys):
    output = survey(capsys, "--game", "super-flower-garden", "--deal", "1")
    assert "lower bounds" in output
    assert "Careless" not in output
    assert "Level" not in output


def test_the_interval_solves_wilsons_equation():
    _, rate, low, high = rate_of(7, 40)
    for end, z in ((low, 1.96), (high, -1.96)):
        assert (rate - end) / (end * (1 - end) / 40) ** 0.5 == pytest.approx(z, abs=0.001)


def test_playing_to_par_ends_as_the_reference_games_do():
    for row in rows("games.tsv"):
        rounds = rounds_at_par(VARIANTS[row["game"]], int(row["number"]))
        assert rounds[-1].par == int(row["cards_home"]), row


def test_a_long_range_is_graded_by_a_sample(capsys, monkeypatch):
    monkeypatch.setattr("trefoil.cli.survey._SAMPLE", 30)
    report = json.loads(survey(capsys, "--deal", "1-250", "--jobs", "1", "--json"))
    graded = Counter(filter(None, (finish(search_level(TREFOIL, n)) for n in range(1, 251, 9))))
    levels = report["levels"]
    assert (levels["every"], levels["deals"]) == (9, graded.total())
    for level in LEVELS:
        assert levels[level]["deals"] == graded[level]
        assert levels[level]["rate"] == graded[level] / graded.total()
    assert report["careless_wins"]["deals"] == 9  # Published rates rest on these games.


def test_no_winnable_deal_leaves_no_shares(capsys):
    levels = json.loads(survey(capsys, "--deal", "2", "--json"))["levels"]
    assert levels == {"every": 1, "deals": 0, **dict.fromkeys(LEVELS)}


def test_the_fan_has_no_rounds(capsys):
    output = survey(capsys, "--game", "the-fan", "--deal", "1-12")
    wins = sum(row["par"] == "52" for row in rows("fan.tsv") if int(row["deal"]) <= 12)
    assert output.splitlines()[3].split()[:2] == ["Winnable", str(wins)]
    assert "\nLevels of the winnable deals\nEasy " in output
    assert "round" not in output
    assert "redeal" not in output


@pytest.mark.parametrize("jobs", ["0", "-1", "9999", "x"])
def test_bad_jobs(capsys, jobs):
    assert main(["survey", "--deal", "1-5", "--jobs", jobs]) == 2
    assert "--jobs" in capsys.readouterr().err


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal and process groups")
def test_a_terminal_shows_progress_and_ctrl_c_ends_every_process():
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "trefoil", "survey", "--deal", "1-2000000000", "--jobs", "2"],
        cwd=Path(__file__).parent.parent,
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        # A test run in the background inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        shown = os.read(screen, 4096)
        os.killpg(run.pid, signal.SIGINT)
        # The pipe closes only when the workers, which share it, have ended too.
        assert (run.communicate(timeout=30)[0], run.returncode) == (b"", 130)
    shown += os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert b" of 2,000,000,000 deals" in shown
    assert b"Traceback" not in shown
