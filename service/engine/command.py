"""Reads the engine's arguments and turns what happens into bbpPairings' exit codes."""

import gc
import io
import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from enum import IntEnum
from pathlib import Path
from typing import NoReturn

_USAGE = """
  %(prog)s [-r]
  %(prog)s [system] input [-b] -p [output] [-l [checklist]]
  %(prog)s [system] input [-b] -c [round] [-l [checklist]]
  %(prog)s [system] (model -g | -g [config | seed]) [-b] -o output [-s seed] [-l [checklist]]"""

# The systems that each option allows. The first is used unless the file has another of them.
_SYSTEMS = {
    "--dutch": (
        ("dutch", "dutch-2017"),
        "the Dutch system, in the edition that the file calls for",
    ),
    "--fast": (("dutch", "dutch-2017"), "the same: Lichess passes this for large fields"),
    "--dutch-2026": (("dutch",), "the Dutch system in force from 1 February 2026"),
    "--dutch-2017": (("dutch-2017",), "the Dutch system before that"),
    "--dubov": (("dubov",), "the Dubov system"),
    "--burstein": (("burstein",), "the Burstein system"),
    "--team": (("team-swiss",), "the Swiss system for teams"),
}


class Exit(IntEnum):
    DONE = 0
    NO_LEGAL_PAIRING = 1
    UNEXPECTED = 2
    INVALID = 3
    TOO_LARGE = 4
    FILE_NOT_ACCESSIBLE = 5


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.print_usage(sys.stderr)
        self.exit(Exit.INVALID, f"error: {message}\n")


def _parser() -> _Parser:
    parser = _Parser(prog="pairwright-engine", usage=_USAGE, description="FIDE Swiss pairings.")
    parser.add_argument("input", nargs="?", type=Path, help="the tournament file")
    system = parser.add_argument_group("system").add_mutually_exclusive_group()
    for flag, (names, meaning) in _SYSTEMS.items():
        system.add_argument(flag, dest="systems", action="store_const", const=names, help=meaning)
    parser.add_argument("-r", dest="release", action="store_true", help="show the version")
    parser.add_argument("-b", dest="baku", action="store_true", help="use Baku acceleration")
    task = parser.add_mutually_exclusive_group()
    task.add_argument("-p", dest="pair", nargs="?", const="", help="pair the next round")
    task.add_argument("-c", dest="check", nargs="?", const=0, type=int, help="check the rounds")
    task.add_argument("-g", dest="generate", nargs="?", const="", help="make up a tournament")
    parser.add_argument("-o", dest="output", help="where -g writes")
    parser.add_argument("-s", dest="seed", type=int, help="the seed for -g")
    parser.add_argument("-l", dest="checklist", nargs="?", const="", help="write a checklist")
    # JaVaFo's choices of algorithm, which do not change its answer.
    parser.add_argument("-w", action="store_true", help=SUPPRESS)
    parser.add_argument("-q", nargs="?", help=SUPPRESS)
    return parser


def run(arguments: list[str]) -> Exit:
    parser = _parser()
    request = parser.parse_args(arguments)
    if request.release or not arguments:
        from importlib.metadata import version

        print(f"Pairwright {version('pairwright')} (FIDE Swiss systems, rules of 1 February 2026)")
        if arguments in ([], ["-r"]):
            return Exit.DONE
    if request.generate is None:
        if request.input is None or (request.pair is None and request.check is None):
            parser.error("name an input file with -p or -c, or use -g")
        if request.output or request.seed is not None:
            parser.error("-o and -s go with -g")
    elif not request.output or (request.input and request.generate):
        parser.error("-g takes a model or a configuration, and needs -o")
    return _perform(request)


def _perform(request: Namespace) -> Exit:
    # Imported late, so that -r and mistakes in usage are answered at once.
    from pairwright.model.notices import Refusal
    from pairwright.service.engine import tasks
    from pairwright.service.files import FileNotAccessible

    try:
        tasks.perform(
            tasks.Request(**{name: getattr(request, name) for name in tasks.Request._fields})
        )
    except Refusal as refusal:
        if refusal.kind == "impossible":
            print("No valid pairing exists.", file=sys.stderr)  # Lichess looks for these words.
        tasks.tell("error", [refusal.notice, *refusal.details])
        if isinstance(refusal, FileNotAccessible):
            return Exit.FILE_NOT_ACCESSIBLE
        codes = {"impossible": Exit.NO_LEGAL_PAIRING, "limit": Exit.TOO_LARGE}
        return codes.get(refusal.kind, Exit.INVALID)
    return Exit.DONE


def main() -> None:
    # Starting a BLAS thread for each core costs more than any of our small arrays gain.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nothing here needs pydantic's plugins, and start-up makes little garbage to look for.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    gc.set_threshold(1_000_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        code = run(sys.argv[1:])
    except Exception as error:
        # Python's own exit code, 1, would tell the caller that no legal pairing exists.
        print(f"unexpected error: {error!r}", file=sys.stderr)
        code = Exit.TOO_LARGE if isinstance(error, MemoryError) else Exit.UNEXPECTED
    gc.freeze()
    sys.exit(code)
