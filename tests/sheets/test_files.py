import datetime
import random
import tracemalloc
import zipfile
from fractions import Fraction

import openpyxl
import pytest

from certify import InputError
from certify.limits import Limit
from certify.sheets.amounts import read_amount
from certify.sheets.cells import Cell, guarded, unguarded
from certify.sheets.files import read_sheets

ROWS = [["line", "pay"], ["Café – 2, 3", "0,95"], ["Other", "lose"]]


def cells(path, most=1_000_000):
    sheets = read_sheets(path, Limit("TEST", most, "bytes"))
    return [[cell for cell in row.cells if cell.text] for sheet in sheets for row in sheet.rows]


def workbook(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_text_as_people_save_it(tmp_path, encoding, separator, end):
    quote = '"' if separator == "," else ""
    lines = ["Pays, as of May", "", *(separator.join(quote + text + quote for text in row) for row in ROWS), separator]
    (path := tmp_path / "pays.csv").write_bytes(end.join(lines).encode(encoding))
    found = cells(path)[1:]
    assert [[cell.text for cell in row] for row in found] == ROWS
    assert found[1][1].address == "B4"


def test_a_workbook_says_what_it_took_each_entry_for(tmp_path):
    row = [7 / 6, datetime.time(3, 2), datetime.date(2026, 7, 6), " text "]
    (found,) = cells(workbook(tmp_path / "named-wrongly.csv", [[], row]))
    assert [cell.kind for cell in found] == ["number", "time", "date", "text"]
    assert found[0].text == "1.16666666666667"
    assert found[3].place.endswith("sheet `Sheet`, cell D2")


@pytest.mark.parametrize("text", ["=1+1", "+4", "-x", "@A1", "'=1", "''-", "'tis", "plain"])
def test_guarded_text_comes_back(text):
    assert guarded(text)[0] not in "=+-@"
    assert unguarded(guarded(text)) == text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'line,pay\n"Win,1\nLoss,lose\n', "cell A2: a quote opens here"),
        (b"\xd0\xcf\x11\xe0" + bytes(40), "old XLS"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"%PDF-1.7 and so on\0", "not a table of text"),
    ],
)
def test_other_files_are_refused(tmp_path, content, cause):
    (path := tmp_path / "pays").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        cells(path)


def rewritten(path, change):
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(new := path.with_stem("new"), "w", zipfile.ZIP_DEFLATED) as out:
        for name in old.namelist():
            out.writestr(name, change(name, old.read(name)))
    return new


def test_a_small_file_that_stands_for_a_vast_one_is_refused(tmp_path):
    path = workbook(tmp_path / "pays.xlsx", ROWS)
    with pytest.raises(InputError, match=r"(?s)too large once unpacked.*CERTIFY_MAX_TEST"):
        cells(rewritten(path, lambda _, data: data + b" " * 500_000))
    with pytest.raises(InputError, match="too many cells"):
        cells(rewritten(path, lambda _, data: data.replace(b'<row r="3"', b'<row r="99999999999"')), 50_000)


def test_damage_is_read_or_refused(tmp_path):
    path, chance, refused = workbook(tmp_path / "pays.xlsx", ROWS), random.Random(1), 0

    def damaged(_name, data):
        at = chance.randrange(len(data))
        return data if chance.random() < 0.8 else data[:at] + bytes([chance.randrange(32, 127)]) + data[at + 1 :]

    for _ in range(40):
        try:
            cells(rewritten(path, damaged))
        except InputError as error:
            refused += error.diagnostic.code == "bad-sheet"
    assert refused > 5


def test_rows_are_streamed(tmp_path):
    (path := tmp_path / "long.csv").write_text("round,net\n" + "1234567,-1\n" * 30_000)
    tracemalloc.start()
    rows = sum(1 for sheet in read_sheets(path, Limit("TEST", 10**6, "bytes")) for _ in sheet.rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rows == 30_001
    assert peak < 3_000_000  # kept, the rows would take three times that


def test_a_number_cell_that_holds_a_fraction_is_read():
    assert read_amount(Cell("trial.xlsx", 2, 0, "1/3", "number"), None, "net") == Fraction(1, 3)
