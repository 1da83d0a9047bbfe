"""The elements of an OpenGotha file, read without ever opening a DTD or expanding an entity."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar
from xml.parsers import expat

from pairwright.exports.text import ascii_view, decode
from pairwright.model.errors import LimitExceeded
from pairwright.model.notices import Refusal

T = TypeVar("T")

# OpenGotha itself holds 1,500 players and 20 rounds.
_MAX_ELEMENTS = 200_000
_HEAD = 1 << 16
_ROOT = re.compile(rb"<(!DOCTYPE\s+)?Tournament[\s/>\[]")
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]{0,80}encoding\s*=\s*["']([\w.-]{1,40})""")


class MalformedXml(Refusal):
    code = "malformed-xml"
    message = "Line {line} is not well-formed XML: {reason}. Save the file again from OpenGotha."


class XmlEntity(Refusal):
    code = "xml-entity"
    message = "Line {line} declares an XML entity, and none is ever expanded. Write its text out."


class BadAttribute(Refusal):
    code = "bad-attribute"
    message = "Line {line}: {value!r} cannot be the {attribute} of a {element}. Correct it."


@dataclass(frozen=True, slots=True)
class Element:
    """All of OpenGotha's data is in attributes, so text between tags is not kept."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    line: int = 0
    children: list["Element"] = field(default_factory=list)

    def all(self, *path: str) -> list["Element"]:
        found = [self]
        for tag in path:
            found = [child for parent in found for child in parent.children if child.tag == tag]
        return found

    def first(self, *path: str) -> "Element":
        """A missing element reads as one without attributes."""
        return next(iter(self.all(*path)), Element(path[-1], line=self.line))

    def text(self, attribute: str) -> str:
        return self.attributes.get(attribute, "").strip()

    def value(self, attribute: str, convert: Callable[[str], T], default: str = "") -> T:
        """The attribute converted, or else the default. A refusal names the line."""
        text = self.text(attribute) or default
        try:
            return convert(text)
        except (ValueError, KeyError, OverflowError):
            raise BadAttribute(
                line=self.line, element=self.tag, attribute=attribute, value=text[:60]
            ) from None


def recognises(data: bytes) -> bool:
    head = ascii_view(data[:_HEAD]).lstrip()
    return head.startswith(b"<") and _ROOT.search(head) is not None


def parse(data: bytes) -> Element:
    """The root element. Expat opens nothing unless given a handler for it, and it gets none."""
    if data.count(b"<") > 2 * _MAX_ELEMENTS:
        raise LimitExceeded(limit=_MAX_ELEMENTS, things="XML elements")
    parser = expat.ParserCreate()
    # Defaults declared in a DTD would be copied into every element.
    parser.specified_attributes = True
    open_elements = [Element("")]
    count = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal count
        count += 1
        if count > _MAX_ELEMENTS:
            raise LimitExceeded(limit=_MAX_ELEMENTS, things="XML elements")
        element = Element(tag, attributes, parser.CurrentLineNumber)
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def refuse_entity(*_: object) -> None:
        raise XmlEntity(line=parser.CurrentLineNumber)

    parser.StartElementHandler = enter
    parser.EndElementHandler = lambda tag: open_elements.pop()
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(unicodedata.normalize("NFC", _text(data)).strip("\x00\x1a \t\r\n"), True)
    except expat.ExpatError as error:
        raise MalformedXml(line=error.lineno, reason=expat.ErrorString(error.code)) from None
    return open_elements[0].first("Tournament")


def _text(data: bytes) -> str:
    """Editors change the encoding and leave the declaration, so UTF-8 is believed first."""
    text, encoding = decode(data)
    declared = _DECLARED_ENCODING.match(data)
    if declared and not encoding.startswith("utf"):
        with suppress(LookupError, ValueError):
            as_declared = data.decode(declared[1].decode())
            as_declared.encode()  # Some codecs yield lone surrogates, which expat cannot take.
            return as_declared if as_declared.lstrip().startswith("<?xml") else text
    return text
