"""What people call the columns of an entry list, above all in English, Spanish and Chinese."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice

from pairwright.model.errors import UnknownChoice
from pairwright.model.seeding import alphabetical

# A header is looked for in so many rows, under any titles.
HEADER_ROWS = 60

# Case, accents, spaces and punctuation do not count. Where two columns would fill one field,
# the heading listed first wins.
_HEADINGS = {
    "full_name": "full name, player name, players name, name of player, surname first name, "
    "surname name, surname and name, name and surname, last name first name, last first, "
    "first and last name, nombre completo, nombre y apellidos, nombre y apellido, "
    "apellidos y nombre, apellidos y nombres, apellido y nombre, apellidos nombre, "
    "apellido nombre, nombre del jugador, nombre del participante, "
    "姓名, 中文姓名, 選手姓名, 选手姓名, 棋手姓名, "
    "學生姓名, 学生姓名, 參賽者姓名, 参赛者姓名",
    "name": "name, names, nombre, nombres, 名字, 名稱, 名称, nom, nome",
    "player": "player, participant, entrant, competitor, student, student name, jugador, "
    "jugadora, jugador a, participante, 選手, 选手, 棋手, 參賽者, 参赛者, 隊員, 队员, players, "
    "participants, jugadores, participantes, spieler, joueur, who is playing",
    "surname": "surname, last name, family name, last, apellidos, apellido, primer apellido, "
    "apellido 1, apellido paterno, 姓, 姓氏, nachname, cognome",
    "second_surname": "segundo apellido, apellido 2, apellido materno",
    "first_name": "first name, first names, given name, given names, forename, first, "
    "nombre de pila, 名, vorname, prenom",
    "id": "id, player id, identificador, codigo, 編號, 编号, 選手編號, 选手编号",
    "federation_id": "fide id, id fide, fide no, fide number, fide code, codigo fide, egd pin, "
    "pin, egd id, egf pin, federation id, uscf id, aga id, licence, license, licencia",
    "seed": "seed, seeding, start rank, starting rank, start no, start number, starting number, "
    "sno, pairing number, cabeza de serie, ranking inicial, numero inicial, no ini, siembra, "
    "種子, 种子, 種子序, 籤號, 签号",
    "rating": "rating, elo, rtg, gor, elo rating, fide rating, rating fide, fide elo, elo fide, "
    "rtg i, irtg, elo i, standard rating, egf rating, egd rating, 等級分, 等级分, 國際等級分, "
    "国际等级分, national rating, rtg n, nrtg, elo n, elo nacional, elo feda, uscf rating, "
    "aga rating, ecf rating, puntuacion, 積分, 积分, rtng, frtg",
    "go_rank": "go rank, kyu dan, dan kyu, kyu, dan, 棋力, 段位, 級位, 级位, 段級位, 段级位, "
    "段級, 段级",
    "rank": "rank, rk, ranking, rango, 排名",
    "level": "grade, level, strength, grado, nivel, fuerza, categoria, 等級, 等级, 級別, 级别, "
    "fide, standard, std, classical, ecf, uscf, dwz, feda, cfc, egf, egd, aga",
    "club": "club, club name, club city, club ciudad, 俱樂部, 俱乐部, 棋院, 道場, 道场, 單位, "
    "单位, 所屬單位, 所属单位, 代表單位, 代表单位, school, colegio, escuela, 學校, 学校",
    "country": "country, fed, federation, nation, nationality, country code, pais, federacion, "
    "nacionalidad, 國家, 国家, 國籍, 国籍, 協會, 协会",
    "title": "title, fide title, tit, titulo, 稱號, 称号, 頭銜, 头衔",
    "sex": "sex, gender, sexo, genero, 性別, 性别",
    "birth_date": "birth date, date of birth, dob, born, birthday, fecha de nacimiento, "
    "fecha nacimiento, f nac, nacimiento, 出生日期, 生日, 出生年月日, birth year, year of birth, "
    "yob, ano de nacimiento, 出生年, 出生年份",
    "k_factor": "k, k factor, factor k",
    "section": "section, seccion, division, 組別, 组别, 參賽組別, 参赛组别, 分組, 分组, group, "
    "grupo",
    "team": "team, team name, equipo, nombre del equipo, 隊伍, 队伍, 隊名, 队名, 代表隊, 代表队",
    "board": "board, board no, board number, board order, bo, bd, tablero, 台次, 臺次, 台號, 台号",
    "status": "status, entry status, registration status, order status, booking status, "
    "ticket status, estado, 狀態, 状态, "
    "報名狀態, 报名状态",
    "withdrawn": "withdrawn, withdrew, cancelled, canceled, retirado, baja, 退賽, 退赛",
}
NAME_FIELDS = ("full_name", "name", "player", "surname", "first_name")

# What a user may say that a column holds, and the meaning that this gives it.
FIELDS = {
    "name": "full_name",
    **{name: name for name in ("surname", "second_surname", "first_name", "rating")},
    "rank": "go_rank",
    **{name: name for name in ("club", "country", "title", "sex", "birth_date", "federation_id")},
    **{name: name for name in ("k_factor", "id", "seed", "section", "team", "board", "byes")},
    **{name: name for name in ("status", "label", "ignore")},
}

_LONGEST_HEADING = 200
# Sign-up forms ask questions: "What is your current rating?"
_ASKING = re.compile(
    r"\b(what|which|whats|is|are|do|does|you|your|please|enter|type|give|select|choose|the|of|a|"
    r"current|latest|if|any|known|have|one|will|would|like|wish|want|to|be|play|playing|in|"
    r"entering|or|s|cual|que|es|tu|su|tus|sus|el|la|del|de|actual|indica|indique)\b|"
    r"[你您]的?|[請请](填[寫写]|[輸输]入|[選选][擇择]|[問问])|目前的?"
)
# A parent who sends a form is asked for two names.
_PLAYER = re.compile(
    r"\b(player|child|student|pupil|participant|entrant|competitor|attendee|jugadora?|alumn[oa]|"
    r"participante|nin[oa]|hij[oa]|son|daughter|junior|kid)s?\b|(選手|选手|棋手|學生|学生|參賽者|参赛者|孩子)的?"
)
# Whatever else a heading says, it is about these. Its cells have to bear that out.
_KEY_WORDS = {
    "byes": re.compile(r"\b(byes?|descansos?)\b|輪空|轮空"),
    "federation_id": re.compile(r"\bfide ?(id|no|number|code)\b|\bid fide\b|\beg[df] (pin|id)\b"),
    "rating": re.compile(r"\b(rating|elo|rtg|gor)\b|等級分|等级分"),
    "level": re.compile(r"\b(rank|grade|kyu|dan|strength|level|nivel)\b|棋力|段位"),
}
# "Player A" and "Club One" are entries, though little parts them from a heading.
_LETTERED = re.compile(r"\w+ ([a-z]|one)", re.IGNORECASE)
_NOT_OWN = re.compile(r"\b(partner|parent|opponent|team|average|avg|change|performance|limit)")


@dataclass(frozen=True)
class Meaning:
    field: str
    preference: int
    """Of two columns for one field, the lower is used. A user's own choice is the lowest."""
    of_player: bool = False
    """The heading says that it is the player's, and not that of whoever sent the form."""

    @classmethod
    def hinted(cls, field: str) -> "Meaning":
        """Only suggested, so that any column which is headed as such comes first."""
        return cls(field, _HINTED)

    @property
    def is_given(self) -> bool:
        return self.preference == _GIVEN

    @property
    def is_hinted(self) -> bool:
        return self.preference == _HINTED


_GIVEN, _HINTED = -1000, 1000


def squeezed(text: str) -> str:
    """Letters and digits only, without case or accents."""
    return "".join(filter(str.isalnum, alphabetical(text).casefold()))


def _bare(heading: str) -> str:
    return re.split(r"[(（\[【]", heading)[0]


def _words(heading: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", alphabetical(heading).casefold()))


_MEANINGS = {
    squeezed(heading): Meaning(field, preference)
    for field, headings in _HEADINGS.items()
    for preference, heading in enumerate(headings.split(","))
}


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> Meaning | None:
    """Also for `Rating (rapid)`, `Your club?`, and two languages: `姓名 Name`, `Club / Equipo`."""
    if len(heading) > _LONGEST_HEADING:
        return None
    bare, words = _bare(heading), _words(_bare(heading))
    chinese = "".join(re.findall(r"[\u4e00-\u9fff]", bare))
    western = re.sub(r"[\u4e00-\u9fff]", "", bare)
    both = (chinese, western) if chinese and squeezed(western) else ()
    asked = _ASKING.sub("", words)
    readings = (heading, bare, *both, *bare.split("/"), asked, _PLAYER.sub("", asked))
    if meaning := next(filter(None, (_MEANINGS.get(squeezed(text)) for text in readings)), None):
        if meaning.field in ("player", "team", "club", "section") and _LETTERED.fullmatch(heading):
            return None
        is_players = meaning.field != "player" and _PLAYER.search(words)
        return replace(meaning, of_player=True) if is_players else meaning
    hints = (field for field, key in _KEY_WORDS.items() if key.search(words))
    return None if _NOT_OWN.search(words) else next(map(Meaning.hinted, hints), None)


def place_name(place: int) -> str:
    """What a column is called that has no heading of its own."""
    return f"column {place + 1}"


@dataclass(frozen=True)
class Headings:
    """What headings mean: what the user says, and else what they usually do."""

    given: Mapping[str, Meaning] = field(default_factory=dict)

    @classmethod
    def of(cls, columns: Mapping[str, str] | None) -> "Headings":
        """From a field of `FIELDS` for each heading, or for a place such as `column 2`."""
        given = {}
        for heading, typed in (columns or {}).items():
            name = re.sub(r"[- ]", "_", typed.strip().lower())
            if name not in FIELDS:
                raise UnknownChoice(field="column", value=typed, option="field", choices=[*FIELDS])
            given[key_of(heading)] = Meaning(FIELDS[name], _GIVEN)
        return cls(given)

    def meaning(self, heading: str, place: int) -> Meaning | None:
        if not self.given:
            return meaning_of(heading)
        given = self.given.get(key_of(place_name(place))) or self.given.get(key_of(heading))
        return given or meaning_of(heading)

    def strength(self, cells: Sequence[str]) -> int:
        """How many fields a row names. A row that names neither players nor teams is no header."""
        meanings = (self.meaning(cell, place) for place, cell in enumerate(cells) if cell)
        fields = {meaning.field for meaning in meanings if meaning and not meaning.is_hinted}
        return len(fields) if fields & {*NAME_FIELDS, "team"} else 0

    def find_header(self, rows: Iterable[Sequence[str]]) -> int | None:
        """The index of the first row that names the most fields."""
        strengths = [self.strength(cells) for cells in islice(rows, HEADER_ROWS)]
        return strengths.index(max(strengths)) if any(strengths) else None


def key_of(heading: str) -> str:
    """The same however the user types it. A heading such as `#` has no letters to go by."""
    return squeezed(heading) or heading.strip()


USUAL = Headings()
