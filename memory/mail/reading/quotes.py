"""Leave out what a mail quotes or forwards."""

import re

_LONGEST_ATTRIBUTION = 400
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
_FROM = re.compile(r"\*?(?:From|De|Von) ?:")
_HEADER = re.compile(
    r"\*?(?:Sent|Date|To|Cc|Subject|Enviado(?: el)?|Fecha|Para|Asunto|Envoyé|À|Objet"
    r"|Gesendet|Datum|An|Betreff) ?:"
)


def without_quotes(text: str) -> str:
    """Answers written between quotes, or below them, stay."""
    lines = text.split("\n")
    kept: list[str] = []
    at = 0
    while at < len(lines):
        line = lines[at].strip()
        if _REST_IS_QUOTED.match(line) or _opens_header_block(lines, at):
            break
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
    if lines[at].lstrip()[:3].lower() not in ("on ", "el ", "le ", "am ", "em ", "il ", "op "):
        return 0
    joined = ""
    for length, line in enumerate(lines[at : at + 3], start=1):
        starts_anew = length > 1 and line[:3] == joined[:3]
        joined = f"{joined} {line.strip().lstrip('> ')}".strip()
        if starts_anew or not line.strip() or len(joined) > _LONGEST_ATTRIBUTION:
            break
        if joined.endswith(":") and _ATTRIBUTION.fullmatch(joined):
            return length if _DATED.search(joined) or _quote_follows(lines, at + length) else 0
    return 0


def _quote_follows(lines: list[str], at: int) -> bool:
    following = (line.lstrip() for line in lines[at : at + 6] if line.strip())
    return next(following, "").startswith(">")


def _opens_header_block(lines: list[str], at: int) -> bool:
    """An itinerary has a From, a To and a Date too, but no address, subject or time of sending."""
    if not _FROM.match(lines[at].lstrip()):
        return False
    fields = [line for line in lines[at + 1 : at + 9] if _HEADER.match(line.lstrip())]
    is_mail = "@" in lines[at] or any(
        field.lstrip("* ").startswith(("Sent", "Subject", "Env", "Asunto", "Objet", "Ges", "Betr"))
        for field in fields
    )
    return len(fields) >= 2 and is_mail
