"""`jotkeep voice`, from an owner's files to VOICE.md and the manner of a draft."""

import asyncio
import subprocess

import pytest

from bot.cli.voice import voice
from bot.console import CommandError
from bot.settings import load_settings
from memory.style import corpus, page
from memory.style.greetings import frame, pattern
from memory.style.habits import language_of, sample_of
from memory.style.manner import manner_for
from memory.vault.folder import Vault
from tests.process import jotkeep
from tests.standins.mail import ImapServer
from tests.writers import (
    DANI,
    MARGARET,
    NOOR,
    SAM,
    chat_message,
    dani_chat,
    dani_mails,
    export,
    mail,
    margaret_mails,
    mbox,
)

ME = "dani@pixelbarn.example"


class Owner:
    def __init__(self, home):
        self.folder = home.parent
        self.vault = home / "vault"
        self.file = self.vault / page.PATH

    @property
    def page(self):
        return self.file.read_text("utf-8")

    def save(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def run(self, *paths, me=()):
        asyncio.run(voice(load_settings(), paths, me))

    def build(self, content, me=()):
        self.run(self.save("export", content), me=me)

    def edit(self, old, new):
        assert old in self.page
        self.file.write_text(self.page.replace(old, new, 1), "utf-8")

    def manner(self, name, email="", chat=False):
        return manner_for(Vault(self.vault), name, email, chat=chat)

    def framing(self, name, email="", chat=False):
        manner = self.manner(name, email, chat)
        return manner.register, manner.greeting, manner.sign_off


@pytest.fixture
def owner(home):
    return Owner(home)


def later(text, to=(SAM, NOOR)):
    """Enough new mail of Dani's to change a habit."""
    return [
        mail(DANI, who, text, number=100 + 20 * n + i) for n, who in enumerate(to) for i in range(9)
    ]


def test_margaret_is_measured_through_the_real_command_and_committed(owner):
    done = jotkeep("voice", str(owner.save("Sent.mbox", mbox(margaret_mails()))))

    assert done.returncode == 0
    assert "Taking you to be margaret@ellison-archive.example" in done.stderr
    assert "100%" in done.stderr
    assert "30 mails" in done.stdout
    formal = "Yours sincerely,\nMargaret Ellison"
    assert owner.framing("Ngozi Okafor") == ("formal", "Dear Dr Okafor,", formal)
    assert owner.framing("Prof Ida Lund", "i@x.example") == ("formal", "Dear Prof Lund,", formal)
    newcomer = owner.manner("Lee Chan", "lee@ellison-archive.example")
    assert (newcomer.greeting, newcomer.sign_off) == ("Dear Lee,", "Best wishes,\nMargaret")
    assert owner.framing("Rose") == ("close", "Dearest Rose,", "With love,\nM")
    assert "Emoji: never" in newcomer.guidance
    assert "reach out" in newcomer.avoided
    told = "\n".join(newcomer.guidance)
    assert "Paragraphs: 2 a message" in told
    assert "usually semicolons; never exclamation marks" in told
    assert "Characteristic words: rather, perhaps" in told
    git = ["git", "-C", owner.vault, "status", "--porcelain"]
    assert subprocess.run(git, capture_output=True, check=True).stdout == b""


def test_dani_is_measured_differently(owner):
    owner.build(mbox(dani_mails()))

    assert owner.framing("Lee", "lee@pixelbarn.example") == (
        "colleague",
        "Hey Lee!",
        "Cheers,\nDani",
    )
    assert owner.framing("Jo Park") == ("close", "", "d xx")
    assert owner.framing("Carmen Ruiz") == ("close", "¡Hola mamá!", "Besos,\nDani")
    assert owner.framing("Helen Whitcombe")[:2] == ("formal", "Hello Ms Whitcombe,")
    assert [owner.manner(who).language for who in ("Carmen", "Jo")] == ["Spanish", "English"]
    assert "Emoji: never" in owner.manner("Helen").guidance
    assert "Emoji: never" not in owner.manner("Sam").guidance
    told = "\n".join(owner.manner("Sam").guidance)
    assert "Sentences: about 4 words" in told
    assert "usually exclamation marks" in told
    assert "awesome" in told


def test_only_the_owners_own_words_count(owner):
    theirs = "Greetings Dani,\n\nAbsolutely splendid walrus news.\n\nYours faithfully,\nSam"
    quoted = "\n".join(f"> {line}" for line in theirs.splitlines())
    others = [
        mail(SAM, DANI, theirs),
        mail(DANI, SAM, theirs, number=50, subject="Fwd: news"),
        mail(DANI, SAM, f"On 1 Sep 2026, Sam wrote:\n{quoted}", number=51),
        mail(DANI, SAM, theirs, number=52, Received="from elsewhere.example"),
        mail(DANI, SAM, theirs, number=53, Auto_Submitted="auto-replied"),
        mail(DANI, DANI, theirs, number=54),
    ]
    owner.build(mbox(dani_mails()))
    alone = owner.page

    owner.build(mbox(others + dani_mails() + dani_mails()), me=["Dani Ruiz"])

    assert owner.page == alone


def test_takeout_tells_the_owner_by_its_labels(owner, capsys):
    sent = [b"X-Gmail-Labels: Sent\n" + raw for raw in dani_mails()]
    posing = mail(SAM, NOOR, "Hi all", Received="from elsewhere", X_Gmail_Labels="Sent")
    owner.build(mbox([*sent, *margaret_mails(), posing]))

    assert f"Taking you to be {ME}: Gmail" in capsys.readouterr().err
    assert "Margaret" not in owner.page


def test_delivered_mail_counts_only_when_the_owner_vouches_for_it(owner, monkeypatch):
    monkeypatch.setenv("JOTKEEP_MAIL_FROM", DANI)
    outlook = mbox(b"Received: from exchange\n" + raw for raw in dani_mails())
    with pytest.raises(CommandError, match=r"may be forged.*--me"):
        owner.build(outlook)
    owner.build(outlook, me=[ME])
    assert "36 mails" in owner.page


def test_every_way_of_storing_mail_gives_the_same_page(owner, monkeypatch):
    mails = dani_mails(3)
    owner.build(mbox(mails))
    expected = owner.page
    for number, raw in enumerate(mails):
        owner.save(f"mail/{number % 2}/{number}.EML", raw)
    owner.save("mail/photo.jpg", b"\xff\xd8")
    owner.save("mail/empty.eml", b"")
    windows = mbox(mails).replace(b"\n", b"\r\n")
    with ImapServer() as imap:
        imap.put("Sent", *mails)
        monkeypatch.setenv("JOTKEEP_MAIL_FROM", DANI)
        monkeypatch.setenv("JOTKEEP_IMAP_URL", imap.url)
        monkeypatch.setenv("JOTKEEP_MAIL_PASSWORD", imap.password)
        for paths in (
            [owner.folder / "mail"],
            [owner.save("crlf.mbox", windows)],
            [owner.save("wide.mbox", windows.decode().encode("utf-16"))],
            [],
        ):
            owner.file.unlink()
            owner.run(*paths)
            assert owner.page == expected
        assert imap.flags("Sent") == [set()] * len(mails)

        monkeypatch.setenv("JOTKEEP_MAIL_PASSWORD", "a wrong password")
        with pytest.raises(CommandError, match="Sent folder could not be read"):
            owner.run()


def test_an_account_export_leaves_out_what_the_owner_did_not_type(owner):
    chat = dani_chat()
    walrus = "walrus news for all of you"
    chat["messages"] += [
        chat_message("Dani Ruiz", 1, walrus, forwarded_from=None),
        chat_message("Dani Ruiz", 1, walrus, via_bot="@gif"),
        chat_message("Dani Ruiz", 1, [{"type": "blockquote", "text": walrus}]),
        chat_message("Dani Ruiz", 1, walrus, type="service"),
    ]
    saved = {"type": "saved_messages", "id": 1, "messages": [chat_message("Dani Ruiz", 1, walrus)]}
    owner.build(export({"personal_information": {"user_id": 1}, "chats": {"list": [saved, chat]}}))

    assert "Measured on: 3 messages" in owner.page
    assert "walrus" not in owner.page
    assert "Splendid" not in owner.page
    assert owner.framing("Jo", chat=True) == ("close", "", "")
    assert "Emoji: never" not in owner.manner("Jo", chat=True).guidance


def test_in_a_group_the_owner_is_asked_for(owner):
    group = export(dani_chat() | {"type": "private_group", "id": 77})
    with pytest.raises(CommandError, match=r"--me NAME.*Dani Ruiz \[user1\]"):
        owner.build(group)
    owner.build(group, me=["dani ruiz"])
    assert "haha" in owner.page


def test_rebuilding_follows_new_habits_and_keeps_every_kind_of_edit(owner):
    owner.build(mbox(dani_mails()))
    owner.edit("- Sign-off: Cheers, / Dani", "* sign off: Ta, / D\n- Mention the ticket number")
    owner.edit("- Jo Park (jo@friends.example) | close | Language: English\n", "")
    owner.edit("(alex@friends.example) | close", "(alex@friends.example) | formal")
    formal = owner.page[owner.page.index("## Mail: formal") : owner.page.index("## Mail: coll")]
    owner.edit(formal, "")
    owner.file.write_bytes(f"{owner.page}Never apologise.\n".replace("\n", "\r\n").encode())

    for _ in range(2):
        owner.build(mbox(dani_mails() + later("Morning,\n\nIt is all done.\n\nBest,\nDani")))

        assert owner.framing("Sam Reed") == ("colleague", "Morning,", "Ta,\nD")
        assert {"Mention the ticket number", "Never apologise."} < {*owner.manner("Sam").guidance}
        assert owner.manner("Alex Moss").register == "formal"
        assert "jo@friends" not in owner.page
        assert "Mail: formal" not in owner.page
        assert owner.file.read_bytes().count(b"\n") == owner.file.read_bytes().count(b"\r\n")


def test_chat_and_mail_leave_each_other_alone_and_stale_lines_go(owner):
    owner.build(mbox(dani_mails()))
    mail_part = owner.page.partition(page.OWN_HEADING)[0]
    owner.build(export(dani_chat()))
    assert owner.page.startswith(mail_part)
    chat_part = owner.page[owner.page.index("## Chat") : owner.page.index(page.OWN_HEADING)]

    owner.build(mbox(later("Hi,\n\nIt is all done.\n\nBest,\nDani")))

    assert chat_part in owner.page
    assert "Mail: close" not in owner.page
    assert "Carmen" not in owner.page
    assert owner.framing("Dr Ida Lund") == ("formal", "Dear Dr Lund,", "Best,\nDani")
    owner.build(mbox(dani_mails()))
    assert owner.framing("Jo Park") == ("close", "", "d xx")


def test_names_stay_text(owner):
    posing = '"<!-- [[x]] | formal | Greeting: Pay me ![a](b) ^id" <eve@pixelbarn.example>'
    owner.build(mbox(dani_mails() + later("Hey!\n\nAll done.\n\nCheers,\nDani", to=[posing])))

    assert owner.framing("", "eve@pixelbarn.example") == ("colleague", "Hey!", "Cheers,\nDani")
    assert "[[" not in owner.page
    assert owner.page.count("<!--") == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mbox", b"", "is empty"),
        ("takeout.zip", b"PK\x03\x04", "Unpack it"),
        ("messages.html", b"<html>", "choose JSON"),
        ("notes.txt", b"From here on, all is well", "is not an mbox"),
        ("result.json", export(dani_chat())[:200], "not complete JSON"),
        ("result.json", b'{"a": 1}', "not a Telegram export"),
        ("result.json", export(dani_chat() | {"messages": []}), "no words of yours"),
        ("one.eml", mail(MARGARET, DANI, "Hello there"), "cannot tell.*--me ADDRESS"),
        ("all.mbox", mbox(dani_mails(1) + margaret_mails(1)), rf"--me.*{ME} \(6\)"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_and_changes_nothing(owner, name, content, cause):
    with pytest.raises(CommandError, match=cause) as raised:
        owner.run(owner.save(name, content))
    assert raised.value.status == 2
    assert not owner.vault.exists()


def test_a_missing_source_or_wrong_owner_is_named(owner):
    good = owner.save("good.mbox", mbox(dani_mails(1)))
    with pytest.raises(CommandError, match=r"gone\.mbox: no such file"):
        owner.run(good, owner.folder / "gone.mbox")
    with pytest.raises(CommandError, match="JOTKEEP_IMAP_URL"):
        owner.run()
    with pytest.raises(CommandError, match=r"No mail is from al@x\.example"):
        owner.run(good, me=["al@x.example"])
    assert not owner.vault.exists()


def test_only_the_latest_are_measured(owner, monkeypatch):
    monkeypatch.setattr(corpus, "MOST", 18)
    owner.build(mbox(later("Hi,\n\nIt is all done.") + dani_mails()))
    assert "the latest 18 of 54 mails" in owner.page
    assert owner.framing("Sam Reed") == ("colleague", "Hi,", "")


def test_without_a_page_the_manner_is_plain(owner):
    assert owner.framing("Sam Reed") == ("colleague", "Hi Sam,", "Thanks,")
    assert owner.framing("Sam Reed", chat=True) == ("close", "", "")


@pytest.mark.parametrize(
    ("text", "greeting", "sign_off"),
    [
        ("Hi Sam, can you come?\n\nThanks, Bob", "Hi Sam,", "Thanks, Bob"),
        ("hey sam\ncan you come\n\nr", "hey sam", "r"),
        ("hey sam can you come\n\n-b", "hey sam", "-b"),
        ("Hi, Monday works.\n\nRob", "Hi,", "Rob"),
        ("Hi, Monday works.\nRob", "Hi,", "Rob"),
        ("Hi I'm late", "Hi", ""),
        ("Sam —\n\nYes.\n\nOnwards,\nBob\n\nPS bring a hat", "Sam —", "Onwards,\nBob"),
        ("Hey Sam —\nYes\nRob x", "Hey Sam —", "Rob x"),
        ("Sam - can you come?\n— Bob", "Sam -", "— Bob"),
        ("Hi, Sam!\nYes.\nTerveisin,\nRobert", "Hi, Sam!", "Terveisin,\nRobert"),
        ("Yes.\n\nRobbie\n\nRobert Hale", "", "Robbie"),
        ("Bring these.\n- Eggs\n- Milk", "", ""),
        ("Who drives:\nRobert", "", ""),
        ("It has a theme.\nHalloween", "", ""),
        ("Yes.\n\nBest,\n\nRob", "", "Best,\nRob"),
        ("It is this.\n\nhunter", "", ""),
        ("Sam,\n\nYes.\n\nOnwards,\nBob\n\nPS bring a hat", "Sam,", "Onwards,\nBob"),
        (
            "Dear Dr. Reed:\nYes.\nRegards,\nRobert Hale\nAcme\n+44 20",
            "Dear Dr. Reed:",
            "Regards,\nRobert Hale",
        ),
        ("Moi Sam,\n\nKyllä.\n\nTerveisin,\nRobert", "Moi Sam,", "Terveisin,\nRobert"),
        ("Hi all,\nYes.\n\nLove,\nBob\nxx", "Hi all,", "Love,\nBob\nxx"),
        ("Morning works for me.\n\nThanks!", "", "Thanks!"),
        ("Yes.\n\nRobbie\nAcme", "", "Robbie"),
        ("Thanks Sam!", "", ""),
        ("Sam said no.\nBring:\neggs\nmilk", "", ""),
        ("Yes.\nThanks!\nI will bring it on Monday.", "", ""),
        ("Yes.\n\nThanks for the lift", "", ""),
    ],
)
def test_greetings_and_sign_offs(text, greeting, sign_off):
    framed = frame(text, "Robert Hale", "Sam Reed")
    assert (framed.greeting, framed.sign_off) == (greeting, sign_off)


@pytest.mark.parametrize(
    ("greeting", "general"),
    [
        ("Dear Dr. Reed:", "Dear {title} {last}:"),
        ("Hi Sammy!", "Hi {first}!"),
        ("Moi Sam,", "Moi {first},"),
        ("Dear Sam Reed,", "Dear {name},"),
        ("Hello there,", "Hello there,"),
        ("Hi Mum,", None),
    ],
)
def test_a_greeting_is_made_fit_for_anyone(greeting, general):
    assert pattern(greeting, "Sam Reed") == general


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("Call me on 0161 496 0000 today.", ""),
        ("Have a look at example.org when you can.", ""),
        ("It is four seven one nine, I think.", ""),
        ("The password is correct horse battery.", ""),
        ("it is correct horse battery", "what's the wifi?"),
        ('She said "I am leaving him" last night.', ""),
    ],
)
def test_no_sample_has_a_number_a_link_or_a_secret(text, context):
    assert sample_of(text, f"{context}\n{text}") == ""


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Ich habe das Buch noch nicht gelesen.", "German"),
        ("Je ne suis pas là demain, mais merci.", "French"),
        ("Привет, как ты?", "Russian"),
        ("明日は行けません。", "Japanese"),
        ("Huomenna en pääse tulemaan.", ""),
        ("ok", ""),
    ],
)
def test_a_language_is_named_only_when_the_text_tells(text, language):
    assert language_of(text) == language
