"""FIDE's rating lists and the EGD's, read as a stream: FIDE's has two million players."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import reduce
from itertools import chain, pairwise
from operator import itemgetter
from typing import IO, Literal, NamedTuple
from xml.etree import ElementTree

from pairwright.exports.egd.lines import CODE_PAGES
from pairwright.exports.text import decode
from pairwright.model.document.standings_rules import Speed
from pairwright.model.errors import LimitExceeded
from pairwright.model.names import join_name
from pairwright.model.notices import Refusal

ListKind = Literal["fide", "fide-standard", "fide-rapid", "fide-blitz", "egd"]
KIND_OF_SPEED: dict[Speed, ListKind] = {
    "standard": "fide-standard",
    "rapid": "fide-rapid",
    "blitz": "fide-blitz",
}
MAX_MEGABYTES = 2048

_HEAD = 1 << 16
_LONGEST_LINE = 1000
_LONGEST_TEXT = 100
# As FIDE's older lists write them.
_TITLES = {"g": "GM", "m": "IM", "f": "FM", "c": "CM"}
_TITLES |= {"wg": "WGM", "wm": "WIM", "wf": "WFM", "wc": "WCM"}
# FIDE writes 0 for what it does not know. A look-up is quicker than a test, fourteen million times.
_NUMBERS = {str(number): str(number) for number in range(1, 10_000)}
_NUMBERS |= dict.fromkeys(("", "0", "00", "0000"), "")
_DIGIT = re.compile("[0-9]")
_FIDE_HEADER = re.compile(rb"ID[ _]Number +Name +Fed ", re.IGNORECASE)
# PIN, name, country, club, grade, suggested grade, GoR, tournaments, and the last of them.
_EGD_LINE = re.compile(
    r"([0-9]{8}) (?:(.*) )?([A-Z]{2}|[a-z]{2}) (\S{1,4}) ([0-9]{1,2}[kdp]) \S+ "
    r"(-?[0-9]{1,4}) [0-9]+(?: \S+)?"
)
_FIDE_TAGS = (
    *("fideid", "name", "country", "sex", "title", "birthday"),
    *("rating", "k", "rapid_rating", "rapid_k", "blitz_rating", "blitz_k"),
)
# A third of the elements, and all the line ends, say nothing that is used.
_IDLE = (
    *(b"\r", b"\n", b"<w_title></w_title><o_title></o_title><foa_title></foa_title>"),
    *(b"<games>0</games>", b"<rapid_games>0</rapid_games>", b"<blitz_games>0</blitz_games>"),
)
_BLANKS = ("",) * len(_FIDE_TAGS)


class NotARatingList(Refusal):
    code = "not-a-rating-list"
    message = (
        "This is not a rating list that Pairwright reads. Give FIDE's list, as TXT or XML, or the "
        "EGD's list of all players. It may be zipped, as it was downloaded."
    )


class SpeedNeeded(Refusal):
    code = "rating-list-speed-needed"
    message = (
        "This list has one rating for each player, and its name does not say which. "
        "Say whether it is the standard, the rapid or the blitz list."
    )


class BadRatingList(Refusal):
    code = "bad-rating-list"
    message = "The rating list cannot be read at line {line}. Download it again."


class BadListedPlayer(Refusal):
    code = "bad-listed-player"
    message = "The rating list's entry for {name!r} cannot be read. Download the list again."


class RatingListCutShort(Refusal):
    code = "rating-list-cut-short"
    message = "The rating list is damaged, or its download was cut short. Download it again."


class Listed(NamedTuple):
    """One player of a list, as text. What is not known is blank. A GoR stands under `standard`."""

    federation_id: str
    name: str
    country: str = ""
    sex: str = ""
    title: str = ""
    birth_year: str = ""
    standard: str = ""
    standard_k: str = ""
    rapid: str = ""
    rapid_k: str = ""
    blitz: str = ""
    blitz_k: str = ""
    club: str = ""
    rank: str = ""


@dataclass(frozen=True)
class RatingListFile:
    kind: ListKind
    players: Iterator[Listed]


@contextmanager
def opened(file: IO[bytes], name: str = "", speed: Speed | None = None) -> Iterator[RatingListFile]:
    """`speed` is for a FIDE list of one speed. Left out, the file's name has to tell it."""
    try:
        if zipfile.is_zipfile(file):
            archive = zipfile.ZipFile(file)
            member = max(archive.infolist(), key=lambda entry: entry.file_size, default=None)
            if member is None or member.flag_bits & 1:
                raise NotARatingList
            if member.file_size > MAX_MEGABYTES * 2**20:
                raise LimitExceeded(limit=MAX_MEGABYTES, things="MB")
            file, name = archive.open(member), f"{member.filename} {name}"
        file.seek(0)
        head = file.read(_HEAD)
        file.seek(0)
        yield _recognised(head, file, name, speed)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError):
        raise RatingListCutShort from None


def _recognised(head: bytes, file: IO[bytes], name: str, speed: Speed | None) -> RatingListFile:
    is_xml = b"<playerslist" in head[:1000] and b"<!DOCTYPE" not in head
    if is_xml or _FIDE_HEADER.search(head):
        is_combined = b"<rapid_rating" in head if is_xml else b"rrtng" in head[:1000].lower()
        speed = None if is_combined else speed or _speed_named(name)
        players = _fide_xml(file, speed) if is_xml else _fide_text(file, speed)
        return RatingListFile(KIND_OF_SPEED[speed] if speed else "fide", players)
    lines = (" ".join(line[:200].decode("latin-1").split()) for line in head.splitlines())
    if any(map(_EGD_LINE.fullmatch, lines)):
        return RatingListFile("egd", _egd(file))
    raise RatingListCutShort if head.startswith(b"PK\x03\x04") else NotARatingList


def _speed_named(name: str) -> Speed:
    named = [speed for speed in KIND_OF_SPEED if speed in name.lower()]
    if len(named) != 1:
        raise SpeedNeeded(field="speed")
    return named[0]


def _lines(file: IO[bytes]) -> Iterator[tuple[int, str]]:
    """A few names are in some other encoding than the rest, so each line has its own."""
    text = io.TextIOWrapper(file, "latin-1")
    for number, line in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
        if not line.isspace():
            yield (
                number,
                line if line.isascii() else decode(line.encode("latin-1"), CODE_PAGES[:1])[0],
            )


def _fide_player(fields: list[str], speed: Speed | None) -> Listed | None:
    """From the fields of `_FIDE_TAGS`. None where one is not what it should be."""
    id, name, country, sex, title = fields[:5]
    try:
        numbers = list(map(_NUMBERS.__getitem__, fields[5:]))
    except KeyError:
        return None
    if not id.isdecimal():
        return None
    if speed:
        numbers[1:] = [*("", "") * list(KIND_OF_SPEED).index(speed), *numbers[1:3]]
    title = title and _TITLES.get(title.lower(), title.upper())
    country = "" if country == "NON" else country
    return Listed(id[:20], name[:_LONGEST_TEXT], country[:3], sex[:1].lower(), title[:4], *numbers)


def _fide_text(file: IO[bytes], speed: Speed | None) -> Iterator[Listed]:
    """The columns are taken from the header, for FIDE has moved them before."""
    lines = _lines(file)
    number, header = next(line for line in lines if _FIDE_HEADER.search(line[1].encode()))
    words = list(re.finditer(r"id[ _]number|\S+", header.lower()))
    spans = pairwise(chain((word.start() for word in words), [words[-1].end()]))
    columns = {word[0]: slice(*span) for word, span in zip(words, spans, strict=True)}
    names = list(columns)
    try:
        ratings = ["srtng", "sk", "rrtng", "rk", "brtng", "bk"]
        if speed:
            # The rating is headed by its month, and the number of games stands between.
            ratings = [names[names.index("k") - 2], "k"]
        left = itemgetter(*(columns[name] for name in (names[0], "name", "fed", "sex", "tit")))
        right = itemgetter(*(columns[name] for name in ("b-day", *ratings)))
        others_end, first = columns["otit"].stop, columns[ratings[0]].start
    except (KeyError, ValueError):
        raise BadRatingList(line=number) from None
    for number, line in lines:
        if not line.endswith("\n") and len(line) <= columns["b-day"].start:
            raise RatingListCutShort
        shifted = line
        # A long list of other titles pushes the rest of the line to the right.
        if line[others_end - 1 : others_end].strip() and (digit := _DIGIT.search(line, first)):
            shifted = line[digit.start() - first :]
        fields = list(map(str.strip, left(line) + right(shifted)))
        if (player := _fide_player(fields, speed)) is None:
            raise BadRatingList(line=number)
        yield player


def _fide_xml(file: IO[bytes], speed: Speed | None) -> Iterator[Listed]:
    """The tree is emptied as it grows, which is much quicker than an event for each element."""
    builder = ElementTree.TreeBuilder()
    top = builder.start("file", {})
    parser = ElementTree.XMLParser(target=builder)
    has_ended, reads_since_a_player = False, 0
    while not has_ended:
        try:
            chunk = file.read(_HEAD)
            parser.feed(reduce(lambda xml, idle: xml.replace(idle, b""), _IDLE, chunk))
            if has_ended := not chunk:
                parser.close()
        except (ElementTree.ParseError, LookupError, ValueError):
            raise RatingListCutShort from None
        complete = slice(None if has_ended else -1)
        root = top[0] if len(top) else top
        players = root[complete]
        del root[complete]
        reads_since_a_player = 0 if players else reads_since_a_player + 1
        if reads_since_a_player > 3:
            raise NotARatingList
        for element in players:
            fields = list(map(str.strip, map(element.findtext, _FIDE_TAGS, _BLANKS)))
            if (player := _fide_player(fields, speed)) is None:
                raise BadListedPlayer(name=(fields[1] or fields[0])[:_LONGEST_TEXT])
            yield player


def _egd(file: IO[bytes]) -> Iterator[Listed]:
    """Fields are told by their look: a name in another encoding shifts the columns."""
    count, is_open = 0, False
    for number, line in _lines(file):
        is_open = "</pre" not in line.lower() and (is_open or "<pre" in line.lower())
        if stated := re.search(r"Number of players: *([0-9]{1,9})", line):
            if int(stated[1]) > count:
                raise RatingListCutShort
            return
        if re.match(" ?[0-9]{8} ", line):
            if (found := _EGD_LINE.fullmatch(" ".join(line[:200].split()))) is None:
                raise BadRatingList(line=number)
            pin, name, country, club, rank, rating = found.groups("")
            surname, _, first_name = (
                part.replace("_", " ").strip() for part in name.partition(" ")
            )
            count += 1
            yield Listed(
                pin,
                join_name(surname, first_name),
                "" if country.upper() == "XX" else country.upper(),
                standard=rating,
                club="" if club.lower() in ("xxx", "xxxx") else club,
                rank=rank,
            )
    if is_open:
        raise RatingListCutShort
