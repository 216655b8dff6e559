"""What needs no homeserver. The rest is in tests/live."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from bot.channel import ChannelError
from bot.channels import platforms
from bot.channels.matrix.api import Api
from bot.channels.matrix.buttons import described, label_of, legend, reactions_for, tap_of
from bot.channels.matrix.marks import CONTROLS
from bot.channels.matrix.translation import download, is_said, translate
from bot.channels.timings import Timings
from bot.settings import SettingsError, settings_from
from handlers.conversation.incoming import Tap

SOUND = {
    "MATRIX_HOMESERVER": "https://matrix.example.org",
    "MATRIX_USER_ID": "@bot:example.org",
    "MATRIX_PASSWORD": "a-long-secret",
    "MATRIX_OWNER_ID": "@alex:example.org",
}


def event(content, kind="m.room.message"):
    return {"type": kind, "event_id": "$1", "origin_server_ts": 1000, "content": content}


def read(content, kind="m.room.message"):
    return translate("!room", event(content, kind), event(content, kind), {})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"MATRIX_OWNER_ID": None}, "needs MATRIX_OWNER_ID"),
        ({"MATRIX_PASSWORD": None}, "MATRIX_PASSWORD or MATRIX_ACCESS_TOKEN"),
        ({"MATRIX_ACCESS_TOKEN": "syt_secret"}, "only one"),
        ({"MATRIX_ACCESS_TOKEN": "Bearer syt_secret"}, "the token alone"),
        ({"MATRIX_USER_ID": "bot"}, "whole Matrix id"),
        ({"MATRIX_USER_ID": "@alex:example.org"}, "account of its own"),
        ({"MATRIX_HOMESERVER": "https://example.org/_matrix/client"}, "the server alone"),
    ],
)
def test_a_wrong_setting_is_named(tmp_path, change, cause):
    with pytest.raises(SettingsError, match=cause) as refusal:
        settings_from(SOUND | change, tmp_path)
    assert "secret" not in str(refusal.value)


async def test_a_missing_extra_says_how_to_install_it(chat, monkeypatch, tmp_path):
    monkeypatch.setattr(platforms, "has_extra", lambda: False)
    chat.bot.settings = settings_from(SOUND, tmp_path)
    with pytest.raises(ChannelError, match="make matrix"):
        await platforms.open_platforms(chat.bot).__aenter__()


def test_only_a_fallback_is_stripped_from_a_reply():
    reply = {"msgtype": "m.text", "m.relates_to": {"m.in_reply_to": {"event_id": "$0"}}}
    assert read(reply | {"body": "> <@bot:x> one\n> two\n\ndone"}).text == "done"
    assert read(reply | {"body": "> my own quote\n\nyes"}).text == "> my own quote\n\nyes"


def test_a_voice_note_has_no_caption_and_knows_its_length():
    voice = {"msgtype": "m.audio", "body": "Voice message", "org.matrix.msc3245.voice": {}}
    message = read(voice | {"info": {"duration": 2500}})
    assert (message.text, message.attachment.kind, message.attachment.seconds) == ("", "voice", 2.5)


@pytest.mark.parametrize("kind", ["dm.filament.gallery", "m.gallery"])
def test_a_gallery_is_one_message_with_all_its_files(kind):
    items = [
        {"itemtype": "m.image", "body": "a.jpg"},
        {"itemtype": "m.file", "body": "the lease", "filename": "b.pdf"},
        {"itemtype": "org.example.model", "body": "c.stl"},
    ]
    message = read({"msgtype": kind, "body": "the flat", "itemtypes": items})
    assert message.text == "the flat\nthe lease"
    assert [(one.kind, one.name) for one in message.attachments] == [
        ("photo", "a.jpg"),
        ("document", "b.pdf"),
        ("document", "c.stl"),
    ]


@pytest.mark.parametrize(
    "odd", [{}, {"msgtype": []}, {"msgtype": "m.location", "geo_uri": 3}, {"m.relates_to": 1}]
)
def test_an_odd_shape_keeps_its_words(odd):
    assert is_said(event(odd | {"body": "rake"}))
    assert read(odd | {"body": "rake"}).text == "rake"


@pytest.mark.parametrize("url", ["https://example.org/a", "mxc://../config", "mxc://a/b/c", None])
async def test_only_a_media_id_is_fetched(url):
    assert await download(None, {"url": url}) == "unavailable"


async def test_a_file_comes_from_an_older_homeserver_too():
    async def answer(request):
        if request.path == "/_matrix/media/v3/download/example.org/abc":
            return web.Response(body=b"jpeg")
        return web.json_response({"errcode": "M_UNRECOGNIZED"}, status=404)

    app = web.Application()
    app.router.add_get("/{path:.*}", answer)
    async with Server(app) as server:
        api = Api(str(server.make_url("")), Timings())
        content = await download(api, {"url": "mxc://example.org/abc"})
        await api.close()
    assert content == b"jpeg"


def test_numbered_lines_get_their_digits_and_send_has_its_own_sign_in_any_language():
    rows = [["✓ 1. Rake"], ["✓ 2. Dig"], ["Enviar", "1. Odd"]]
    assert legend(rows, reactions_for([1, 2, "Send", ""])) == "✓ 1️⃣ 2️⃣\n📤 Enviar · 🔵 1. Odd"


async def test_a_list_says_which_line_each_button_is_for(chat):
    chat.write("user/inbox.md", "- [ ] Rake\n- [ ] Dig\n")
    await chat.say("/tasks")
    assert reactions_for(chat.last.roles)[:2] == ["1️⃣", "2️⃣"]


async def test_a_list_that_was_stored_without_lines_keeps_its_digits(chat):
    chat.write("user/inbox.md", "- [ ] Rake\n- [ ] Dig\n")
    await chat.say("/tasks")
    await chat.bot.database.run(
        "UPDATE offers SET reply = json_remove(reply, ?, ?)",
        "$.buttons[0][0].line",
        "$.buttons[1][0].line",
    )
    [offer, *_] = await chat.bot.offers.recent("terminal")
    assert not any(button.line for button in offer.reply.flat_buttons)
    assert label_of("2️⃣", offer.reply) == "✓ 2. Dig"
    assert label_of("2️⃣", offer.reply.model_copy(update={"text": "Which one?"})) is None


def test_buttons_beyond_the_last_emoji_are_typed():
    labels = [f"List {number}" for number in range(30)]
    reactions = reactions_for([""] * 30)
    message = event(described(2**55, reactions))
    assert legend([labels], reactions).endswith("“List 29”")
    assert [tap_of(message, key) for key in ("🟢", "👍", "")] == [
        Tap(offer=2**55, button=1),
        None,
        None,
    ]


@pytest.mark.parametrize("locale", ["en", "es"])
@pytest.mark.parametrize("said", ["/quiet", "/packs", "/setup klingon", "/help", "/help commands"])
async def test_the_bot_names_its_commands_as_they_can_be_typed(chat, locale, said):
    if locale == "es":
        await chat.say("/setup español")
    usual = await chat.say(said)
    chat.bot.controls["terminal"] = CONTROLS
    assert "/" in usual
    assert await chat.say(said) == usual.replace("/", "!")


async def test_a_slash_of_the_owners_stays(chat):
    chat.bot.controls["terminal"] = CONTROLS
    words = "Send /why as a reply to one of my messages."
    chat.write("user/inbox.md", f"- [ ] {words}\n")
    assert words in await chat.say("/tasks")
