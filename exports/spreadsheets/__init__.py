"""CSV and XLSX: entry lists in, tables out."""

from pairwright.exports.spreadsheets.writing import write_csv, write_xlsx

__all__ = ["write_csv", "write_xlsx"]
