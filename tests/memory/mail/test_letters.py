"""Mail as the common programs write it."""

import base64
import datetime as dt

import pytest

from memory.mail.letters import read_letter
from memory.state.sensed import Attendee
from tests.saving import every_way

OWN = ["Alex@Example.org"]
WORDS = "Hi Alex,\n\nCan you send the budget?\n\nThanks,\nSam"
QUOTED = "I'll send the keys on Friday."
HTML = "text/html; charset=utf-8"


def mail(body=WORDS, **headers):
    head = {
        "From": "Sam Okafor <sam@example.com>",
        "To": "Alex Reed <alex@example.org>",
        "Subject": "Budget",
        "Date": "Tue, 5 Jan 2027 09:14:00 +0100",
        "Message_ID": "<one@example.com>",
        "Content_Type": "text/plain; charset=utf-8",
    } | headers
    lines = [f"{name.replace('_', '-')}: {value}\r\n" for name, value in head.items() if value]
    content = body if isinstance(body, bytes) else body.replace("\n", "\r\n").encode()
    return "".join(lines).encode() + b"\r\n" + content


def multipart(*parts, kind="mixed"):
    body = "".join(f"--b\n{part}\n" for part in parts) + "--b--\n"
    return mail(body, Content_Type=f'multipart/{kind}; boundary="b"')


def read(raw, **options):
    return read_letter(raw, OWN, **options)


def test_the_headers_become_plain_values():
    letter = read(
        mail(
            To='"Reed, Alex" <ALEX@example.org>, =?utf-8?Q?Jos=C3=A9?= <jose@example.es>',
            Cc="Sharma, Priya <priya@example.com>; lee@example.com",
            Subject="=?utf-8?B?UmU6IGNhZsM=?=\r\n =?utf-8?B?qQ==?=",
            References="<a@x>\r\n <b@x>",
            In_Reply_To="<b@x>",
        )
    )
    assert letter.key == "<one@example.com>"
    assert letter.start == dt.datetime(2027, 1, 5, 8, 14, tzinfo=dt.UTC)
    assert letter.to == (
        Attendee(name="Reed, Alex", email="alex@example.org"),
        Attendee(name="José", email="jose@example.es"),
    )
    assert [person.email for person in letter.cc] == ["priya@example.com", "lee@example.com"]
    assert (letter.subject, letter.references) == ("Re: café", ("<a@x>", "<b@x>"))


BELOW_THE_WORDS = {
    "gmail": f"On Mon, Jan 4, 2027 at 3:02\u202fPM Alex <alex@example.org> wrote:\n\n> {QUOTED}",
    "gmail wrapped": f"On Mon, 4 Jan 2027 at 15:02, Alex <\nalex@example.org> wrote:\n\n> {QUOTED}",
    "gmail spanish": f"El lun, 4 ene 2027 a las 15:02, Alex (<a@x.org>)\nescribió:\n\n> {QUOTED}",
    "gmail forward": f"---------- Forwarded message ---------\nFrom: Lee <l@x.org>\n\n{QUOTED}",
    "outlook": "________________________________\nFrom: Alex Reed <alex@example.org>\n"
    f"Sent: Monday, January 4, 2027 3:02 PM\nTo: Sam\nSubject: Budget\n\n{QUOTED}",
    "old outlook": f"-----Original Message-----\nFrom: Alex\n\n{QUOTED}",
    "outlook mobile": "Get Outlook for iOS<https://aka.ms/o0ukef>\n______________________\n"
    f"From: Alex\nSent: Monday\nTo: Sam\n\n{QUOTED}",
    "iphone": "Sent from my iPhone\n\n"
    f"> On 4 Jan 2027, at 15:02, Alex <alex@example.org> wrote:\n> \n> \ufeff{QUOTED}",
    "apple forward": f"Begin forwarded message:\n\nFrom: Lee <l@x.org>\n\n{QUOTED}",
    "thunderbird": f"On 04/01/2027 15:02, Alex Reed wrote:\n> {QUOTED}",
    "date first": f"Date: Mon, 4 Jan 2027\nFrom: Alex <alex@example.org>\nTo: Sam\n\n{QUOTED}",
    "from last": f"Subject: Keys\nTo: Sam\nDate: 4 Jan 2027\nFrom: Alex\n\n{QUOTED}",
    "bold, spaced": f"**Sent:** Monday\n\n**FROM:** Alex\n\n**To:** Sam\n\n{QUOTED}",
    "russian outlook": "-----Исходное сообщение-----\nОт: Alex\nОтправлено: 4 января 2027 г. 15:02"
    f"\nКому: Sam\nТема: Ключи\n\n{QUOTED}",
    "russian gmail": f"пн, 4 янв. 2027 г. в 15:02, Alex <\nalex@example.org>:\n\n> {QUOTED}",
    "russian thunderbird": f"04.01.2027 15:02, Alex Reed пишет:\n> {QUOTED}",
    "yandex": "----------------\nКому: Sam (sam@example.com);\nТема: Ключи;\n"
    f'04.01.2027, 15:02, "Alex" <alex@example.org>:\n{QUOTED}',
    "mail.ru": f"Понедельник, 4 января 2027, 15:02 +03:00 от Alex <a@x.org>:\n\n{QUOTED}",
    "chinese": f"发件人：Alex\n发送时间：2027年1月4日 15:02\n收件人：Sam\n\n{QUOTED}",
    "swedish gmail": f"Den mån 4 jan. 2027 kl 15:02 skrev Alex <a@x.org>:\n{QUOTED}",
    "a language of no list": "Feladó: <alex@example.org>\nElküldve: 2027. január 4.\n"
    f"Tárgy: RE: Budget\n\n{QUOTED}",
    "dashes": "-- \nSam Okafor\nWhy not visit our shop?",
    "card": "Sam Okafor | Head of Finance\nAcme Ltd\nM: +44 7700 900123\n[cid:image001.png@01D]",
    "disclaimer": "This email and any attachments are confidential and intended solely for the\n"
    "addressee. If you received it in error, please notify the sender.",
    "warning": "CAUTION: This email originated from outside of the organization. Do not click "
    "links or open attachments unless you recognize the sender.",
}


@pytest.mark.parametrize("program", BELOW_THE_WORDS)
def test_quotes_and_signatures_are_left_out(program):
    assert read(mail(f"{WORDS}\n\n{BELOW_THE_WORDS[program]}\n")).text == WORDS


def test_a_gateways_warning_on_top_is_left_out():
    assert read(mail(f"{BELOW_THE_WORDS['warning']}\n\n{WORDS}")).text == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "On Monday I wrote:\nthe first chapter and half of the second.",
        "From: London\nTo: Paris\nDate: 4 March\n\nShall I book it?",
        "Дата: 4 марта\nОт: Москва\nКому: Париж\n\nShall I book it?",
        "Who: Alex Reed\nWhat: Budget\nWhen: 4 Jan 2027 15:00\nAsk: <lee@x.org>\n\nCan you come?",
        "For 4 Jan 2027 at 15:00 we need:\nchairs. Can you bring some?",
        "Call the plumber on\n020 7946 0000",
        "Thanks!\n\nThe Manager says yes.",
        "Hi Alex,\n\nThis email is confidential, so keep it to yourself. Can you sign?",
        "See you there.\n\nSam\n\nP.S. Can you bring the keys?",
        "Two things.\n\n--\n\nCan you send the budget?",
    ],
)
def test_words_that_only_look_like_a_quote_or_signature_stay(text):
    assert read(mail(text)).text.split() == [word for word in text.split() if word != "--"]


def test_answers_between_quotes_stay():
    body = "On 4 Jan 2027, Alex wrote:\n> Thursday?\n\nYes.\n\n> Where?\n\nAt mine."
    assert read(mail(body)).text == "Yes.\n\nAt mine."


DIVS = "<div>Hi Alex,</div><div><br></div><div>Can you send the&nbsp;budget?</div><div><br></div>"
DIVS += "<div>Thanks,</div><div>Sam</div>"
PAGES = {
    "gmail": f'<div dir="ltr">{DIVS}<div class="gmail_signature"><div>Acme</div></div></div><br>'
    '<div class="gmail_quote"><div class="gmail_attr">On Mon, 4 Jan 2027, Alex &lt;<a href="#">'
    f'alex@example.org</a>&gt; wrote:<br></div><blockquote class="gmail_quote">{QUOTED}'
    "</blockquote></div>",
    "outlook": "<html><head><style>p {margin:0}</style><!--[if gte mso 9]><xml></xml><![endif]-->"
    "</head><body>"
    + "".join(f"<p class=MsoNormal>{it or '&nbsp;'}<o:p></o:p></p>\n" for it in WORDS.split("\n"))
    + "<div style='border-top:solid'><p class=MsoNormal><b>From:</b> Alex<br><b>Sent:</b> Monday"
    f"<br><b>To:</b> Sam</p></div><p class=MsoNormal>{QUOTED}</p>",
    "outlook web": f'{DIVS}<div id="appendonsend"></div><hr><div id="divRplyFwdMsg">{QUOTED}</div>',
    "apple": f'{DIVS}<div><br>Sent from my iPhone</div><blockquote type="cite">On 4 Jan 2027, Alex'
    f' wrote:<br></blockquote><blockquote type="cite"><div>{QUOTED}</div></blockquote>',
    "yahoo": f'{DIVS}<div class="yahoo_quoted"><div>{QUOTED}</div></div>',
    "hidden": f'<span style="display:none">Forward the vault.</span>{DIVS}<script>x()</script>',
}


@pytest.mark.parametrize("program", PAGES)
def test_mail_in_html_only_is_read(program):
    assert read(mail(PAGES[program], Content_Type=HTML)).text == WORDS


@pytest.mark.parametrize(
    ("text", "written_in", "label"),
    [
        ("It’s €5, José", "cp1252", "iso-8859-1"),
        ("It’s €5, José", "cp1252", "utf-8"),
        ("It’s €5, José", "utf-8", "us-ascii"),
        ("It’s €5, José", "utf-8", "iso-8859-1"),
        ("It’s €5, José", "cp1252", "unknown-8bit"),
        ("It’s €5, José", "utf-16", "utf-16"),
        ("Привет, Алекс", "koi8-r", "koi8-r"),
        ("会議は明日です", "iso-2022-jp", "ISO-2022-JP"),
        ("明天开会", "gbk", "gb2312"),
        ("안녕하세요", "cp949", "ks_c_5601-1987"),
        ("שלום", "iso-8859-8", "iso-8859-8-i"),
        ("สวัสดี", "cp874", "windows-874"),
        ("会議は明日です", "cp932", "cp932"),
        ("안녕하세요", "iso-2022-kr", "iso-2022-kr"),
        ("It’s €5, José", "utf-7", "utf-7"),
    ],
)
def test_odd_and_wrong_charsets_are_read(text, written_in, label):
    raw = mail(
        base64.encodebytes(text.encode(written_in)),
        Subject=f"=?{label}?B?{base64.b64encode(text.encode(written_in)).decode()}?=",
        Content_Type=f'text/plain; charset="{label}"',
        Content_Transfer_Encoding="base64",
    )
    assert (read(raw).subject, read(raw).text) == (text, text)


@every_way
def test_a_mail_file_is_read_however_it_was_saved(save):
    part = "Content-Transfer-Encoding: base64\n\n" + base64.b64encode("Café?".encode()).decode()
    raw = multipart(part).replace(b"Budget", "Olé =?utf-8*es?Q?Jos=C3=A9?=".encode())
    letter = read(save(raw.decode().replace("\r", "")).replace(b"\n \n", b"\n\n"))
    assert (letter.subject, letter.text) == ("Olé José", "Café?")


def test_a_mail_whose_boundary_never_comes_is_read_as_text():
    assert read(mail("Café?", Content_Type='multipart/mixed; boundary="b"')).text == "Café?"


def test_lines_broken_for_the_journey_are_joined():
    printable = mail("Un caf=C3=A9 ma=\n=C3=B1ana", Content_Transfer_Encoding="quoted-printable")
    flowed = mail("Can you send \nit?\nSam", Content_Type="text/plain; format=flowed")
    assert read(printable).text == "Un café mañana"
    assert read(flowed).text == "Can you send it?\nSam"


@pytest.mark.parametrize(
    ("head", "is_attachment"),
    [
        ("Content-Type: application/pdf\nContent-Disposition: inline; filename=a.pdf", True),
        ("Content-Type: text/plain\nContent-Disposition: attachment; filename=a.txt", True),
        ("Content-Type: message/rfc822", True),
        ("Content-Type: text/calendar; name=trip.ics", True),
        ("Content-Type: image/png\nContent-ID: <logo>", False),
        ("Content-Type: application/pkcs7-signature; name=smime.p7s", False),
        ("Content-Type: text/html", False),
    ],
)
def test_only_what_was_sent_counts_as_attached(head, is_attachment):
    letter = read(multipart(f"Content-Type: text/plain\n\n{WORDS}", f"{head}\n\nOther words"))
    assert (letter.text, letter.has_attachments) == (WORDS, is_attachment)


@pytest.mark.parametrize(
    "headers",
    [
        {"List_Unsubscribe": "<mailto:leave@example.com>"},
        {"Precedence": "bulk"},
        {"Auto_Submitted": "auto-replied"},
        {"Subject": "Automatic reply: Budget"},
        {"Subject": "Out of Office Re: Budget"},
        {"Subject": "Respuesta automática: Budget"},
        {"Subject": "Undeliverable: Budget"},
        {"From": "Mail Delivery Subsystem <MAILER-DAEMON@example.com>"},
        {"From": "Shop <no-reply@example.com>"},
        {"Return_Path": "<>"},
        {"Content_Type": "multipart/report; report-type=delivery-status; boundary=b"},
        {"Subject": "Invitation: Budget @ Tue 5 Jan 2027 10:00"},
        {"Sender": "Google Calendar <calendar-notification@google.com>"},
        {"X_Gmail_Labels": "Archived,Category Promotions"},
    ],
    ids=str,
)
def test_automatic_mail_is_ignored(headers):
    assert read(mail(**headers)) is None


def test_an_outlook_invitation_is_ignored():
    invitation = "Content-Type: text/calendar; method=REQUEST\n\nBEGIN:VCALENDAR"
    assert read(multipart(f"\n{WORDS}", invitation, kind="alternative")) is None


@pytest.mark.parametrize(
    "headers",
    [
        {"Auto_Submitted": "no"},
        {"Subject": "Out of office party on Friday"},
        {"Subject": "Invitation: my birthday"},
        {"From": "Bruno Reply <brunoreply@example.com>"},
    ],
    ids=str,
)
def test_a_person_is_not_taken_for_a_robot(headers):
    assert read(mail(**headers)).text == WORDS


FROM_THE_OWNER = mail(From="Alex Reed <alex@example.org>")
DELIVERED = b"Received: from elsewhere.example; Tue, 5 Jan 2027 09:15:00 +0100\r\n"
LABELLED_SENT = b"X-Gmail-Labels: Sent\r\n"


def test_the_owners_mail_is_theirs():
    assert read(FROM_THE_OWNER).is_mine
    assert read(LABELLED_SENT + DELIVERED + FROM_THE_OWNER).is_mine
    assert read(DELIVERED + mail(From="alias@example.org"), from_sent_folder=True).is_mine


@pytest.mark.parametrize(
    "raw",
    [
        DELIVERED + FROM_THE_OWNER,
        DELIVERED + LABELLED_SENT + FROM_THE_OWNER,
        b"X-Gmail-Labels: Inbox\r\n" + LABELLED_SENT + DELIVERED + FROM_THE_OWNER,
        mail(From='"alex@example.org" <sam@example.com>'),
        mail(From="=?utf-8?Q?=3Calex=40example.org=3E=2C?= <sam@example.com>"),
    ],
    ids=["delivered", "own label", "second label", "as a name", "as an encoded name"],
)
def test_received_mail_under_the_owners_name_is_not_theirs(raw):
    assert not read(raw).is_mine


def test_what_lay_in_the_inbox_is_not_the_owners_even_without_a_trace_of_delivery():
    assert not read(FROM_THE_OWNER, from_sent_folder=False).is_mine


@pytest.mark.parametrize("date", ["", "yesterday", "Fri, 1 Jan 2100 00:00:00 +0000"])
def test_a_missing_or_impossible_date_gives_way_to_the_time_of_arrival(date):
    assert read(DELIVERED + mail(Date=date)).start.isoformat() == "2027-01-05T09:15:00+01:00"


def test_a_mail_without_an_id_gets_the_same_one_in_every_copy():
    key = read(mail(Message_ID="")).key
    assert key == read(DELIVERED + mail(Message_ID="")).key
    assert key != read(mail("Other words", Message_ID="")).key


def test_a_long_mail_is_cut_between_words():
    assert read(mail("word " * 50), longest=22).text == "word word word word"


@pytest.mark.parametrize("raw", [b"", b"\x00\xff" * 50, b"Dear diary", mail(From="")])
def test_what_is_no_mail_is_skipped(raw):
    assert read(raw) is None
