"""Readies a new process, so that its first real request does not wait for imports."""

_SECTION = b'{"total_rounds": 1, "players": [{"id": "a"}, {"id": "b"}, {"id": "c"}]}'


def warm_up() -> None:
    from pairwright.service.tasks import run_task

    for system in ("weighted", "dutch"):
        run_task("pair", _SECTION, {"system": system})
