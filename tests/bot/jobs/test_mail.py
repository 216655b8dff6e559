import asyncio
import datetime as dt
from dataclasses import replace

import pytest

from bot.jobs.mail import folders, smtp
from bot.jobs.mail.folders import file_in_drafts, file_in_sent, is_in_sent
from bot.jobs.mail.smtp import MaybeSentError, NotSentError, send
from memory.mail.account import Account
from memory.mail.imap import Connection, Folder, MailboxError, RefusedError, folder_for
from memory.mail.outgoing import as_bytes
from memory.state.dispatches import Mail
from memory.state.sensed import Attendee
from tests.standins.mail import PASSWORD, USER, ImapServer, SmtpServer, letter, self_signed

ALEX = Attendee(name="Alex", email=USER)
SAM, PRIYA = Attendee(name="Sam", email="sam@x.org"), Attendee(email="priya@x.org")
MAIL = Mail(
    message_id="<1@example.org>",
    date=dt.datetime(2027, 1, 4, 9, tzinfo=dt.UTC),
    sender=ALEX,
    to=(SAM,),
    cc=(PRIYA,),
    subject="Late",
    body="20 minutes.\n.\nSorry, José\n",
)
NO_SUCH_USER = "550 5.1.1 No such user"


def account_at(server, password=PASSWORD):
    urls = (server.url, None) if server.scheme == "smtp" else (None, server.url)
    return Account(ALEX, *urls, password)


def changed(**changes):
    return MAIL.model_copy(update=changes)


def others(count):
    return [letter(USER, SAM.email, "Other", "Hi", MAIL.date) for _ in range(count)]


@pytest.fixture
def relay():
    with SmtpServer() as server:
        yield server


@pytest.fixture
def imap():
    with ImapServer() as server:
        yield server


@pytest.fixture
def off_loopback(monkeypatch):
    """The servers are treated as if they were on another machine."""
    monkeypatch.setattr(
        "memory.mail.account._security",
        lambda scheme, _: "tls" if scheme.endswith("s") else "starttls",
    )


async def test_a_mail_goes_as_written_and_once_to_each(relay):
    mail = changed(cc=(PRIYA, SAM))
    assert await send(account_at(relay), mail) == {}
    [envelope] = relay.envelopes
    assert (envelope.mail_from, envelope.rcpt_tos) == (USER, [SAM.email, PRIYA.email])
    assert envelope.original_content == as_bytes(mail)
    assert relay.messages[0].get_content() == MAIL.body


async def test_line_breaks_in_a_subject_or_name_add_no_header_or_recipient(relay):
    text = "Late\r\nBcc: eve@x.org"
    await send(account_at(relay), changed(subject=text, to=(Attendee(name=text, email=SAM.email),)))
    assert relay.envelopes[0].rcpt_tos == [SAM.email, PRIYA.email]
    assert relay.messages[0]["Bcc"] is None
    assert relay.messages[0]["Subject"] == "Late Bcc: eve@x.org"


async def test_an_address_beyond_ascii_is_sent_as_it_is(relay):
    await send(account_at(relay), changed(to=(Attendee(email="josé@x.org"),), cc=()))
    assert relay.envelopes[0].rcpt_tos == ["josé@x.org"]


async def test_a_relay_may_want_no_password():
    with SmtpServer(login=False) as relay:
        assert await send(account_at(relay, None), MAIL) == {}
        assert len(relay.messages) == 1


async def test_a_partial_refusal_names_who_did_not_get_it(relay):
    relay.refuse = {SAM.email}
    assert await send(account_at(relay), MAIL) == {SAM.email: NO_SUCH_USER}
    assert relay.envelopes[0].rcpt_tos == [PRIYA.email]


async def test_a_whole_refusal_names_everyone(relay):
    relay.refuse = {SAM.email, PRIYA.email}
    with pytest.raises(NotSentError, match="every recipient") as raised:
        await send(account_at(relay), MAIL)
    assert raised.value.refused == dict.fromkeys(relay.refuse, NO_SUCH_USER)
    assert not relay.envelopes


@pytest.mark.parametrize("code", [451, 554])
async def test_refused_data_gives_the_reason_without_the_password(relay, code):
    relay.refuse_data = f"{code} spam from {PASSWORD}"
    with pytest.raises(NotSentError) as raised:
        await send(account_at(relay), MAIL)
    assert str(raised.value) == f"the server refused the mail ({code} spam from …)"


@pytest.mark.parametrize(
    ("account", "mail", "cause"),
    [
        ({"password": "wrong"}, {}, "login was refused"),
        ({"password": None}, {}, "Authentication required"),
        ({"smtp_url": None}, {}, "no SMTP server"),
        ({}, {"to": (), "cc": ()}, "no recipient"),
        ({}, {"to": (Attendee(email="sam@x.org>\r\nRCPT TO:<eve@x.org"),)}, "not an address"),
    ],
)
async def test_what_cannot_be_sent_names_its_cause(relay, account, mail, cause):
    with pytest.raises(NotSentError, match=cause):
        await send(replace(account_at(relay), **account), changed(**mail))
    assert not relay.envelopes


async def test_a_drop_after_the_data_may_have_sent_and_is_not_retried(relay):
    relay.drop_after_data = True
    with pytest.raises(MaybeSentError, match="connection"):
        await send(account_at(relay), MAIL)
    assert len(relay.envelopes) == 1


async def test_silence_after_the_data_may_have_sent(relay, monkeypatch):
    monkeypatch.setattr(smtp, "SECONDS_TO_CONFIRM", 0.1)
    relay.stall_after_data = True
    with pytest.raises(MaybeSentError, match="too long"):
        await send(account_at(relay), MAIL)


async def test_silence_before_the_data_has_not_sent(relay, monkeypatch):
    monkeypatch.setattr(smtp, "SECONDS_TO_PREPARE", 0.1)
    monkeypatch.setattr(SmtpServer, "handle_RCPT", lambda s, a, b, c, d, e: asyncio.Event().wait())
    with pytest.raises(NotSentError, match="too long"):
        await send(account_at(relay), MAIL)


EITHER_SERVER = pytest.mark.parametrize(
    ("kind", "deliver", "failure"),
    [(SmtpServer, send, NotSentError), (ImapServer, file_in_drafts, MailboxError)],
)


def held_by(server):
    return server.messages if server.scheme == "smtp" else server.messages("Drafts")


@EITHER_SERVER
@pytest.mark.parametrize("starttls", [False, True])
@pytest.mark.usefixtures("off_loopback")
async def test_only_a_trusted_certificate_will_do(
    kind, deliver, failure, starttls, tmp_path, monkeypatch
):
    certificate = self_signed(tmp_path)
    with kind(certificate, starttls=starttls) as server:
        with pytest.raises(failure, match="certificate is not trusted"):
            await deliver(account_at(server), MAIL)
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        await deliver(account_at(server), MAIL)
        assert len(held_by(server)) == 1


@EITHER_SERVER
@pytest.mark.usefixtures("off_loopback")
async def test_nothing_leaves_this_machine_unencrypted(kind, deliver, failure):
    with kind() as server:
        with pytest.raises(failure, match="STARTTLS"):
            await deliver(account_at(server), MAIL)
        assert not held_by(server)


@EITHER_SERVER
async def test_a_server_that_is_down_is_named_as_the_cause(kind, deliver, failure):
    with kind() as server:
        account = account_at(server)
    with pytest.raises(failure, match="refused the connection"):
        await deliver(account, MAIL)


@EITHER_SERVER
async def test_a_password_may_go_beyond_ascii(kind, deliver, failure, monkeypatch):
    monkeypatch.setattr(kind, "password", "contraseña")
    with kind() as server:
        with pytest.raises(failure, match="login was refused") as raised:
            await deliver(account_at(server, "SECRET"), MAIL)
        assert "SECRET" not in str(raised.value)
        await deliver(account_at(server, "contraseña"), MAIL)


async def test_a_mail_lands_in_sent_once(imap):
    account = account_at(imap)
    assert not await is_in_sent(account, MAIL.message_id)
    assert imap.folders() == ["INBOX"]
    await asyncio.gather(file_in_sent(account, MAIL), file_in_sent(account, MAIL))
    await file_in_sent(account, MAIL)
    assert imap.flags("Sent") == [{"\\Seen"}]
    assert imap.messages("Sent")[0].get_content() == MAIL.body
    assert await is_in_sent(account, "1@example.org")
    assert not await is_in_sent(account, "<1@example.or>")


async def test_each_draft_is_saved_once(imap):
    for mail in (MAIL, MAIL, changed(message_id="<2@example.org>")):
        await file_in_drafts(account_at(imap), mail)
    assert imap.flags("Drafts") == [{"\\Draft", "\\Seen"}] * 2


@pytest.mark.parametrize("later", [0, 55])
@pytest.mark.parametrize(
    "header", [b"Message-ID:", b"Message-ID: <new@x.org>\r\nX-Microsoft-Original-Message-ID:"]
)
async def test_the_providers_own_copy_is_enough(imap, header, later):
    imap.put("Sent Items", as_bytes(MAIL).replace(b"Message-ID:", header), *others(later))
    await file_in_sent(account_at(imap), MAIL)
    assert len(imap.flags("Sent Items")) == 1 + later
    assert imap.folders() == ["INBOX", "Sent Items"]


@pytest.mark.usefixtures("off_loopback")
async def test_a_provider_gets_a_moment_to_file_its_copy(tmp_path, monkeypatch):
    certificate = self_signed(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with SmtpServer(certificate) as relay, ImapServer(certificate) as imap:

        async def provider_files_it(_seconds):
            imap.put("Sent", b"X-Filed-By: provider\r\n" + as_bytes(MAIL))

        with monkeypatch.context() as patch:
            patch.setattr(asyncio, "sleep", provider_files_it)
            await file_in_sent(Account(ALEX, relay.url, imap.url, PASSWORD), MAIL)
        assert [copy["X-Filed-By"] for copy in imap.messages("Sent")] == ["provider"]


async def test_a_provider_that_always_files_is_left_to_it(relay, imap, monkeypatch):
    monkeypatch.setattr(folders, "FILE_BY_THEMSELVES", ({"127.0.0.1"},))
    await file_in_sent(Account(ALEX, relay.url, imap.url, PASSWORD), MAIL)
    assert imap.folders() == ["INBOX"]


async def test_a_server_that_cannot_search_still_gets_one_copy(imap, monkeypatch):
    def refuse(*_):
        raise RefusedError("the server would not search")

    monkeypatch.setattr(Connection, "uids_with_header", refuse)
    imap.put("Sent", *others(55))
    for _ in range(2):
        await file_in_sent(account_at(imap), MAIL)
    assert len(imap.flags("Sent")) == 56


async def test_a_folder_is_made_within_inbox_where_no_other_is_allowed(imap, monkeypatch):
    create = Connection.create
    # A server refuses to create INBOX again.
    monkeypatch.setattr(
        Connection, "create", lambda self, name: create(self, name if "/" in name else "INBOX")
    )
    for _ in range(2):
        await file_in_drafts(account_at(imap), MAIL)
    assert len(imap.messages("INBOX/Drafts")) == 1


@pytest.mark.parametrize(
    ("listed", "sent"),
    [
        ({"Sent": "", "[Gmail]/Wys&AUI-ane": "\\sent"}, "[Gmail]/Wys&AUI-ane"),
        ({"Sent Messages": "", "SENT": ""}, "SENT"),
        ({"INBOX/Sent": ""}, "INBOX/Sent"),
        ({"&AMk-l&AOk-ments envoy&AOk-s": ""}, "&AMk-l&AOk-ments envoy&AOk-s"),
        ({"Clients/Sent": "", "Sent": "\\noselect", "Consent": ""}, None),
    ],
)
def test_sent_is_found_by_its_flag_else_its_name(listed, sent):
    found = [Folder(name, "/", frozenset(flags.split())) for name, flags in listed.items()]
    assert folder_for("Sent", found) == sent
