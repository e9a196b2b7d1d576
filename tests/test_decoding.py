import pytest

from certify.decoding import decoded
from certify.diagnostics import InputError

UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


@pytest.mark.parametrize("words", ["Flush", "Café", "3\xa0to\xa02", "“Win” – €5", "2×3"])
def test_western_text_comes_back_from_every_encoding(words):
    text = f"line,pay\r\n{words},2\r\nLose,-1\r\n"
    assert {decoded(text.encode(encoding), "pays.csv") for encoding in (*UNICODE, "cp1252")} == {text}


@pytest.mark.parametrize("words", ["−1", "A♠ K♥", "Кости", "幸運", "🎲"])
def test_a_short_file_in_another_script_is_not_taken_for_a_code_page(words):
    text = f"format: 1\ntitle: {words}\n"
    assert {decoded(text.encode(encoding), "game.yaml") for encoding in UNICODE} == {text}


def test_bytes_that_are_no_text_are_refused():
    with pytest.raises(InputError, match="save it as UTF-8"):
        decoded(b"title: \x81\x8d\xe9", "game.yaml")


@pytest.mark.parametrize(
    ("words", "encoding"), [("Кости", "cp1251"), ("pełny", "cp1250"), ("同花顺", "gbk"), ("Café", "mac_roman")]
)
def test_another_code_page_is_not_garbled_in_silence(caplog, words, encoding):
    decoded(f"format: 1\r\ntitle: {words}\r\n".encode(encoding), "game.yaml")
    (message,) = caplog.messages
    assert f"line 2 has `title: {words.encode(encoding).decode('cp1252')}`" in message


def test_unicode_gets_no_warning(caplog):
    assert {decoded("title: Café".encode(encoding), "game.yaml") for encoding in UNICODE} == {"title: Café"}
    assert caplog.messages == []
