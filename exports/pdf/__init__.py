"""Printed sheets as PDF, with embedded fonts."""

from pairwright.exports.pdf.sheets import SHEETS, print_document, print_sheet

__all__ = ["SHEETS", "print_document", "print_sheet"]
