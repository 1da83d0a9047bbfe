"""Files as answers."""

from collections.abc import Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO
from urllib.parse import quote

from fastapi import Response
from fastapi.responses import StreamingResponse

from pairwright.service.file_names import safe_stem
from pairwright.service.jobs.results import result_file, write_results_zip
from pairwright.service.store.database import Store

_MIB = 1 << 20


def disposition(name: str, suffix: str) -> dict[str, str]:
    file_name = quote(safe_stem(name) + suffix, safe="")
    return {"Content-Disposition": f"inline; filename*=UTF-8''{file_name}"}


def job_result(store: Store, owner: str, job: str, index: int) -> Response:
    stem, file = result_file(store, owner, job, index)
    return Response(file.data, media_type=file.media_type, headers=disposition(stem, file.suffix))


def job_zip(store: Store, owner: str, job: str) -> Response:
    file = SpooledTemporaryFile(8 * _MIB)  # noqa: SIM115  (`_sent` closes it)
    write_results_zip(store, owner, job, file)
    headers = disposition(f"job-{job}", ".zip") | {"Content-Length": str(file.tell())}
    return StreamingResponse(_sent(file), media_type="application/zip", headers=headers)


def _sent(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _MIB), b"")
