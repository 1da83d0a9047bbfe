"""One line on stderr for each event: JSON for a collector, plain text for a terminal."""

import json
import logging
import sys
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

from pairwright.service.settings import Settings

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def fields(**values: Any) -> dict[str, Any]:
    """Values to log beside a message: `log.info("job accepted", extra=fields(job=id))`."""
    return {"fields": values}


def _fields_of(record: logging.LogRecord) -> dict[str, Any]:
    values = {"request_id": request_id.get(), **getattr(record, "fields", {})}
    return {name: value for name, value in values.items() if value is not None}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
            **_fields_of(record),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str)


class TextLines(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:
        # Quoted, so that a caller's text cannot pass for another line.
        values = (f"{name}={value!r}" for name, value in _fields_of(record).items())
        start = [self.formatTime(record, "%H:%M:%S"), record.levelname.lower(), record.message]
        return " ".join([*start, *values])


def log_to_stderr(settings: Settings) -> None:
    is_text = settings.log_format == "text" or (
        settings.log_format == "auto" and sys.stderr.isatty()
    )
    handler = logging.StreamHandler()
    handler.setFormatter(TextLines() if is_text else JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("pairwright").setLevel(settings.log_level.upper())
    # DBOS installs a handler with a format of its own unless it finds one.
    logging.getLogger("dbos").addHandler(logging.NullHandler())
