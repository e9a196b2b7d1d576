"""Writes small sheets for tests."""

import openpyxl


def table(text):
    """Rows end at ` / ` and cells at `|`. A number is stored as one, with any format that follows ` @`."""

    def cell(each):
        value, _, code = each.strip().partition(" @")
        for kind in (int, float):
            try:
                return kind(value), code
            except ValueError:
                continue
        return value or None, code

    return [[cell(each) for each in row.split("|")] for row in text.split(" / ")]


def write_workbook(path, *sheets, change=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, text in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet{number}")
        for row, cells in enumerate(table(text), 1):
            for column, (value, code) in enumerate(cells, 1):
                sheet.cell(row, column, value).number_format = code or "General"
    if change:
        change(book)
    book.save(path)
    return path


def write_either(folder, kind, text):
    if kind == "xlsx" or " @" in text:
        return write_workbook(folder / "sheet.xlsx", text)
    (path := folder / "sheet.csv").write_text(text.replace(" / ", "\n").replace("|", "\t"), encoding="utf-8")
    return path
