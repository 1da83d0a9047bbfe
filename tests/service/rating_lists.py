"""Invented players in the layouts of FIDE's and the EGD's rating lists."""

import io
import zipfile

# Id, name, federation, sex, title, other titles, standard and rapid rating and K, birth year.
PLAYERS = [
    ("11", "Venn, Ada", "IRL", "F", "IM", "FA,FT", 2412, 10, 2388, 20, 1994),
    ("22", "Nunez, Jose", "ESP", "M", "", "", 1750, 20, 0, 0, 1970),
    ("33", "Mueller, Joerg", "GER", "M", "", "", 0, 0, 1800, 40, 0),
    ("44", "Li, Na", "CHN", "F", "WFM", "", 2100, 20, 0, 0, 1985),
    ("55", "Li, Na", "CHN", "F", "", "", 1500, 40, 0, 0, 2012),
    ("66", "O'Neil, Pat", "NON", "M", "", "", 0, 0, 0, 0, 2001),
]
_START = "ID Number|Name|Fed|Sex|Tit|WTit|OTit|FOA|"
_COMBINED = f"{_START}SRtng|SGm|SK|RRtng|RGm|Rk|BRtng|BGm|BK|B-day|Flag".split("|")
_ONE_SPEED = f"{_START}OCT26|Gms|K|B-day|Flag".split("|")
_TAGS = [
    *("fideid", "name", "country", "sex", "title", "w_title", "o_title", "foa_title"),
    *(f"{speed}{tag}" for speed in ("", "rapid_", "blitz_") for tag in ("rating", "games", "k")),
    *("birthday", "flag"),
]
_WIDTHS = [15, 61, 4, 4, 5, 5, 15, 4, 6, 4, 3, 6, 4, 3, 6, 4, 3, 6, 4]


def _cells(player):
    *who, other, standard, k, rapid, rapid_k, born = player
    return [*who, "", other, "", standard, 0, k, rapid, 0, rapid_k, 0, 0, 0, born, ""]


def _kept(cells, one_speed):
    return cells[:11] + cells[17:] if one_speed else cells


def text_lines(players, one_speed=False):
    line = "".join(f"{{:<{width}}}" for width in _kept(_WIDTHS, one_speed)) + "\r\n"
    yield line.format(*(_ONE_SPEED if one_speed else _COMBINED))
    yield from (line.format(*_kept(_cells(player), one_speed)) for player in players)


def xml_lines(players, one_speed=False):
    element = "".join(f"<{tag}>{{}}</{tag}>\n" for tag in _kept(_TAGS, one_speed))
    yield "<playerslist>\n"
    for player in players:
        yield f"<player>\n{element.format(*_kept(_cells(player), one_speed))}</player>\n"
    yield "</playerslist>\n"


def fide_text(one_speed=False):
    return "".join(text_lines(PLAYERS, one_speed)).encode()


def fide_xml(one_speed=False):
    return "".join(xml_lines(PLAYERS, one_speed)).encode()


def zipped(data, name="players_list.txt"):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


EGD = """<html><body>
(22 Feb 2027)
<pre>
 PIN       Name                                  Club      Grade P&D   GoR    NT  Last
 10000011  Beispiel Anna                         DE  B       2d   --   2187    41  T260314A
 10000022  Van_Voorbeeld Jan_Piet                NL  Leid   12k  10k   1104     3  T251108C
 10000033  Šimara                                XX  xxx    20k   --   -250     1
Number of players: 3
</pre></body></html>
""".encode("iso8859-15")
