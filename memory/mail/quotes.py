"""Removes quotations, forwards and signatures from a mail. The sign-off and the name stay."""

import re
from collections.abc import Sequence
from itertools import takewhile

from memory.state.sensed import Attendee
from mind.mail.wording import CLOSING
from mind.text.phrases import Phrase

_LONGEST_ATTRIBUTION = 400
_OPENINGS = ("on ", "el ", "le ", "am ", "em ", "il ", "op ")
_ATTRIBUTION = re.compile(
    r"(?:on|el|le|am|em|il|op) .*(?:wrote|escribió|a écrit|schrieb|escreveu|ha scritto|schreef)"
    r"[^:]{0,150}:",
    re.IGNORECASE,
)
_DATED = re.compile(r"\d:\d\d|\d{4}|\d[/.]\d|@")
_SHORT_ATTRIBUTION = re.compile(r"(?:wrote|writes|escribió|a écrit|schrieb.{0,80}|@\S{1,80}) ?:$")
_REST_IS_QUOTED = re.compile(
    r"-{2,} ?(?:original|forwarded|reply message|mensaje (?:original|reenviado)|ursprüngliche"
    r"|weitergeleitete|message (?:d'origine|transféré))|begin forwarded message"
    r"|inicio del mensaje reenviado|début du message réexpédié|anfang der weitergeleiteten",
    re.IGNORECASE,
)
_RULE = re.compile(r"[-_]{2,}[^-_]{0,60}[-_]{2,}")
# In other languages an attribution opens with the day and time, and ends with who wrote.
_STAMP = re.compile(r".{0,40}?(?:\b(?:19|20)\d\d|\d[./]\d\d?[./]\d\d).{0,25}?\d[:.]\d\d")
_WRITER = re.compile(
    r"(?:@[\w.-]+ ?[>)\]](?= ?[:：])|\b(?:wrote|schrieb|пише|написал|написав"
    r"|napisał|napsal|skrev|kirjoitti|yazdı)|写道|のメール|작성)[^:：]{0,60}[:：]$"
)
_FIELD = re.compile(r"\s*[*_]*([^\W\d][^:：*]{0,24}?)[*\s]*[:：][*_\s]*(.*)")
_LABELS = {
    "from": "from, de, von, van, da, от, от кого, від, od, från, fra, lähettäjä, kimden, 发件人, "
    "寄件者, 差出人, 보낸 사람",
    # An itinerary has a From, a To and a Date too, but none of these.
    "mail": "sent, subject, enviado, enviado el, enviada, enviada em, asunto, assunto, envoyé, "
    "objet, sujet, gesendet, betreff, verzonden, onderwerp, inviato, oggetto, отправлено, тема, "
    "надіслано, wysłano, temat, odesláno, předmět, skickat, ämne, sendt, emne, lähetetty, aihe, "
    "gönderildi, konu, 发送时间, 主题, 主旨, 送信日時, 件名, 보낸 날짜, 제목",
    "other": "date, to, cc, reply-to, fecha, para, à, pour, datum, an, aan, data, a, дата, кому, "
    "копия, do, komu, till, til, dato, vastaanottaja, kime, tarih, 日期, 收件人, 宛先, 받는 사람",
}
_ROLES = {label: role for role, labels in _LABELS.items() for label in labels.split(", ")}

_LONGEST_CARD = 14  # lines
_LONGEST_CARD_LINE = 120
_DEVICE = re.compile(
    r"(?:sent (?:from|via|with|using) (?:my |the )?(?:i(?:phone|pad)|android|samsung|galaxy|phone"
    r"|mobile|blackberry|outlook|mail|gmail|yahoo|proton|superhuman)|get outlook for"
    r"|enviado desde (?:mi|outlook)|obtener outlook|envoyé de mon|von meinem \w+ gesendet).{0,60}$",
    re.IGNORECASE,
)
_DISCLAIMER = re.compile(
    r"\W{0,5}(?:confidentiality (?:notice|note|statement)|disclaimer\W*$|aviso (?:legal|de confi)"
    r"|please consider the environment|(?:(?:disclaimer|notice|important): )?"
    r"(?:this|the (?:information|contents?) [a-z ]{0,25}this|este) "
    r"(?:e-?mail|message|communication|transmission|mensaje|correo)\b"
    r"(?=.{0,250}(?:confiden[tc]ial|privileged|intended))"
    r".{0,300}(?:intended|privileged|in error|addressee|may contain|attachments|destinatario))",
    re.IGNORECASE,
)
_GATEWAY_WARNING = re.compile(
    r"^\W{0,5}(?:(?:caution|warning|external(?: e-?mail)?)\W{1,5})?(?:this (?:e-?mail|message) "
    r"(?:originated|came|was sent|is) from (?:outside|an external)"
    r"|you don['’]t often get e-?mail from).*(?:\n.+){0,3}(?=\n\n|\n?\Z)",
    re.IGNORECASE | re.MULTILINE,
)
_SIGN_OFF = Phrase(CLOSING)
_CONTACT = re.compile(
    r"(?:^|[|·•] ?)(?:(?i:tel|phone|mobile|mob|cell|office|fax|direct|móvil|[tmpfo])\b[.: ]*)?"
    r"(?!\d{4}-\d\d-|\d\d?[.-]\d\d?[.-]\d{4})[+(]{0,2}\d(?:[ ().-]{0,2}\d){7,}"
    r"|(?:^|[|·•:] ?)(?:www\.\S+|[\w.+-]+@[\w.-]+)(?:$| [|·•<])"
)
_JOB = re.compile(
    r"\b(?:C[ETFO]O|VP|Director|Manager|Engineer|Founder|President|Partner|Head of|Officer|Lead"
    r"|Consultant|Professor|Analyst|Designer|Associate|Coordinator|Assistant|Specialist|Solicitor"
    r"|Attorney|Directora|Gerente|Inc|Ltd|LLC|LLP|GmbH)\b"
)
_SENTENCE = re.compile(r"\?$|(?:\b[a-z']+ ){4}|\b[a-z]+[.!]$|^P\.?S\b")
_POSTSCRIPT = re.compile(r"P\.? ?[SD]\b", re.IGNORECASE)
_DECORATION = re.compile(r"--|[-_=*]{3,}|\[(?:cid|image):[^\]]*\]")
_BLANK_LINES = re.compile(r"\n{3,}")


def without_quotes(text: str, subject: str, readers: Sequence[Attendee]) -> str:
    """Answers written between quotes, or below them, stay."""
    lines = text.split("\n")
    kept: list[str] = []
    at = 0
    while at < len(lines):
        line = lines[at].strip()
        if _REST_IS_QUOTED.match(line) or _opens_header_block(lines, at, subject, readers):
            above = "\n".join(kept).rstrip().rpartition("\n")
            return above[0] if _RULE.fullmatch(above[2].strip()) else "\n".join(kept)
        if length := _attribution_length(lines, at):
            at += length
            if not _quote_follows(lines, at):  # unmarked, so there is no telling where it ends
                break
            continue
        if line.startswith(">From ") and not _quote_follows(lines, at + 1):  # an mbox's escape
            kept.append(line[1:])
        elif line.startswith(">") or (
            line.endswith(":") and _SHORT_ATTRIBUTION.search(line) and _quote_follows(lines, at + 1)
        ):
            kept.append("")
        else:
            kept.append(lines[at].rstrip())
        at += 1
    return "\n".join(kept)


def _attribution_length(lines: list[str], at: int) -> int:
    """How many lines "On Monday, Sam wrote:" takes here, if it is here."""
    is_stamped = _STAMP.match(lines[at]) and not lines[at].lstrip().startswith(">")
    if not (is_stamped or lines[at].lstrip()[:3].lower() in _OPENINGS):
        return 0
    joined = ""
    for length, line in enumerate(lines[at : at + 3], start=1):
        starts_anew = length > 1 and (line[:3] == joined[:3] or (is_stamped and _STAMP.match(line)))
        joined = f"{joined} {line.strip().lstrip('> ')}".strip()
        if starts_anew or not line.strip() or len(joined) > _LONGEST_ATTRIBUTION:
            break
        if joined.endswith(":") and _ATTRIBUTION.fullmatch(joined):
            return length if _DATED.search(joined) or _quote_follows(lines, at + length) else 0
        if is_stamped and _WRITER.search(joined):
            return length
    return 0


def _quote_follows(lines: list[str], at: int) -> bool:
    following = (line.lstrip() for line in lines[at : at + 6] if line.strip())
    return next(following, "").startswith(">")


def _opens_header_block(
    lines: list[str], at: int, subject: str, readers: Sequence[Attendee]
) -> bool:
    """Its fields may come in any order, and with a blank line after each."""
    if not _FIELD.match(lines[at]):
        return False
    near = lines[at : at + 9]
    is_spaced = not "".join(near[1:4:2]).strip()
    run = [*takewhile(bool, map(_FIELD.match, near[:: 2 if is_spaced else 1]))]
    return _has_labels(near, len(run) * (2 if is_spaced else 1)) or (
        len(run) >= 3 and _repeats_this_mail([field[2] for field in run if field], subject, readers)
    )


def _has_labels(near: list[str], unbroken: int) -> bool:
    """Below From, a long field may be wrapped. Above it, the writer's own words must not go."""
    fields = map(_FIELD.match, near)
    roles = [_ROLES.get(field[1].casefold()) if field else None for field in fields]
    if near[2:] and roles[:2] == ["other", "mail"] and _attribution_length(near, 2):
        return True  # Yandex has an attribution in place of From
    if not roles[0] or "from" not in roles[:unbroken]:
        return False
    is_mail = "mail" in roles or "@" in near[roles.index("from")]
    return is_mail and sum(map(bool, roles)) >= 3


def _repeats_this_mail(values: list[str], subject: str, readers: Sequence[Attendee]) -> bool:
    """In any language, the mail that is answered has the same subject, and a reader wrote it."""
    topic = subject.rpartition(":")[2].strip()
    has_topic = any(value.rpartition(":")[2].strip() == topic for value in values[1:])
    names = [name for one in readers for name in (one.name, one.email) if name]
    is_mail = ":" in subject or "@" in values[0]  # not "Who: Alex", "What: Dinner" in an invitation
    return is_mail and bool(topic) and has_topic and any(name in values[0] for name in names)


def without_signature(text: str, writer: str) -> str:
    lines: list[str] = []
    given = _GATEWAY_WARNING.sub("", text).split("\n")
    for at, line in enumerate(given):
        words = line.strip()
        opens_signature = words == "--" and not _opens_paragraph(given[at + 1 : at + 3])
        if opens_signature or (words and _DISCLAIMER.match(" ".join(given[at : at + 4]))):
            break
        if not (_DEVICE.match(words) or _DECORATION.fullmatch(words)):
            lines.append(line)
    lines = _BLANK_LINES.sub("\n\n", "\n".join(lines)).strip().split("\n")
    end = next((at for at, line in enumerate(lines) if _POSTSCRIPT.match(line)), len(lines))
    letter = "\n".join(lines[: _card_start(lines[:end], writer)]).rstrip()
    return "\n\n".join([letter, "\n".join(lines[end:])]).strip()


def _opens_paragraph(below: list[str]) -> bool:
    """People type two dashes between the parts of a letter, too."""
    return len(below) == 2 and not below[0].strip() and _is_prose(below[1])


def _card_start(lines: list[str], writer: str) -> int:
    """Where the job title, phone and address begin: below the name, with no prose after them."""
    first = len(lines)
    while first > max(0, len(lines) - _LONGEST_CARD) and not _is_prose(lines[first - 1]):
        first -= 1
    filled = [at for at in range(first, len(lines)) if lines[at].strip()]
    names = writer.lower().replace(",", " ").split()
    for position, at in enumerate(filled):
        above = filled[position - 1] if position else 0  # a "Thanks!" on top is no sign-off
        follows_sign_off = above > 0 and _SIGN_OFF.fullmatch(lines[above].strip())
        opening = lines[at].lower().strip("-–—*_ ").replace(",", " ").split()[:1]
        is_name = at > 0 and bool(set(opening) & set(names))
        if follows_sign_off or is_name:
            is_card = any(_CONTACT.search(line) or _JOB.search(line) for line in lines[at + 1 :])
            return at + 1 if is_card else len(lines)
    return len(lines)


def _is_prose(line: str) -> bool:
    if len(line) > _LONGEST_CARD_LINE:
        return True
    words = line.strip()
    return bool(
        _SENTENCE.search(words) and not (_SIGN_OFF.fullmatch(words) or _CONTACT.search(words))
    )
