"""The names that programs may rely on. Removing one needs an upgrade step in the changelog."""

import ast
from importlib import import_module

import pytest

from tests.test_manual import PAGES, ROOT, examples_of
from tests.test_packaging import PACKAGES

PUBLIC = {
    "pairwright.exports": "Reading Written read write",
    "pairwright.exports.pdf": "print_sheet",
    "pairwright.model": """Board Bye Game Notice Pairing Player Refusal Round Team Tournament
        parse_tournament""",
    "pairwright.model.edits": """Adjust AnyEdit BookBye CancelDecision ChangeEntrant ChangeGame
        ChangeSettings CheckIn CloseCheckIn Edit EnterPlayer
        EnterResult EnterResults EnterTeam ForbidPairs ForcePair
        GameResult KeepRound Reinstate RemoveAdjustment RemoveEntrant
        ReplaceRound Reseed SetLineUp Swap Unpair Withdraw""",
    "pairwright.model.norms": "Norm Norms PlayerNorms norms",
    "pairwright.model.prizes": "Award Prizes prizes",
    "pairwright.model.rating_changes": "RatingChange RatingChanges rating_changes",
    "pairwright.model.standings": """BoardTable ClubTable Row Standings board_table club_table
        standings tiebreak_codes tiebreak_presets""",
    "pairwright.solver": """Candidate Check Comparison Explanation NoLegalPairing OutOfTime Repair
        check compare explain export_model measures pair repair""",
}


@pytest.mark.parametrize("package", PUBLIC)
def test_a_package_gives_what_it_promised(package):
    module = import_module(package)
    assert sorted(module.__all__) == PUBLIC[package].split()
    assert all(hasattr(module, name) for name in module.__all__)


def test_no_other_module_promises_anything():
    promising = {
        ".".join(["pairwright", *path.relative_to(ROOT).parts]).removesuffix(".__init__.py")
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        if "\n__all__" in path.read_text(encoding="utf-8")
    }
    assert promising == set(PUBLIC)


def test_the_manual_shows_users_only_public_names():
    imported = {
        (node.module, alias.name)
        for page in PAGES
        if page.name != "architecture.md"
        for language, code in examples_of(page)
        if language == "python"
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("pairwright")
        for alias in node.names
    }
    assert imported <= {(package, name) for package in PUBLIC for name in PUBLIC[package].split()}
