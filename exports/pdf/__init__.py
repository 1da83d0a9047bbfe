"""Printed sheets as PDF, with embedded fonts."""

from pairwright.exports.pdf.sheets import SHEETS as SHEETS
from pairwright.exports.pdf.sheets import print_document as print_document
from pairwright.exports.pdf.sheets import print_sheet

__all__ = ["print_sheet"]
