"""HTML mail as plain text, with what it quotes marked as plain mail would mark it."""

import html
import re

from memory.mail.parser.parts import visible

# html.parser is several times slower, and quadratic on some broken markup.
_TOKEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<closes>/?)(?P<tag>[a-zA-Z!?][\w:-]*+)(?P<attributes>[^<>]*+)>"
    r"|(?P<text>[^<]+|<)",
    re.DOTALL,
)
_SPACE = re.compile(r"[ \t\n]+")
_EMPTY = frozenset(("br", "hr", "img", "meta", "link", "input", "col", "wbr"))
_UNSEEN = frozenset(("style", "script", "title", "xml"))
_BLOCKS = frozenset(("div", "p", "li", "tr", "table", "pre", "hr", "h1", "h2", "h3", "h4"))
_HIDDEN = re.compile(r"display: ?none|gmail_signature|moz-signature|id=\"signature\"", re.I)
_QUOTED = re.compile(r"gmail_quote|yahoo_quoted|protonmail_quote|moz-cite-prefix|moz-forward")
_REST_IS_QUOTED = re.compile(r"divRplyFwdMsg|appendonsend")


def text_of_html(page: str) -> str:
    lines = [""]
    skipped, depth = "", 0  # the element being left out, and how many of its kind are open
    is_preformatted = False
    for token in _TOKEN.finditer(page):
        tag, attributes = (token["tag"] or "").lower(), token["attributes"] or ""
        if depth:
            depth += (tag == skipped) * (-1 if token["closes"] else 1)
        elif text := token["text"]:
            first, *others = (text if is_preformatted else _SPACE.sub(" ", text)).split("\n")
            lines[-1] += first
            lines += others
        elif _REST_IS_QUOTED.search(attributes):
            break
        elif not token["closes"] and tag not in _EMPTY and _is_left_out(tag, attributes):
            skipped, depth = tag, 1
            if tag == "blockquote" or _QUOTED.search(attributes):
                lines += [">", ""]
        else:
            is_preformatted = not token["closes"] if tag == "pre" else is_preformatted
            _lay_out(lines, tag, attributes, closes=bool(token["closes"]))
    return "\n".join(visible(html.unescape(line)).strip() for line in lines)


def _is_left_out(tag: str, attributes: str) -> bool:
    if tag in _UNSEEN or tag == "blockquote" or _HIDDEN.search(attributes):
        return True
    # Gmail puts inline answers inside its quote's wrapper, between the blockquotes.
    return bool(_QUOTED.search(attributes)) and "gmail_quote" not in attributes


def _lay_out(lines: list[str], tag: str, attributes: str, *, closes: bool) -> None:
    if tag == "br" or (tag in _BLOCKS and lines[-1].strip()):
        lines.append("")
    if tag == "p" and not closes and "Mso" not in attributes:  # Outlook's paragraphs are lines
        lines.append("")
    elif tag == "li" and not closes:
        lines[-1] = "- "
    elif tag == "td":
        lines[-1] += " "
