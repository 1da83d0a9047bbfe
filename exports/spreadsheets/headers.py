"""What people call the columns of an entry list, in English, Spanish and Chinese."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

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
    "apellido nombre, nombre del jugador, 姓名, 中文姓名, 選手姓名, 选手姓名, 棋手姓名, "
    "學生姓名, 学生姓名, 參賽者姓名, 参赛者姓名",
    "name": "name, names, nombre, nombres, 名字, 名稱, 名称",
    "player": "player, participant, entrant, competitor, student, student name, jugador, "
    "jugadora, jugador a, participante, 選手, 选手, 棋手, 參賽者, 参赛者, 隊員, 队员, players, "
    "participants, jugadores, participantes",
    "surname": "surname, last name, family name, last, apellidos, apellido, primer apellido, "
    "apellido 1, apellido paterno, 姓, 姓氏",
    "second_surname": "segundo apellido, apellido 2, apellido materno",
    "first_name": "first name, first names, given name, given names, forename, first, "
    "nombre de pila, 名",
    "id": "id, player id, identificador, codigo, 編號, 编号, 選手編號, 选手编号",
    "federation_id": "fide id, id fide, fide no, fide number, fide code, codigo fide, egd pin, "
    "pin, egd id, egf pin, federation id, uscf id, aga id, licence, license, licencia",
    "seed": "seed, seeding, start rank, starting rank, start no, start number, starting number, "
    "sno, pairing number, cabeza de serie, ranking inicial, numero inicial, no ini, siembra, "
    "種子, 种子, 種子序, 籤號, 签号",
    "rating": "rating, elo, rtg, gor, elo rating, fide rating, rating fide, fide elo, elo fide, "
    "rtg i, irtg, elo i, standard rating, egf rating, egd rating, 等級分, 等级分, 國際等級分, "
    "国际等级分, national rating, rtg n, nrtg, elo n, elo nacional, elo feda, uscf rating, "
    "aga rating, ecf rating, puntuacion, 積分, 积分",
    "go_rank": "go rank, kyu dan, dan kyu, kyu, dan, 棋力, 段位, 級位, 级位, 段級位, 段级位, "
    "段級, 段级",
    "rank": "rank, rk, ranking, rango, 排名",
    "level": "grade, level, strength, grado, nivel, fuerza, categoria, 等級, 等级, 級別, 级别",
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
}
NAME_FIELDS = ("full_name", "name", "player", "surname", "first_name")

_LONGEST_HEADING = 80


@dataclass(frozen=True)
class Meaning:
    field: str
    preference: int


def squeezed(text: str) -> str:
    """Letters and digits only, without case or accents."""
    return "".join(filter(str.isalnum, alphabetical(text).casefold()))


_MEANINGS = {
    squeezed(heading): Meaning(field, preference)
    for field, headings in _HEADINGS.items()
    for preference, heading in enumerate(headings.split(","))
}


@lru_cache(maxsize=1024)
def meaning_of(heading: str) -> Meaning | None:
    """Also for `Rating (rapid)`, and for two languages at once: `姓名 Name`, `Club / Equipo`."""
    if len(heading) > _LONGEST_HEADING:
        return None
    bare = re.split(r"[(（\[【]", heading)[0]
    chinese = "".join(re.findall(r"[\u4e00-\u9fff]", bare))
    western = re.sub(r"[\u4e00-\u9fff]", "", bare)
    both = (chinese, western) if chinese and squeezed(western) else ()
    readings = (heading, bare, *both, *bare.split("/"))
    return next(filter(None, (_MEANINGS.get(squeezed(text)) for text in readings)), None)


def header_strength(cells: Sequence[str]) -> int:
    """How many fields a row names. A row that names neither players nor teams is no header."""
    fields = {meaning.field for cell in cells if cell and (meaning := meaning_of(cell))}
    return len(fields) if fields & {*NAME_FIELDS, "team"} else 0


def find_header(rows: Iterable[Sequence[str]]) -> int | None:
    """The index of the first row that names the most fields."""
    strengths = [header_strength(cells) for cells in islice(rows, HEADER_ROWS)]
    return strengths.index(max(strengths)) if any(strengths) else None
