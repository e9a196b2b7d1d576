"""Streams the values of an XLSX file. openpyxl builds several objects for each cell, which a long log cannot afford."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from typing import BinaryIO
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format
from openpyxl.utils import column_index_from_string

from certify.limits import Limit
from certify.sheets.cells import VALUE, CellGrid, Hidden, Numeral
from certify.sheets.number_formats import wording
from certify.sheets.workbooks import LAST_ROW, checked_archive, reading

_CHUNK = 1 << 16  # bytes
_YES = ("1", "true")
_RESCALED = re.compile(rf"{VALUE} ?(k|m|mn|thousands?|millions?|,?000)\b|[-(].*{VALUE}|{VALUE}.*{VALUE}", re.IGNORECASE)


def workbook_grids(file: BinaryIO, name: str, limit: Limit) -> Iterator[CellGrid]:
    with reading(name):
        archive = checked_archive(file, name, limit)
        book = next(path for kind, path in _links(archive, "").values() if kind == "officeDocument")
        links = _links(archive, book)
        strings = [text for kind, path in links.values() if kind == "sharedStrings" for text in _strings(archive, path)]
        formats = [each for kind, path in links.values() if kind == "styles" for each in _formats(archive, path)]
        sheets = [
            (sheet.attrib, *links[next(value for key, value in sheet.items() if key.endswith("}id"))])
            for sheet in ElementTree.fromstring(archive.read(book)).iterfind("{*}sheets/{*}sheet")
        ]
    disguises = {str(style): shown for style, code in enumerate(formats) if (shown := _disguise(code))}
    for sheet, kind, path in sheets:
        if kind == "worksheet":
            title, hidden = sheet.get("name", ""), Hidden(sheet.get("state", "visible") != "visible")
            rows = _rows(archive, path, strings, disguises, hidden, name, limit)
            yield CellGrid(title, f"{name}, sheet `{title}`", "", rows, hidden)


def _formats(archive: ZipFile, path: str) -> list[str]:
    """The number format of each style."""
    styles = ElementTree.fromstring(archive.read(path))
    own = {int(each.attrib["numFmtId"]): each.attrib["formatCode"] for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    codes = BUILTIN_FORMATS | own
    return [codes.get(int(style.get("numFmtId", 0)), "General") for style in styles.iterfind("{*}cellXfs/{*}xf")]


def _disguise(code: str) -> str:
    """Words to follow a number that this format shows as something other than that count or sum."""
    if is_date_format(code[:255]):
        return " shown as a date or time"
    if "%" in code:
        return " shown as a percentage"
    return f" shown as {shown.replace(VALUE, '#')}" if _RESCALED.search(shown := wording(code, 1)) else ""


def _links(archive: ZipFile, part: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that this one refers to, by id."""
    folder, name = posixpath.split(part)
    return {
        link.attrib["Id"]: (
            posixpath.basename(link.attrib["Type"]),
            posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
        )
        for link in ElementTree.fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
    }


def _strings(archive: ZipFile, path: str) -> Iterator[str]:
    with archive.open(path) as source:
        for _, element in ElementTree.iterparse(source):
            if element.tag.endswith("}si"):
                runs = (run for child in element if not child.tag.endswith("}rPh") for run in child.iter())
                yield "".join(run.text or "" for run in runs if run.tag.endswith("}t"))
                element.clear()


def _rows(
    archive: ZipFile, path: str, strings: list[str], disguises: dict[str, str], hidden: Hidden, name: str, limit: Limit
) -> Iterator[tuple[int, list[str]]]:
    """Only opening tags are followed, which halves the calls: a cell ends where the next cell or row starts."""
    rows: list[tuple[int, list[str]]] = []
    row: list[str] = []
    pieces: list[str] = []
    columns: dict[str, int] = {}
    number = cells = 0
    kind, style, within = "", "", False
    parser = expat.ParserCreate()

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, number, kind, style, within, cells
        if within:
            within = False
            if text := "".join(pieces):
                if kind == "s":
                    row[-1] = strings[int(text)]
                elif kind == "n":
                    row[-1] = text + disguises[style] if style in disguises else Numeral(text)
                else:
                    row[-1] += text
        if ":" in tag:
            tag = tag.partition(":")[2]
        pieces.clear()
        if tag == "c":
            kind, style = attributes.get("t", "n"), attributes.get("s", "")
            if letters := attributes.get("r", "").rstrip("0123456789"):
                column = columns.get(letters) or columns.setdefault(letters, column_index_from_string(letters))
                if (gap := column - 1 - len(row)) > 0:
                    cells += gap  # one far-off cell stands for all the empty ones before it
                    limit.check(cells, f"{name} has too many cells")
                    row += [""] * gap
            row.append("")
        elif tag == "v" or tag == "t":
            within = bool(row)
        elif tag == "row":
            number, row = int(attributes.get("r", number + 1)), []
            if number > LAST_ROW:
                raise ValueError(number)
            rows.append((number, row))
            if attributes.get("hidden") in _YES:
                hidden.rows.add(number)
        elif tag == "col" and attributes.get("hidden") in _YES:
            hidden.columns.append(range(int(attributes["min"]) - 1, int(attributes["max"])))

    parser.buffer_text = True
    parser.StartElementHandler, parser.CharacterDataHandler = start, pieces.append
    with reading(name):
        source = archive.open(path)
    with source:
        while True:
            with reading(name):
                chunk = source.read(_CHUNK)
                parser.Parse(chunk, not chunk)
                if not chunk:
                    start("row", {"r": "0"})
            yield from rows[:-1]  # the last may go on in the next chunk
            del rows[:-1]
            if not chunk:
                return
