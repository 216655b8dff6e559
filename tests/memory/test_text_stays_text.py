"""Whatever the owner types is kept word for word, and never becomes structure."""

import datetime as dt
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.channel import BadInputError
from memory.notes.destinations import file_note
from memory.tasks import edits
from memory.tasks.lookup import open_tasks, tasks_in
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from memory.vault.markdown.text import slug

LOG = "logs/2027-01-04.md"
PIECES = [
    *("---", "# ", "- [ ] ", "1. ", "> ", "```", "~~~", "===", "<b>", "<!--", "![x](y)", "[x]: y"),
    *("../", "\\", "&amp;", "&#x1F4C5;", "%%", " ^abc", "📅 2027-01-05", "⏰", "✅", "[x] "),
    *("\n", "\n\n", "\r", "\u2028", "    ", "\t", " ", "word", "שלום", "東京", "2027-01-04 "),
]
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip)


def empty_vault():
    return Editor(Vault(Path("/nonexistent")))


def structure(markdown):
    tokens = MarkdownIt().parse(markdown)
    inline = [child for token in tokens for child in token.children or ()]
    kinds = [token.type for token in tokens + inline]
    marked = ("heading_open", "list_item_open", "hr", "fence", "blockquote_open", "image")
    return [kind for kind in kinds if kind in marked or kind.startswith("html")]


@given(texts)
def test_a_note_is_one_entry_with_the_same_words(text):
    vault = empty_vault()
    entry = file_note(vault, text, None, dt.date(2027, 1, 4))
    note = vault.read(entry.path)
    assert note.entries == [entry]
    assert entry.text.split() == text.split()
    assert structure(note.text) == ["heading_open", "list_item_open"]
    assert tasks_in(note) == []


@given(texts)
def test_a_task_is_one_undated_task_with_the_same_words(text):
    vault = empty_vault()
    edits.add(vault, edits.unfiled(text))
    (task,) = open_tasks(vault)
    assert (task.text.split(), task.due) == (text.split(), None)
    assert structure(vault.read("user/inbox.md").text) == ["heading_open", "list_item_open"]


@given(st.text() | texts)
def test_a_name_never_becomes_a_path(name):
    assert not set(slug(name)) & set("/\\.\0 ")
    assert len(slug(name).encode()) <= 80


@pytest.mark.parametrize(
    "message",
    [
        "note: a\n---\n# b\n- [ ] c <b>d</b>",
        "🦩🦩🦩",
        "המפתח נמצא מתחת לעציץ",
        "鍵は植木鉢の下",
        "a\0b c",
    ],
)
async def test_odd_messages_are_filed_and_logged(chat, message):
    await chat.say(message)
    assert chat.messages[0].kind == "receipt"
    log = chat.read(LOG)
    assert all(word in log.replace("\\", "") for word in message.replace("\0", "").split())
    assert set(structure(log)) == {"heading_open", "list_item_open"}
    assert structure(log).count("heading_open") == 1


async def test_a_list_name_cannot_leave_its_folder(chat):
    await chat.say("add rope to the ../../escape list")
    ((_, path),) = chat.outcome.followed
    assert path in chat.notes()
    assert ".." not in path


async def test_an_empty_message_is_answered_and_changes_nothing(chat):
    assert await chat.say(" \n ") == "That message was empty, so there is nothing to file."
    assert chat.git("rev-list", "--count", "HEAD") == "2"


async def test_a_very_long_message_is_kept_whole(chat):
    text = " ".join(f"w{n:08}" for n in range(10_000))
    assert "over 8000 characters" in await chat.say(text)
    assert len(chat.last.text) < 400
    assert text in chat.read("user/notes/2027-01.md")
    assert text in chat.read(LOG)


async def test_a_message_past_the_limit_is_refused_with_the_limit(chat):
    with pytest.raises(BadInputError, match="over 1000000 characters"):
        await chat.say("a" * 1_000_001)


async def test_a_pasted_credential_reaches_neither_the_vault_nor_git(chat, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-not-a-real-key")
    await chat.restart()
    assert "[secret]" in await chat.say("note: my key is sk-not-a-real-key")
    assert "sk-not" not in chat.git("log", "--patch")
