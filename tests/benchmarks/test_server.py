"""The server's benchmark runs, and its audit of a killed server can fail. No speed is asserted."""

import asyncio

from web.serving import Command

from benchmarks import server as benchmark


def test_a_kill_loses_no_move_and_repeats_none(tmp_path):
    assert benchmark.kills(tmp_path, 1).startswith("0 lost and 0 made twice")


def test_moves_are_timed_and_the_audit_finds_a_wrong_account(tmp_path):
    program = benchmark.Program("crazy-eights")
    with Command(tmp_path) as server:
        assert asyncio.run(benchmark.delays(server, tables=2, seconds=1)).startswith("2 moves: median")
        assert "MB with 6 pages" in asyncio.run(benchmark.memory(server, tables=2, moves=1))
        program.step(server)
    program.tables[0][1][0] = (1, "a move that was never made")
    assert program.audit() == {"made": 1, "lost": 1, "twice": 1}
