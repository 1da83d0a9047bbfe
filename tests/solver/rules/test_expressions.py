"""What an expression means, and how a mistake in one is refused."""

import os
import random
import re

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from pairwright.model import Refusal
from pairwright.solver import pair
from pairwright.solver.rules.formula import Formula
from pairwright.solver.systems.registry import position_of
from tests.solver.rules.by_hand import Event
from tests.stories import refusal_of, section

PLAYERS = [
    {"id": "1", "name": "Ana", "rating": 2000, "rank": "2d", "labels": {"km": "12.5", "z": "a b"}},
    {"id": "2", "name": "Bo", "rating": 1850.5, "rank": "1k", "labels": {"km": "-4", "z": "A  B"}},
    {"id": "3", "name": "Cy", "rating": 2000, "club": "Torre", "labels": {"km": "", "z": "far"}},
    {"id": "4", "name": "Di", "club": "torre", "labels": {"km": "0", "z": "", "two words": "x"}},
]
# `PAIRWRIGHT_EXPRESSIONS=20000 pytest tests/solver/rules/test_expressions.py` is the long run.
EXAMPLES = int(os.environ.get("PAIRWRIGHT_EXPRESSIONS", 150))


def event_with(source, key="minimise", **rule):
    rules = [{"name": "mine", key: source, **rule}]
    return section(PLAYERS, "1 1-0 3, 4 =-= 2", pairing={"rules": rules})


def cost(event, a, b):
    formula = Formula(position_of(event), event.pairing.rules[0], "minimise").checked()
    return int(formula.cost(np.array([a - 1]), np.array([b - 1]))[0]) * 100 // formula.unit


@pytest.mark.parametrize(
    ("source", "a", "b", "value"),
    [
        ("a.rating - b.rating", 1, 2, 149.5),
        ("a.rating - b.rating", 1, 4, 0),
        ("a.rating != b.rating", 1, 4, 0),
        ("not a.rating == b.rating", 1, 4, 1),
        ("0.1 + 0.2 == 0.3", 1, 2, 1),
        ("2 / 3", 1, 2, 0.67),
        ("-1 / 200", 1, 2, -0.01),
        ("-7 // 2 + -7 % 2", 1, 2, -3),
        ("a.labels.z == b.labels.z", 1, 2, 1),
        ("a.club == b.club", 1, 2, 0),
        ("a.club != '' and a.club == b.club", 3, 4, 1),
        ("a.club not in ['', 'Rey']", 1, 2, 0),
        ("a.club not in ['', 'Rey']", 1, 3, 1),
        ("a.club == b.club", 4, 3, 1),
        ("a.labels['two words'] == 'X'", 1, 4, 1),
        ("1 if a.labels.z not in ['far'] else 5", 4, 3, 5),
        ("a.id in [2, 7] and b.name == 'ANA'", 1, 2, 1),
        ("a.rank - b.rank", 1, 2, 2),
        ("'5k' < b.rank < '1d' <= a.rank", 1, 2, 1),
        ("number(a.labels.km) * number(b.labels.km)", 1, 2, -50),
        ("10 * times_met + rounds_since_met", 1, 3, 11),
        ("rounds_since_met < 99 or total_rounds > 0", 1, 2, 0),
        ("a.score + b.place * 10 + a.wins * 100 + b.colour_balance * 1000", 1, 2, -879),
        ("1 / (a.rating - b.rating) if a.rating != b.rating else 9", 1, 3, 9),
    ],
)
def test_values_worked_by_hand(source, a, b, value):
    assert cost(event_with(source), a, b) == round(value * 100)


@pytest.mark.parametrize(
    ("key", "source", "column", "words"),
    [
        ("forbid", "a.rating > b.ratng", 12, "Did you mean b.rating?"),
        ("forbid", "'é' == a.label.z", 8, "a.labels.NAME"),
        ("forbid", "a.labels.kms == 'x'", 1, "Did you mean km?"),
        ("forbid", "timesmet > 0", 1, "Did you mean times_met?"),
        ("forbid", "a.club = b.club", 8, "write == for equals"),
        ("forbid", "a.rating - 400", 1, "A test is needed"),
        ("forbid", "a.labels.km > 3", 1, "number( )"),
        ("forbid", "__import__('os').getpid() > 0", 1, "may use only"),
        ("forbid", "a.rank > 'strong'", 10, "Go rank"),
        ("forbid_bye", "b.score > 1", 1, "about one player"),
        ("minimise", "2 ** a.rating", 1, "may use only"),
        ("forbid", "a.labels.class == 'x'", 1, "Did you mean a.labels['class']?"),
        ("minimise", "0 < (" * 30 + "round" + ") < 2" * 30, 111, "1000 steps"),
        ("minimise", "1e99", 1, "twelve digits"),
        ("minimise", "-" * 99 + "1", 33, "nested 32 deep"),
        ("minimise", "1 + 5 / (a.rating - b.rating)", 5, "divides by zero for Ana, Cy"),
        ("minimise", "5 % (round - 2)", 1, "divides by zero"),
        ("minimise", "1 / (b.seed - 4)", 1, "divides by zero for Di"),
        ("minimise", "number(a.labels.z)", 1, "For Ana this text is not a number"),
        ("minimise", " * ".join(["a.rating"] * 7), 1, "too large"),
        ("minimise", "999999999999 * 999999", 1, "too large"),
    ],
)
def test_a_mistake_is_refused_with_its_rule_and_place(key, source, column, words):
    refusal = refusal_of(lambda: pair(event_with(source, key)))
    assert (refusal.code, refusal.field) == ("rule-mistake", f"pairing.rules[0].{key}")
    assert (refusal.notice.params["rule"], refusal.notice.params["column"]) == ("mine", column)
    assert words in refusal.notice.message


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ([{"name": "r"}], "rule-of-no-kind"),
        ([{"name": "r", "forbid": "round > 1", "minimise": "1"}], "rule-of-no-kind"),
        ([{"name": "r", "count": "round > 1"}], "count-without-bound"),
        ([{"name": "r", "forbid": "round > 1", "at_most": 1}], "bound-without-count"),
        ([{"name": "r", "count": "round > 1", "at_most": 1, "at_least": 2}], "bounds-crossed"),
        ([{"name": "r", "minimise": "1"}] * 2, "rule-name-taken"),
        ([{"name": "floats", "minimise": "1"}], "rule-name-taken"),
        ([{"name": "r", "minimise": "1" + " " * 500}], "invalid-field"),
    ],
)
def test_a_rule_that_makes_no_sense_is_refused(rules, code):
    assert refusal_of(lambda: pair(section(4, pairing={"rules": rules}))).code == code


def test_rules_too_long_for_the_field_are_refused_before_any_is_worked_out():
    rules = [{"name": f"r{n}", "forbid": f"a.seed in [{'1,' * 200}]"} for n in range(32)]
    assert (
        refusal_of(lambda: pair(section(1100, pairing={"rules": rules}))).code == "rules-too-long"
    )


_LEAVES = "0 1 3 0.25 1000 a.rating b.rating a.score b.seed times_met rounds_since_met total_rounds"
# N stands for a number and T for a test.
GRAMMAR = {
    "N": (
        [*_LEAVES.split(), "number(a.labels.km)", "number(b.labels.km)"],
        [f"N {op} N" for op in ("+", "-", "*", "/", "//", "%")]
        + ["min(N, N)", "max(N, N)", "abs(N)", "-N", "N if T else N", "N if N else N"],
    ),
    "T": (
        ["a.club == b.club", "a.labels.z != b.labels.z", "b.labels.z in ['a b']", "not a.club"],
        ["N < N", "N >= N", "N == N", "N != N", "T and T", "T or T", "not T", "not N"],
    ),
}


def grown(kind, rng, depth):
    leaves, shapes = GRAMMAR[kind]
    if not depth or rng.random() < 0.2:
        return f"({rng.choice(leaves)})"
    return f"({re.sub('[NT]', lambda m: grown(m[0], rng, depth - 1), rng.choice(shapes))})"


@settings(max_examples=EXAMPLES)
@given(st.integers(0, 2**32))
def test_an_expression_has_the_value_that_python_gives_it_or_is_refused(seed):
    source = grown("NNT"[seed % 3], random.Random(seed), 3)
    assume(len(source) <= 500)
    event, pairs = event_with(source), [(1, 2), (1, 4), (1, 3), (2, 4), (2, 3), (4, 3)]
    try:
        expected = [Event(event).cost(source, str(a), str(b)) for a, b in pairs]
    except ZeroDivisionError:
        expected = None
    try:
        assert [cost(event, a, b) for a, b in pairs] == expected
    except Refusal as refusal:
        reason = refusal.notice.params["reason"]["code"]
        is_test = event.pairing.rules[0].expression("minimise").kind == "test"
        # A test is tried both ways round, where Python stops at the first that holds.
        assert reason == "expression-too-large" or expected is None or is_test


_WORDS = """a b . labels rating club km [ ] ( ) , ' " 1 0 .5 1e999 1j + - * / // % ** < == in not
and or if else lambda : abs min number round None True é \\ # f' { } @ ~ := for await class \x00"""
_PIECES = [*_WORDS.split(), "\n"]


@settings(max_examples=EXAMPLES)
@given(st.text(max_size=30) | st.lists(st.sampled_from(_PIECES), max_size=14).map(" ".join))
def test_any_text_gives_a_round_or_a_refusal(source):
    try:
        assert len(pair(event_with(source)).games) == 2
    except Refusal as refusal:
        assert refusal.field.startswith("pairing.rules")
