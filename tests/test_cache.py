"""The cache saves work, and never changes an answer."""

import pytest
from click.testing import CliRunner

import certify
from certify import cache
from certify.cli import commands
from certify.engines.hands import build
from certify.engines.hands import solved as play
from tests.engines import short_decks

GAME = """
format: 1
title: Draw
equipment: {deck: {decks: 1, without: [2, 3, 4, 5, 6, 7, 8, 9, T, J], values: {A: 1}}}
options: {needed: 3}
tables: {pays: {suited: 5}}
phases:
  deal: {deal: {hand: 2}, goto: decide}
  decide: {choose: {bet: [1, 2]}, goto: draw}
  draw: {deal: {more: 1}, end: done}
wagers:
  main:
    parts:
      ante: {stake: 1, pays: {done: lose}}
      play:
        raise: bet
        pays:
          - {name: Suited, when: most_alike((hand + more).suit) >= needed, pay: "pays['suited']"}
          - {name: Other, when: otherwise, pay: "1 if sum((hand + more).value) < 15 else 0"}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CERTIFY_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("CERTIFY_NO_CACHE", raising=False)
    short_decks.as_if_long(monkeypatch)
    return tmp_path / "cache"


@pytest.fixture
def work(monkeypatch):
    """Notes each time that hands are counted or play is worked out."""
    done = []

    def watch(owner, name):
        method = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *arguments: done.append(name) or method(*arguments))

    watch(build.Tables, "_tabulated")
    watch(play.TablePlay, "_weights")
    return done


def figures(text=GAME):
    return certify.analyze(certify.loads(text)).wagers


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_second_run_counts_nothing(work):
    first = figures()
    assert set(work) == {"_tabulated", "_weights"}
    work.clear()
    assert figures() == first
    assert figures("# A comment moves every line.\n" + GAME.replace("title: Draw", "title: Renamed")) == first
    assert work == []


DAMAGE = {
    "empty": lambda _: b"",
    "cut short": lambda entry: entry[:-9],
    "seal alone": lambda entry: entry.partition(b"\n")[0],
    "other figures": lambda entry: entry[:65] + b"[1]",
    "not text": lambda entry: b"\xff\x00" + entry,
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_worked_out_again(damage, folder, work):
    first, sound = figures(), contents(folder)
    assert len(sound) > 1
    for name, entry in sound.items():
        (folder / name).write_bytes(DAMAGE[damage](entry))
        work.clear()
        assert figures() == first
        assert work
        assert contents(folder) == sound


def test_an_entry_under_another_name_is_not_believed(folder):
    cache.remembered("one", lambda: 1)
    (one,) = folder.iterdir()
    cache.remembered("two", lambda: 2)
    (two,) = set(folder.iterdir()) - {one}
    two.write_bytes(one.read_bytes())
    assert cache.remembered("two", lambda: 2) == 2


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("suited: 5", "suited: -5"),
        ("needed: 3", "needed: 2"),
        (">= needed", "< needed"),
        ("< 15", "< 25"),
        ("[1, 2]", "[1, 3]"),
        ("more: 1", "more: 2"),
        ("T, J]", "T]"),
        ("T, J]", "T, J, QS]"),
        ("{A: 1}", "{A: 1, K: 2}"),
    ],
)
@pytest.mark.slow
def test_a_changed_game_gets_its_own_answer(old, new):
    before, changed = figures(), GAME.replace(old, new)
    with cache.disabled():
        expected = figures(changed)
    assert figures(changed) == expected != before
    assert figures() == before


def test_another_engine_does_not_read_these_results(work, monkeypatch):
    first = figures()
    work.clear()
    monkeypatch.setattr(cache, "_engine", lambda: "another")
    assert figures() == first
    assert set(work) == {"_tabulated", "_weights"}


@pytest.mark.parametrize("by_flag", [True, False])
def test_no_cache_neither_reads_nor_writes(by_flag, folder, work, tmp_path):
    (path := tmp_path / "game.yaml").write_text(GAME, encoding="utf-8")

    def run(*flags, **environment):
        work.clear()
        done = CliRunner().invoke(commands, ["analyze", str(path), *flags], env=environment, catch_exceptions=False)
        assert done.exit_code == 0
        return done.stdout

    def without():
        return run("--no-cache") if by_flag else run(CERTIFY_NO_CACHE="1")

    first = without()
    assert not folder.exists()
    assert run() == first
    assert contents(folder)
    assert without() == first
    assert set(work) == {"_tabulated", "_weights"}


def test_a_folder_that_cannot_be_written_is_done_without(folder):
    folder.write_text("a file in the way", encoding="utf-8")
    with cache.disabled():
        expected = figures()
    assert figures() == expected
    assert folder.read_text(encoding="utf-8") == "a file in the way"
