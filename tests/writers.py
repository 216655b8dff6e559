"""Two invented writers with different habits. All of their words are model-written.

Margaret writes long, whole sentences, with semicolons and without contractions or emoji.
Dani writes short ones, with exclamation marks and emoji, and in Spanish to family.
"""

import datetime as dt
import json
from email.message import EmailMessage
from email.utils import format_datetime, parseaddr
from itertools import cycle

MARGARET = "Margaret Ellison <margaret@ellison-archive.example>"
DANI = "Dani Ruiz <dani@pixelbarn.example>"

# Margaret's: formal, formal, colleague, colleague, close.
OKAFOR = "Ngozi Okafor <okafor@university.example>"
HARTLEY = "James Hartley <hartley@solicitors.example>"
PRIYA = "Priya Sharma <priya@ellison-archive.example>"
TOM = "Tom Becker <tom@ellison-archive.example>"
ROSE = "Rose Ellison <rose@family.example>"
# Dani's: formal, colleague, colleague, close, close, close in Spanish.
LANDLORD = "Helen Whitcombe <whitcombe@lettings.example>"
SAM = "Sam Reed <sam@pixelbarn.example>"
NOOR = "Noor Haddad <noor@pixelbarn.example>"
JO = "Jo Park <jo@friends.example>"
ALEX = "Alex Moss <alex@friends.example>"
MOTHER = "Carmen Ruiz <carmen@familia.example>"

START = dt.datetime(2026, 9, 1, 9, tzinfo=dt.UTC)

_MARGARET_FORMAL = [
    "I should be grateful if you would confirm that the papers have arrived; the courier was "
    "rather vague about the day on which he meant to deliver them.\n\n"
    "I shall of course send a further copy if they have gone astray in the post.",
    "Further to our conversation, I have now read the whole of the agreement and find it "
    "satisfactory; there is, however, a small matter of wording in the final clause.\n\n"
    "I should be grateful for your opinion of it before anything is signed by either party.",
    "Thank you for your thoughtful letter, which reached me while I was away from the archive "
    "and which I have only now had the leisure to consider.\n\n"
    "I shall write again when the trustees have met; I expect that they will agree with you.",
]
_MARGARET_AT_WORK = [
    "I have been through the catalogue again and it is rather better than I had feared; perhaps "
    "we might look at the remaining boxes together on Thursday.\n\n"
    "There is no need to bring anything, since I have all of the lists on my desk.",
    "The reading room will be closed while the shelves are repaired, which is rather a nuisance; "
    "perhaps you would let the volunteers know before the end of the week.\n\n"
    "I shall put a notice on the door myself when I come in tomorrow morning.",
    "Your draft of the report seems to me entirely sound, and I have made only a few marks in "
    "the margin where the argument moves rather quickly.\n\n"
    "Perhaps we could send it to the trustees once you have had a chance to look at them.",
]
_MARGARET_AT_HOME = [
    "The garden has been quite lovely this week, and I have thought of you every time that I "
    "passed the pear tree; do come and take some of the fruit away.",
    "It was lovely to hear your voice on Sunday, and I am so glad that the new house is "
    "beginning to feel like a home to you and the children.",
]
_DANI_FORMAL = [
    "The boiler's stopped again. Could you send someone this week? I'm home most mornings.",
    "I've signed the new lease. It's in the post. Please let me know when it arrives.",
]
_DANI_AT_WORK = [
    "Quick one! The build's green again. I'll ship it after lunch 🚀",
    "Awesome work on the deck! I've left a few notes. No rush btw.",
    "Can't make standup, sorry! I'll post an update. Awesome demo btw 🎉",
    "Yep, that's fine by me! Let's try it. Quick call later? 🚀",
]
_DANI_WITH_FRIENDS = [
    "haha that's so good 😂 we're gonna be late again",
    "omg yes! i'm in. gonna bring the snacks 🎉",
    "haha no way! tell me all of it on friday 😂",
]
_DANI_IN_SPANISH = [
    "¡Qué bien que ya estás en casa! Te llamo mañana por la tarde ❤️",
    "No te preocupes por la cena. Yo llevo el postre y el pan 😘",
]


def mail(sender, to, text, *, number=0, subject="Catching up", **headers):
    """One mail as bytes. `number` sets its id and its hour; `X_Label` becomes `X-Label`."""
    message = EmailMessage()
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    message["From"], message["To"], message["Subject"] = sender, to, subject
    message["Date"] = format_datetime(START + dt.timedelta(hours=number))
    message["Message-ID"] = f"<{number}.{parseaddr(sender)[1]}>"
    message.set_content(text)
    return message.as_bytes()


def margaret_mails(each=6):
    formal, at_work = "Yours sincerely,\nMargaret Ellison", "Best wishes,\nMargaret"
    return _mails(
        MARGARET,
        each,
        (OKAFOR, "Dear Dr Okafor,", _MARGARET_FORMAL, formal),
        (HARTLEY, "Dear Mr Hartley,", _MARGARET_FORMAL, formal),
        (PRIYA, "Dear Priya,", _MARGARET_AT_WORK, at_work),
        (TOM, "Dear Tom,", _MARGARET_AT_WORK, at_work),
        (ROSE, "Dearest Rose,", _MARGARET_AT_HOME, "With love,\nM"),
    )


def dani_mails(each=6):
    return _mails(
        DANI,
        each,
        (LANDLORD, "Hello Ms Whitcombe,", _DANI_FORMAL, "Kind regards,\nDani Ruiz"),
        (SAM, "Hey Sam!", _DANI_AT_WORK, "Cheers,\nDani"),
        (NOOR, "Hey Noor!", _DANI_AT_WORK, "Cheers,\nDani"),
        (JO, "", _DANI_WITH_FRIENDS, "d xx"),
        (ALEX, "", _DANI_WITH_FRIENDS, "d xx"),
        (MOTHER, "¡Hola mamá!", _DANI_IN_SPANISH, "Besos,\nDani"),
    )


def mbox(mails):
    divider = b"From 1@xxx Tue Sep 01 09:00:00 +0000 2026\n"
    return b"".join(divider + raw.replace(b"\nFrom ", b"\n>From ") + b"\n" for raw in mails)


def chat_message(sender, number, text, **more):
    about = {"type": "message", "date": "2026-09-01T09:00:00"}
    return about | {"from": sender, "from_id": f"user{number}", "text": text} | more


def dani_chat():
    """Dani's chat with Jo, as Telegram Desktop exports it."""
    messages = []
    for text in _DANI_WITH_FRIENDS:
        messages += [chat_message("Jo Park", 2, "Splendid; I shall attend.")]
        messages += [chat_message("Dani Ruiz", 1, text)]
    return {"name": "Jo Park", "type": "personal_chat", "id": 2, "messages": messages}


def export(chat):
    return json.dumps(chat, ensure_ascii=False, indent=1).encode()


def _mails(sender, each, *habits):
    mails = []
    for to, greeting, bodies, sign_off in habits:
        for _, body in zip(range(each), cycle(bodies)):
            text = "\n\n".join(filter(None, (greeting, body, sign_off)))
            mails.append(mail(sender, to, text, number=len(mails)))
    return mails
