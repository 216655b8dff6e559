"""Leave out signatures, and what programs add to a letter. The sign-off and the name stay."""

import re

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
_SIGN_OFF = re.compile(
    r"(?:(?:(?:all the|very|kind(?:est)?|best|warm(?:est)?|many|with|yours|much|un|muchas) ){0,2}"
    r"(?:best|regards|wishes|thanks|thank you|cheers|sincerely|faithfully|truly|yours|love|warmly"
    r"|take care|talk soon|br|saludos?|abrazos?|besos?|gracias|atentamente|cordialement)"
    r"(?: again| cordiales)?|(?:mit freundlichen|viele|beste) grü(?:ß|ss)en?)[,.!]?",
    re.IGNORECASE,
)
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
