"""Leave out what a mail quotes or forwards."""

import re
from collections.abc import Sequence
from itertools import takewhile

from memory.state.sensed import Attendee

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
