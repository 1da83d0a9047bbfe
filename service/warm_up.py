"""Readies a new process, so that its first real request does not wait for imports."""


def warm_up() -> None:
    from pairwright.service.tasks import run_task

    run_task("pair", b'{"players": [{"id": "a"}, {"id": "b"}, {"id": "c"}]}', {})
