"""CSV and XLSX: entry lists in, tables out."""
