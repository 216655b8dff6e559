import asyncio
import datetime as dt
import imaplib
import json
from dataclasses import replace
from email.message import EmailMessage

import pytest
from imapclient import IMAPClient

from heartbeat.senses import mail as sense
from heartbeat.senses.mail import Mailbox
from heartbeat.senses.sense import SenseError
from memory.mail.account import Account
from memory.mail.imap import MOST_BYTES, Connection, MailboxError, count_sent, sent_mail
from memory.state.sensed import Attendee
from tests.standins.mail import PASSWORD, USER, ImapServer, letter, parsed, self_signed

NOW = dt.datetime(2027, 1, 4, 9, tzinfo=dt.UTC)
SAM = "Sam <sam@x.org>"


def from_sam(subject, days_ago=1):
    return letter(
        SAM, USER, subject, "Is it booked?", NOW - dt.timedelta(days_ago), f"<{subject}@x>"
    )


def to_sam(subject, days_ago=1):
    return letter(USER, SAM, subject, "It is.", NOW - dt.timedelta(days_ago), f"<{subject}@x>")


def reply(name, days_ago=1, sender=SAM):
    sent = NOW - dt.timedelta(days_ago)
    return letter(sender, USER, name, "Yes. And you?", sent, f"<{name}@x>", "<asked@x>")


def account_at(server):
    return Account(Attendee(email=USER), None, server.url, PASSWORD)


def subjects(changes):
    return [item.subject for item in changes.items]


@pytest.fixture
def imap():
    with ImapServer() as server:
        yield server


@pytest.fixture
def mailbox(imap):
    return Mailbox(account_at(imap), [USER])


async def test_a_first_run_reads_45_days_of_both_folders_and_changes_nothing(imap, mailbox):
    newsletter = b"List-Id: <news.x.org>\r\n" + from_sam("news")
    imap.put("INBOX", from_sam("old", 47), from_sam("venue", 44), newsletter, b"\xff\x00")
    imap.put("Sent Items", to_sam("older", 90), to_sam("booked", 2))
    imap.put("Junk", from_sam("junk"))
    changes = await mailbox.changes(None, NOW)
    assert [(item.key, item.is_mine, item.text) for item in changes.items] == [
        ("<venue@x>", False, "Is it booked?"),
        ("<booked@x>", True, "It is."),
    ]
    assert (mailbox.name, changes.problem, changes.replacing) == ("mail", None, None)
    assert imap.flags("INBOX") + imap.flags("Sent Items") == [set()] * 6


async def test_later_runs_read_only_what_is_new(imap, mailbox):
    empty = await mailbox.changes(None, NOW)
    assert (subjects(empty), imap.folders()) == ([], ["INBOX"])
    imap.put("INBOX", from_sam("a"))
    first = await mailbox.changes(empty.cursor, NOW)
    quiet = await mailbox.changes(first.cursor, NOW + dt.timedelta(1))
    assert (subjects(first), subjects(quiet), quiet.cursor) == (["a"], [], first.cursor)
    imap.put("INBOX", from_sam("b"), from_sam("imported", 400))
    imap.put("Sent", to_sam("c", 0))
    assert subjects(await mailbox.changes(quiet.cursor, NOW)) == ["b", "c"]


async def test_gmails_archive_gives_each_reply_once_and_no_mail_of_the_owners(
    imap, mailbox, monkeypatch
):
    everything, sent = "[Gmail]/Alle Nachrichten", "[Gmail]/Out"
    imap.flag(monkeypatch, {everything: "All", sent: "Sent", "[Gmail]/X": "Junk"})
    from_alias, draft = reply("mine", 4, "al@alias.org"), reply("draft", 1, USER)
    imap.put(sent, from_alias)
    imap.put("INBOX", reply("here", 3))
    imap.put("[Gmail]/X", reply("spam"))
    imap.put(everything, from_alias, reply("here", 3), reply("archived", 2), draft, from_sam("ad"))
    first = await mailbox.changes(None, NOW)
    assert [(item.subject, item.is_mine) for item in first.items] == [
        ("mine", True),
        ("here", False),
        ("archived", False),
    ]


async def test_replies_are_found_wherever_they_were_filed(imap, mailbox, monkeypatch):
    monkeypatch.setattr(sense, "FILED_A_VISIT", 2)
    imap.put("INBOX", reply("moved"))
    runs = [await mailbox.changes(None, NOW)]
    imap.put("Archive", reply("moved"), reply("mine", sender=USER))
    imap.put("Archives/2027", reply("by year"))
    imap.put("Clients/Sam", reply("filtered"))
    imap.put("Deleted Items", reply("deleted"), reply("discarded draft", sender=USER))
    for folder in ("Drafts", "Spam", "Other Users/jo"):
        imap.put(folder, reply(folder.replace(" ", "")))
    for _ in range(3):
        runs.append(await mailbox.changes(runs[-1].cursor, NOW))
    assert sorted((i.subject, i.is_mine, bool(i.text)) for run in runs for i in run.items) == [
        ("by year", False, True),
        ("deleted", False, False),
        ("filtered", False, True),
        ("mine", True, True),
        ("moved", False, True),
    ]


async def test_an_upgrade_does_not_bring_back_mail_that_may_have_been_forgotten(imap, mailbox):
    stored = json.loads((await mailbox.changes(None, NOW)).cursor)
    old = json.dumps({"account": stored["account"], "places": stored["places"]})
    imap.put("Archive", reply("before"), reply("after", -1))
    assert subjects(await mailbox.changes(old, NOW)) == ["after"]


async def test_renumbered_mail_is_not_read_again_since_it_may_have_been_forgotten(imap, mailbox):
    imap.put("INBOX", from_sam("a", 3), from_sam("b", 2))
    before = await mailbox.changes(None, NOW)
    imap.clear()
    imap.put("INBOX", from_sam("b", 2), from_sam("c"))
    after = await mailbox.changes(before.cursor, NOW)
    assert subjects(after) == ["c"]


async def test_a_cursor_that_is_unsound_or_another_accounts_starts_again(imap, mailbox):
    imap.put("INBOX", from_sam("a"))
    first = await mailbox.changes("{", NOW)
    other = Mailbox(replace(account_at(imap), sender=Attendee(email="al@x.org")), [])
    assert subjects(first) == subjects(await other.changes(first.cursor, NOW)) == ["a"]


@pytest.mark.parametrize(
    "limits",
    [
        [(sense, "MOST_MAILS", 2)],
        [(sense, "MAILS_A_ROUND", 2), (sense, "SECONDS_TO_START_ROUNDS", 0)],
    ],
)
async def test_a_backlog_comes_newest_first_across_both_folders(imap, mailbox, monkeypatch, limits):
    for limit in limits:
        monkeypatch.setattr(*limit)
    imap.put("INBOX", from_sam("a", 9), from_sam("c", 7), from_sam("d", 6))
    imap.put("Sent", to_sam("b", 8), to_sam("e", 5))
    runs = [await mailbox.changes(None, NOW)]
    imap.put("INBOX", from_sam("f"))
    for _ in range(3):
        runs.append(await mailbox.changes(runs[-1].cursor, NOW))
    assert list(map(subjects, runs)) == [["d", "e"], ["c", "f"], ["a", "b"], []]


async def test_what_was_read_before_the_connection_broke_is_kept(imap, mailbox, monkeypatch):
    imap.put("INBOX", from_sam("a", 2), from_sam("b"))
    contents, asked = Connection.contents, []

    def break_the_second_time(self, uids):
        asked.append(uids)
        if len(asked) == 2:
            raise ConnectionResetError
        return contents(self, uids)

    monkeypatch.setattr(sense, "MAILS_A_ROUND", 1)
    monkeypatch.setattr(Connection, "contents", break_the_second_time)
    broken = await mailbox.changes(None, NOW)
    assert (subjects(broken), broken.problem) == (["b"], "the connection to the server failed")
    rest = await mailbox.changes(broken.cursor, NOW)
    assert (subjects(rest), rest.problem) == (["a"], None)


async def test_a_withheld_mail_blocks_no_other_and_is_asked_for_again(imap, mailbox, monkeypatch):
    imap.put("INBOX", from_sam("a", 2), from_sam("b"))
    fetch = IMAPClient.fetch

    def withhold_b(self, *arguments):
        answer = fetch(self, *arguments)
        if "<b@x>" in str(answer):
            raise imaplib.IMAP4.error("fetch failed: Try later")
        return answer

    with monkeypatch.context() as patch:
        patch.setattr(IMAPClient, "fetch", withhold_b)
        first = await mailbox.changes(None, NOW)
    assert (subjects(first), first.problem) == (["a"], "the server would not hand over some mail")
    assert subjects(await mailbox.changes(first.cursor, NOW)) == ["b"]


async def test_a_copy_to_oneself_does_not_replace_the_sent_letter(imap, mailbox):
    imap.put("Sent", to_sam("promise"))
    first = await mailbox.changes(None, NOW)
    imap.put("INBOX", b"Received: by mx.example.org\r\n" + to_sam("promise"))
    assert subjects(first) == ["promise"]
    assert subjects(await mailbox.changes(first.cursor, NOW)) == []


async def test_a_huge_mail_gives_its_words_without_being_fetched_whole(imap, mailbox):
    mail: EmailMessage = parsed(to_sam("photos"))
    mail.add_attachment(bytes(MOST_BYTES * 2), "image", "jpeg", filename="a.jpg")
    imap.put("Sent", mail.as_bytes())
    [item] = (await mailbox.changes(None, NOW)).items
    assert (item.text, item.has_attachments) == ("It is.", True)
    [raw] = sent_mail(account_at(imap), 5)
    assert MOST_BYTES - 100 < len(raw) <= MOST_BYTES
    assert raw.endswith(b"\n")  # else its base64 could not be decoded


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"password": "SECRET"}, "login was refused"),
        ({"password": None}, "JOTKEEP_MAIL_PASSWORD"),
        ({"imap_url": None}, "no IMAP server"),
    ],
)
async def test_a_failure_names_its_cause(imap, change, cause):
    account = replace(account_at(imap), **change)
    with pytest.raises(SenseError, match=cause) as raised:
        await Mailbox(account, []).changes(None, NOW)
    assert "SECRET" not in str(raised.value)
    with pytest.raises(MailboxError, match=cause):
        count_sent(account)


async def test_only_a_trusted_certificate_will_do(tmp_path, monkeypatch):
    certificate = self_signed(tmp_path)
    with ImapServer(certificate) as imap:
        imap.put("INBOX", from_sam("a"))
        mailbox = Mailbox(account_at(imap), [])
        with pytest.raises(SenseError, match="certificate is not trusted"):
            await mailbox.changes(None, NOW)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert subjects(await mailbox.changes(None, NOW)) == ["a"]


async def test_a_server_that_never_finishes_is_cut_off_and_the_loop_runs_on(monkeypatch):
    """The server shares this event loop, so it could not greet a sense that blocked it."""
    monkeypatch.setattr(sense, "SECONDS_IN_ALL", 1)
    heard, hung_up = [], asyncio.Event()

    async def trickle(reader, writer):
        writer.write(b"* OK\r\n")
        tag = (await reader.readline()).split()[0]
        writer.write(b"* CAPABILITY IMAP4rev1\r\n" + tag + b" OK done\r\n")
        heard.append(await reader.readline())
        while not (reader.at_eof() or writer.is_closing()):
            writer.write(b"* OK still here\r\n")
            await asyncio.sleep(0.05)
        writer.close()
        hung_up.set()

    async with await asyncio.start_server(trickle, "127.0.0.1", 0) as server:
        url = f"imap://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        with pytest.raises(SenseError, match="took too long"):
            await Mailbox(Account(Attendee(email=USER), None, url, "x"), []).changes(None, NOW)
        await hung_up.wait()
    assert b"LOGIN" in heard[0]


def test_sent_mail_comes_newest_first_and_stays_unread(imap):
    account = account_at(imap)
    assert (count_sent(account), list(sent_mail(account, 5))) == (0, [])
    mails = [to_sam(str(days), days) for days in range(60, 0, -1)]
    imap.put("Sent", *mails)
    assert count_sent(account) == 60
    assert list(sent_mail(account, 55)) == mails[::-1][:55]
    assert imap.flags("Sent") == [set()] * 60
