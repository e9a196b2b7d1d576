"""Streams the values of an XLSX file. openpyxl builds several objects for each cell, which a long log cannot afford."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import BinaryIO
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

from openpyxl.utils import column_index_from_string

from certify.limits import Limit
from certify.sheets.cells import Grid, Numeral
from certify.sheets.workbooks import LAST_ROW, checked_archive, reading

_CHUNK = 1 << 16  # bytes


def workbook_grids(file: BinaryIO, name: str, limit: Limit) -> Iterator[Grid]:
    with reading(name):
        archive = checked_archive(file, name, limit)
        book = next(path for kind, path in _links(archive, "").values() if kind == "officeDocument")
        links = _links(archive, book)
        strings = [text for kind, path in links.values() if kind == "sharedStrings" for text in _strings(archive, path)]
        sheets = [
            (sheet.attrib["name"], *links[next(value for key, value in sheet.items() if key.endswith("}id"))])
            for sheet in ElementTree.fromstring(archive.read(book)).iterfind("{*}sheets/{*}sheet")
        ]
    for title, kind, path in sheets:
        if kind == "worksheet":
            yield Grid(title, f"{name}, sheet `{title}`", "", _rows(archive, path, strings, name, limit))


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


def _rows(archive: ZipFile, path: str, strings: list[str], name: str, limit: Limit) -> Iterator[tuple[int, list[str]]]:
    """Only opening tags are followed, which halves the calls: a cell ends where the next cell or row starts."""
    rows: list[tuple[int, list[str]]] = []
    row: list[str] = []
    pieces: list[str] = []
    columns: dict[str, int] = {}
    number = cells = 0
    kind, within = "", False
    parser = expat.ParserCreate()

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, number, kind, within, cells
        if within:
            within = False
            if text := "".join(pieces):
                if kind == "s":
                    row[-1] = strings[int(text)]
                else:
                    row[-1] = Numeral(text) if kind == "n" else row[-1] + text
        if ":" in tag:
            tag = tag.partition(":")[2]
        pieces.clear()
        if tag == "c":
            kind = attributes.get("t", "n")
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
