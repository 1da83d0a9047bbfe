"""What can be wrong with an entry list. Lines are counted as a spreadsheet counts its rows."""

from pairwright.model.notices import Refusal


class NoHeader(Refusal):
    code = "entries-no-header"
    message = (
        "No row near the top has a column of names. Add a header row with Name, "
        "or with Surname and First name, or say which column holds the names."
    )


class NotAnEntryList(Refusal):
    code = "entries-other-format"
    message = (
        "This file holds a whole event, not an entry list. Open or convert it as an event, "
        "or give a CSV or XLSX file."
    )


class NoEntries(Refusal):
    code = "entries-none"
    message = "Nobody is listed under the header on line {line}. Add a row for each player."


class UnreadableWorkbook(Refusal):
    code = "entries-unreadable-workbook"
    message = (
        "This workbook is damaged, has a password, or is an XLS or ODS file. "
        "Save it again as XLSX or CSV."
    )


class WrongEncoding(Refusal):
    code = "entries-wrong-encoding"
    message = (
        "The file cannot be read as {encoding!r}. Give another encoding, such as cp1252, "
        "cp1250, cp1251, big5 or gbk, or save it as CSV UTF-8."
    )


class UnclosedQuote(Refusal):
    code = "entries-unclosed-quote"
    message = "Line {line} opens a quotation mark that is not closed. Close it or remove it."


class TooManyCells(Refusal):
    code = "entries-too-many-cells"
    message = (
        "Line {line} has more cells than the header, ending in {value!r}. Put quotation marks "
        "around any value that holds the separator, or give the column a heading."
    )


class SecondHeader(Refusal):
    code = "entries-second-header"
    message = (
        "Line {line} is a header with other columns than line {first}. "
        "Give the lists the same columns, or a worksheet each."
    )


class RepeatedColumn(Refusal):
    code = "entries-repeated-column"
    message = "Line {line} has two columns headed {column!r}. Rename or remove one of them."


class BlankCell(Refusal):
    code = "entries-blank-cell"
    message = "Line {line} has nothing under {column!r}. Fill it in, or remove the line."


class RepeatedValue(Refusal):
    code = "entries-repeated-value"
    message = "Lines {first} and {line} both have {value!r} under {column!r}. Give each its own."


class NotANumber(Refusal):
    code = "entries-not-a-number"
    message = (
        "Line {line} has {value!r} under {column!r}, where a number such as {example} belongs. "
        "Correct it, or leave it blank."
    )


class AmbiguousRating(Refusal):
    code = "entries-ambiguous-rating"
    message = (
        "Line {line} has the rating {value!r}, which may be thousands or decimals. Write it "
        "without a separator, or choose another game than chess or Go if ratings are small "
        "decimals."
    )


class NotARank(Refusal):
    code = "entries-not-a-rank"
    message = (
        "Line {line} has {value!r} under {column!r}, which is not a Go rank. "
        "Write it as 5k, 1d or 3p, or leave it blank."
    )


class AmbiguousRank(Refusal):
    code = "entries-ambiguous-rank"
    message = (
        "Line {line} has {value!r} under {column!r}, which may be a Go rank or a place in the "
        "seeding. Write Go ranks as 5k or 1d, or give Go as the game to read numbers as kyu. "
        "For a seeding, give each player a number of their own."
    )


class BadValue(Refusal):
    code = "entries-bad-value"
    message = "Line {line} has a value that cannot be kept. {reason}"


class ImplausibleRating(Refusal):
    code = "entries-implausible-rating"
    message = (
        "Line {line} has {value!r} under {column!r}, and nobody is rated so high. "
        "Correct it, or say which column holds the ratings."
    )


class FormulaWithoutValue(Refusal):
    code = "entries-formula-without-value"
    message = (
        "Line {line} has a formula under {column!r} that was saved without its value. "
        "Open the workbook in a spreadsheet program and save it again, or type the value."
    )


class Crosstable(Refusal):
    code = "entries-crosstable"
    message = (
        "This is a table of results ({columns}), and its games cannot be read. Give the event as "
        "a TRF, OpenGotha or EGD file. To enter only its players, have those columns ignored."
    )


class NoSuchColumn(Refusal):
    code = "entries-no-such-column"
    message = "No column is headed {column!r}. The headings are: {choices}."


class ColumnsClash(Refusal):
    code = "entries-columns-clash"
    message = "The columns {first!r} and {column!r} were given the same use. Choose one of them."


class NotAColumnChoice(Refusal):
    code = "entries-not-a-column-choice"
    message = "{value!r} does not say what a column holds. Write it like 'Your Elo=rating'."


class ChooseSection(Refusal):
    code = "entries-choose-section"
    message = (
        "This list has several sections: {sections}. Choose one, or make a document for each "
        "of them in a folder."
    )
