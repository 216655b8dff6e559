import datetime as dt
import email
import email.policy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from memory.mail.account import Account, Server, check_url, read_address
from memory.mail.outgoing import as_bytes, new_message_id
from memory.state.dispatches import Mail
from memory.state.sensed import Attendee
from tests.effort import examples

ALEX = Attendee(name="Alex", email="alex@example.org")
MAIL = Mail(
    message_id="<1@example.org>",
    date=dt.datetime(2027, 1, 4, 9, tzinfo=dt.timezone(dt.timedelta(hours=1))),
    sender=ALEX,
    to=(Attendee(name="Sam", email="sam@x.org"),),
    cc=(),
    subject="Late",
    body="20 minutes.\n",
)


def read_back(**changes):
    raw = as_bytes(MAIL.model_copy(update=changes))
    assert raw.isascii()
    assert max(map(len, raw.split(b"\r\n"))) <= 998
    return email.message_from_bytes(raw.replace(b"\r\n", b"\n"), policy=email.policy.default)


def test_a_reply_threads_however_long_the_ids():
    ids = ("<a@x.org>", f"<{'b' * 300}=+/@x.org>")
    message = read_back(references=ids, message_id=f"<{'c' * 200}@x.org>")
    assert (message["In-Reply-To"], message["References"]) == (ids[1], " ".join(ids))
    assert message["Message-ID"] == f"<{'c' * 200}@x.org>"
    assert message["Date"].datetime == MAIL.date


@pytest.mark.parametrize(
    "line_break", ["\r\n", "\n", "\r", "\u2028", "\x85", "\v", " =?utf-8?q?=0D=0A?= "]
)
def test_line_breaks_stay_out_of_the_headers(line_break):
    text = f"a{line_break}Bcc: eve@x.org"
    to = (Attendee(name=text, email="sam@x.org"),)
    message = read_back(subject=text, to=to, message_id=f"<{text}>", references=(f"<{text}>",))
    assert message.keys() == read_back(references=("<a@x.org>",)).keys()
    assert all(len(value.splitlines()) == 1 for value in message.values())
    assert [address.addr_spec for address in message["To"].addresses] == ["sam@x.org"]


def test_an_unsound_address_is_never_written():
    with pytest.raises(ValueError, match="not an address"):
        read_back(to=(Attendee(email="sam@x.org\r\nBcc: eve@x.org"),))


@pytest.mark.parametrize(
    "text",
    ['Lee, Sam "the \\ Man"', "Núñez, José", "Dr. A <b@c.org>", "=?utf-8?q?a?=", "山田, 太郎" * 9],
)
def test_names_and_subjects_survive(text):
    person = Attendee(name=text, email="sam@x.org")
    message = read_back(cc=(person, ALEX), subject=text * 80)
    assert [address.display_name for address in message["Cc"].addresses] == [text, "Alex"]
    assert message["Subject"] == text * 80


@settings(max_examples=examples(40))
@given(st.lists(st.sampled_from([*"\n.= \té🛒\u2028\x85\f", "From ", "x" * 73, "\n.\n"])))
def test_a_body_survives(pieces):
    body = "".join(pieces) + "\n"
    assert read_back(body=body).get_content() == body
    assert b"\nFrom " not in as_bytes(MAIL.model_copy(update={"body": body}))


def test_ids_are_new_and_name_the_senders_domain():
    assert new_message_id(ALEX) != new_message_id(ALEX)
    assert new_message_id(ALEX).endswith("@example.org>")


@pytest.mark.parametrize(
    ("text", "name"),
    [(" al@x.org ", ""), ("Al <al@x.org>", "Al"), ('"B, \\"Al\\"" <al@x.org>', 'B, "Al"')],
)
def test_one_address_is_read(text, name):
    assert read_address(text) == Attendee(name=name, email="al@x.org")


@pytest.mark.parametrize(
    "text",
    ["", "Al", "al@", "a@x.org, b@x.org", "a@x.org <b@x.org>", "A\nB <a@x.org>", "<a@x.org> b"],
)
def test_anything_else_is_not(text):
    assert read_address(text) is None


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("smtps://x.org", Server("x.org", 465, ALEX.email, "tls")),
        ("smtp://a@b.org@x.org", Server("x.org", 587, "a@b.org", "starttls")),
        ("smtp://a%40b.org@[::1]:25/", Server("::1", 25, "a@b.org", "none")),
        ("smtp://a@localhost.x.org", Server("localhost.x.org", 587, "a", "starttls")),
    ],
)
def test_a_url_says_where_who_and_how(url, server):
    account = Account(ALEX, url, None, "SECRET")
    assert account.server("smtp") == server
    assert "SECRET" not in repr(account)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("smtps://x.org", "start with imaps://"),
        ("imaps://al:SECRET@x.org", "JOTKEEP_MAIL_PASSWORD"),
        ("imaps://al:SECRET", "port"),
        ("imaps://al@", "no host"),
        ("imaps://x.org/INBOX", "nothing should follow"),
    ],
)
def test_an_unsound_url_names_its_cause(url, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        check_url(url, "imap")
    assert "SECRET" not in str(raised.value)
