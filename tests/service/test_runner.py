import asyncio
import os
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from pairwright.model.errors import UnknownPlayer
from pairwright.service import runner as runner_module
from pairwright.service.refusals import ShuttingDown
from pairwright.service.runner import Busy, Runner, TooSlow, WorkerCrashed, WorkerError
from tests.service import misbehaving
from tests.service.serving import eventually, has_ended


@pytest.fixture(scope="module")
def runner():
    runner = Runner(2, 600)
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
    long = runner.submit(time.sleep, 600)
    eventually(long.running)
    with pytest.raises(WorkerCrashed):
        runner.call(misbehaving.crash)
    assert runner.call(abs, -1) == 1
    assert not long.done()
    runner.abandon(long)
    assert isinstance(long.exception(), WorkerCrashed)


def test_a_process_that_died_while_idle_fails_no_call(runner):
    process = psutil.Process(runner.call(os.getpid))
    process.kill()
    eventually(lambda: has_ended(process) and process.num_threads() == 1)
    assert runner.call(abs, -1) == 1


def test_the_time_limit_stops_a_call():
    with closing(Runner(1, 0.1)) as runner, pytest.raises(TooSlow, match=r"after 0\.1 seconds"):
        runner.call(time.sleep, 600)


def test_stopping_a_call_stops_what_it_started(runner, tmp_path):
    note = tmp_path / "ids"
    call = runner.submit(misbehaving.hang_with_a_child, note)
    ids = eventually(lambda: note.exists() and note.read_text(encoding="ascii").split())
    processes = [psutil.Process(int(id)) for id in ids]
    runner.abandon(call)
    eventually(lambda: all(map(has_ended, processes)))


def test_a_burst_of_quick_calls_starts_no_more_processes_than_there_are_cores(monkeypatch):
    monkeypatch.setattr(runner_module, "cores", lambda: 1)
    monkeypatch.setattr(runner_module, "_LONG_SECONDS", 600)
    with closing(Runner(6, 600)) as runner:
        calls = [runner.submit(os.getpid) for _ in range(30)]
        assert len({call.result() for call in calls}) == 1


def test_a_long_call_makes_room_for_another_process(monkeypatch):
    monkeypatch.setattr(runner_module, "cores", lambda: 1)
    with closing(Runner(2, 600)) as runner:
        long = runner.submit(time.sleep, 600)
        eventually(long.running)
        assert runner.call(abs, -1) == 1
        assert not long.done()


def test_a_call_takes_a_warm_process_rather_than_wait_for_a_cold_one(tmp_path):
    (tmp_path / "warm").touch()
    with closing(
        Runner(2, 600, warm_up=partial(misbehaving.hang_without, tmp_path / "warm"))
    ) as runner:
        warm = runner.call(os.getpid)
        (tmp_path / "warm").unlink()
        runner.start(2)
        calls = [runner.submit(os.getpid) for _ in range(5)]
        assert {call.result() for call in calls} == {warm}


def test_a_process_that_cannot_start_fails_a_call():
    with closing(Runner(1, 600, warm_up=misbehaving.crash)) as runner, pytest.raises(WorkerCrashed):
        runner.call(abs, 0)


def test_too_many_waiting_calls_are_refused_and_closing_ends_the_rest():
    runner = Runner(1, 60, max_waiting=1)
    calls = [runner.submit(time.sleep, 60) for _ in range(2)]
    with pytest.raises(Busy):
        runner.submit(abs, 0)
    runner.close()
    assert [type(call.exception(0)) for call in calls] == [ShuttingDown] * 2


@pytest.mark.parametrize(
    ("group", "files", "quotas"),
    [
        ("0::/", {"cpu.max": "150000 100000"}, [2]),
        ("0::/pod/app", {"pod/app/cpu.max": "max 100000", "pod/cpu.max": "50000 100000"}, [1]),
        ("3:cpu:/host/path", {"cpu/cpu.cfs_quota_us": "300", "cpu/cpu.cfs_period_us": "100"}, [3]),
        ("3:cpu:/", {"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100"}, []),
    ],
)
def test_a_containers_quota_is_read(tmp_path, group, files, quotas):
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (files | {"proc/self/cgroup": group}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n", encoding="ascii")
    assert runner_module._cpu_quotas(tmp_path) == quotas
