"""A caller's expression worked out one pair at a time, by Python itself, from the document."""

import ast
import operator
from fractions import Fraction
from types import SimpleNamespace


class Missing:
    """Arithmetic with it is missing too, and every comparison is false."""

    def _itself(self, *others):
        return self

    def _false(self, other):
        return False

    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __neg__ = __abs__ = _itself
    __truediv__ = __rtruediv__ = __floordiv__ = __rfloordiv__ = __mod__ = __rmod__ = _itself
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _false
    __hash__ = None

    def __bool__(self):
        return False


MISSING = Missing()


def text(value):
    return " ".join(value.casefold().split()) or MISSING


def _extreme(pick):
    return lambda *values: MISSING if any(v is MISSING for v in values) else pick(values)


FUNCTIONS = {
    "abs": abs,
    "min": _extreme(min),
    "max": _extreme(max),
    "number": lambda value: value if value is MISSING else Fraction(value),
    "text": text,
    "Fraction": Fraction,
    "divided": lambda x, y: operator.truediv(x + Fraction(0), y),
}


class _Exact(ast.NodeTransformer):
    def visit_Constant(self, node):
        kind = "text" if isinstance(node.value, str) else "Fraction"
        return ast.parse(f"{kind}({str(node.value)!r})", mode="eval").body

    def visit_BinOp(self, node):
        self.generic_visit(node)
        if isinstance(node.op, ast.Div):
            return ast.Call(ast.Name("divided", ast.Load()), [node.left, node.right], [])
        return node


class Event:
    """Covers played games, forfeits and byes under 1-½-0, for players seeded in entry order."""

    def __init__(self, tournament, rounds=None):
        self.tournament, self.rounds = tournament, tournament.rounds[:rounds]
        self.players = {p.id: self._player(p, n) for n, p in enumerate(tournament.players, 1)}
        ranked = sorted(self.players.values(), key=lambda p: (-p.score, p.seed))
        for place, player in enumerate(ranked, 1):
            player.place = place
        self._code = {}

    def played(self):
        for number, round in enumerate(self.rounds, 1):
            for game in round.games:
                if game.result in ("1-0", "0-1", "1/2-1/2"):
                    yield number, game

    def _player(self, player, seed):
        id, score, wins = player.id, Fraction(0), 0
        for round in self.rounds:
            score += sum(
                1 if b.kind == "pairing" else Fraction(1, 2) for b in round.byes if b.player == id
            )
            for game in (g for g in round.games if id in (g.white, g.black)):
                white = {"1-0": 1, "+-": 1, "0-1": 0}.get(game.result, Fraction(1, 2))
                points = white if game.white == id else 1 - white
                score, wins = score + points, wins + (points == 1 and game.result != "+-")
        own = [game for _, game in self.played() if id in (game.white, game.black)]
        return SimpleNamespace(
            id=id,
            rating=MISSING if player.rating is None else Fraction(str(player.rating)),
            club=text(player.club),
            labels=SimpleNamespace(**{name: text(value) for name, value in player.labels.items()}),
            score=score,
            seed=seed,
            games=len(own),
            wins=wins,
            byes=sum(bye.player == id for round in self.rounds for bye in round.byes),
            colour_balance=sum(1 if game.white == id else -1 for game in own),
        )

    def value(self, source, a, b=None):
        if source not in self._code:
            tree = ast.fix_missing_locations(_Exact().visit(ast.parse(source, mode="eval")))
            self._code[source] = compile(tree, "<rule>", "eval")
        met = [number for number, game in self.played() if {game.white, game.black} == {a, b}]
        round = len(self.rounds) + 1
        names = {
            "a": self.players[a],
            "b": self.players.get(b),
            "round": round,
            "total_rounds": self.tournament.total_rounds or MISSING,
            "times_met": len(met),
            "rounds_since_met": round - met[-1] if met else MISSING,
        }
        return eval(self._code[source], FUNCTIONS | names)

    def holds(self, source, a, b):
        return bool(self.value(source, a, b) or self.value(source, b, a))

    def cost(self, source, a, b=None):
        """In hundredths, a half rounded away from zero."""
        if b is not None and self.players[b].place < self.players[a].place:
            a, b = b, a
        value = self.value(source, a, b)
        if isinstance(value, bool) and b is not None:
            value = self.holds(source, a, b)
        if value is MISSING:
            return 0
        return int(abs(value) * 100 + Fraction(1, 2)) * (1 if value >= 0 else -1)
