"""The benchmarks run, and their arithmetic is right. No speed is asserted."""

import pytest

from benchmarks import run


def test_speeds_and_ratios_come_from_the_clock():
    now = [0.0]

    def job(takes, does):
        now[0] += takes
        return does

    ours, peer, ratios = run.compare(lambda: job(0.001, 3), lambda: job(0.002, 1), 1, lambda: now[0])
    assert (ours, peer) == pytest.approx((3000, 500))
    assert ratios == pytest.approx([6] * run.SLICES)


def test_a_speed_must_reach_its_target_and_a_cost_must_stay_under_it():
    speed, cost = run.BENCHMARKS["hearts"], run.BENCHMARKS["copy-hearts"]
    assert [speed.verdict(ratio) for ratio in (0.34, 0.35, 0.7)] == ["MISSED", "floor met", "aim met"]
    assert [cost.verdict(ratio) for ratio in (1, 0.5, 0.49)] == ["MISSED", "floor met", "aim met"]


def test_the_command_prints_a_ratio_beside_its_floor_and_aim(capsys):
    run.main(["noble-petition", "--seconds", "0.02"])
    line = capsys.readouterr().out.splitlines()[-1]
    ours, peer, _, ratio, _, floor, aim = line.partition("hand-written Python")[2].replace(",", "").split()[:7]
    assert float(ratio) == pytest.approx(int(ours) / int(peer), abs=0.01)
    assert (floor, aim) == ("0.6", "1")


def test_an_unknown_name_is_wrong_usage(capsys):
    with pytest.raises(SystemExit, match="2"):
        run.main(["harts"])
    assert "there is no benchmark harts; choose from hearts," in capsys.readouterr().err
