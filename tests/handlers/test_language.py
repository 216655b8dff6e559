"""The bot's fixed wording in other languages."""

import ast
import re
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from handlers.wording.language import CATALOGS

ROOT = Path(__file__).parents[2]
KEYWORDS = {"_": 1, "later": 1, "button": 1, "ngettext": 2}  # how many arguments are messages


def messages_in_the_source():
    """By the syntax tree, since Babel's own extraction does not look inside an f-string."""
    files = (file for package in ("handlers", "bot") for file in (ROOT / package).rglob("*.py"))
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    messages = []
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        texts = call.args[: KEYWORDS.get(getattr(call.func, "id", ""), 0)]
        if texts and all(isinstance(text, ast.Constant) for text in texts):
            messages.append(tuple(text.value for text in texts) if texts[1:] else texts[0].value)
    return list(dict.fromkeys(messages))


def placeholders(message):
    return set(re.findall(r"\{\w+\}", "".join(message)))


@pytest.mark.parametrize("path", list(CATALOGS.glob("*.po")), ids=lambda path: path.stem)
def test_a_catalog_translates_every_message_and_no_other(path):
    with path.open("rb") as file:
        translations = {message.id: message.string for message in read_po(file) if message.id}
    assert set(translations) == set(messages_in_the_source())
    for english, translated in translations.items():
        assert all(translated if isinstance(translated, tuple) else [translated])
        assert placeholders(translated) == placeholders(english)


async def test_it_speaks_spanish_and_the_fixed_labels_still_answer_in_english(chat, monkeypatch):
    monkeypatch.setenv("JOTKEEP_LOCALE", "es_ES")
    await chat.restart()
    assert await chat.say("remind me to stretch every day at 9am") == (
        "☐ Stretch · lun 4 ene, 09:00 · cada día"
    )
    assert chat.buttons == ["Deshacer", "Mover"]
    assert await chat.restart(at="11:00") == "⏰ Stretch (era para: 09:00)"
    assert (await chat.say("hecho")).startswith("☑ Stretch")
    assert (await chat.press("Undo")).startswith("↩ Deshecho")
    chat.write("user/inbox.md", chat.read("user/inbox.md") + "- [ ] Renta 📅 2027-01-01\n")
    assert "Renta · vie 1 ene (3 días de retraso)" in await chat.say("/tasks")


async def test_a_language_without_a_catalog_is_english_with_its_own_date_order(chat, monkeypatch):
    monkeypatch.setenv("JOTKEEP_LOCALE", "ja_JP")
    await chat.restart()
    assert await chat.say("pay the rent on 4/3") == "☐ Pay the rent · Sat 3 Apr"


@pytest.mark.parametrize(
    ("locale", "daily", "less_often"),
    [
        ("de_DE", "jeden Tag", "alle 21 Tage"),
        ("fr_FR", "tous les jours", "tous les 21 jours"),
        ("pt_BR", "todo dia", "a cada 21 dias"),
        ("ru_RU", "каждый день", "раз в 21 день"),
    ],
)
async def test_one_and_twenty_one_have_their_own_forms(
    chat, monkeypatch, locale, daily, less_often
):
    monkeypatch.setenv("JOTKEEP_LOCALE", locale)
    await chat.restart()
    assert (await chat.say("remind me to stretch every day at 9am")).endswith(daily)
    assert (await chat.say("remind me to water the cactus every 21 days")).endswith(less_often)
