import asyncio
import os
import time

import psutil
import pytest

from pairwright.model.errors import UnknownPlayer
from pairwright.service.refusals import ShuttingDown
from pairwright.service.runner import Busy, Runner, TooSlow, WorkerCrashed, WorkerError
from tests.service import misbehaving
from tests.service.serving import eventually, has_ended


@pytest.fixture(scope="module")
def runner():
    runner = Runner(2, 60)
    yield runner
    runner.close()


def test_calls_share_one_warm_process(runner):
    assert runner.call(os.getpid) == asyncio.run(runner.run(os.getpid)) != os.getpid()


def test_a_refusal_comes_back_whole_and_a_bug_with_its_traceback(runner):
    with pytest.raises(UnknownPlayer) as raised:
        runner.call(misbehaving.refuse)
    assert (raised.value.field, raised.value.notice.params) == ("players[0]", {"id": "zed"})
    with pytest.raises(WorkerError, match="ZeroDivisionError"):
        runner.call(divmod, 1, 0)


def test_a_crash_or_a_long_call_touches_no_other(runner):
    long = runner.submit(time.sleep, 60)
    with pytest.raises(WorkerCrashed):
        runner.call(misbehaving.crash)
    assert runner.call(abs, -1) == 1
    assert not long.done()
    runner.abandon(long)
    assert isinstance(long.exception(30), WorkerCrashed)


def test_a_process_that_died_while_idle_fails_no_call(runner):
    process = psutil.Process(runner.call(os.getpid))
    process.kill()
    eventually(lambda: has_ended(process) and process.num_threads() == 1)
    assert runner.call(abs, -1) == 1


def test_the_time_limit_stops_the_call_and_what_it_started(tmp_path):
    runner = Runner(1, 1)
    runner.call(abs, 0)
    with pytest.raises(TooSlow, match="after 1 seconds"):
        runner.call(misbehaving.hang_with_a_child, tmp_path / "ids")
    for id in map(int, (tmp_path / "ids").read_text(encoding="ascii").split()):
        eventually(lambda id=id: not psutil.pid_exists(id) or has_ended(psutil.Process(id)), 10)
    runner.close()


def test_too_many_waiting_calls_are_refused_and_closing_ends_the_rest():
    runner = Runner(1, 60, max_waiting=1)
    calls = [runner.submit(time.sleep, 60) for _ in range(2)]
    with pytest.raises(Busy):
        runner.submit(abs, 0)
    runner.close()
    assert [type(call.exception(0)) for call in calls] == [ShuttingDown] * 2
