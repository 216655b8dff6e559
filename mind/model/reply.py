"""A model's reply: the JSON in it, its prose as plain text, and false claims to have acted."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from pydantic import ConfigDict, ValidationError

from mind.times.parts import TimeParts
from mind.value import Value

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

_OPENING = re.compile(r'\{\s*"|\[\s*\{')
_MOST_OPENINGS = 20

_DONE = (
    "saved|added|scheduled|sent|filed|noted|logged|recorded|stored|booked|deleted|removed"
    "|cancell?ed|rescheduled|updated|emailed|ticked off"
)
_OPENS = r"(?:^|[.!:—–]|\b(?:ok|okay|sure|great|got it), )\W*+"
_CLAIMS = re.compile(
    "|".join(
        [
            rf"\bI(?:['’]ve| have)?(?: just| now| also| already| gone ahead and)* (?:{_DONE})\b",
            r"\bI(?:['’]ve| have)?(?: just| now)? (?:set|created|made|put|marked|moved)\b[^.!?\n]*"
            r"\b(?:reminders?|alarm|a note|task|your (?:\w+ )?(?:list|calendar|notes)|as done)\b",
            r"\bI(?:['’]ll| will|['’]m going to)(?: be sure to| make sure to)? (?:remind|ping|send"
            r"|email|save|schedule|file|note|remember|make a note|add (?:it|that|them|th[eo]se)"
            r"|set (?:up )?(?:a|the|that) reminder)\b",
            rf"\b(?:(?:has|have) (?:now )?been|(?:is|are) now) (?:successfully )?(?:{_DONE}|set)\b",
            rf"{_OPENS}(?:it|that|they)(?:['’]s|['’]re| is| are) (?:all )?(?:{_DONE})\b",
            rf"{_OPENS}(?:all )?(?:{_DONE}|done)"
            r"(?:[.!]|,| ?[—–]|$| (?:it|that|them|to|for)\b| [^.!?\n]* to your\b)",
            rf"\b(?:reminder|task|email|note)s? (?:is |are |was )?(?:set|created|{_DONE})"
            r"(?:[.!]|$| for\b| to\b)",
            r"\bhe (?:guardado|añadido|agregado|apuntado|anotado|programado|enviado|borrado)",
            r"\b(?:guardé|añadí|agregué|apunté|anoté|programé|envié|te (?:lo )?recordaré)\b",
            rf"{_OPENS}(?:guardad|añadid|apuntad|anotad|programad|enviad)[oa]s?[.!,]",
            r"\bj['’]ai (?:bien )?(?:enregistré|ajouté|noté|programmé|envoyé|supprimé)",
            r"\b(?:ich habe|habe ich)\b[^.!?\n]*\b(?:gespeichert|hinzugefügt|notiert|gesendet)",
            r"\b(?:salvei|guardei|adicionei|anotei|agendei|enviei)\b",
            r"\bho (?:salvato|aggiunto|annotato|programmato|inviato)",
            r"\bя (?:сохранил|добавил|записал|отправил)",
            r"(?:保存|追加|登録|設定|送信|記録|削除|メモ)(?:しました|いたしました|しておきました)",
            r"已(?:经)?(?:为[你您]|帮[你您])?(?:保存|添加|设置|发送|记录|删除)",
        ]
    ),
    re.IGNORECASE | re.MULTILINE,
)


class FaultError(Exception):
    """Something wrong with a reply, worded for the model to put right. Never logged or shown."""


class SaidTime(TimeParts):
    # A part that is not asked for, such as a date worked out by the model, must not pass unseen.
    model_config = ConfigDict(extra="forbid")

    words: str = ""


class Reply(Value):
    # Validated one by one later, so that a bad one does not spoil the rest.
    plan: tuple[dict[str, object], ...] = ()
    look: tuple[object, ...] = ()
    # In reply to lines to judge or sum up.
    answer: str = ""
    cites: tuple[int, ...] = ()
    # In reply to pairs of lines; validated one by one as well.
    outdated: tuple[dict[str, object], ...] = ()
    # In reply to a request for a draft.
    subject: str = ""
    greeting: str = ""
    body: str = ""
    sign_off: str = ""


def parse(text: str) -> Reply:
    try:
        return Reply.model_validate(_without_blanks(_find_json(text)))
    except ValidationError as error:
        raise fault_of(error) from None
    except RecursionError:
        raise FaultError("it is nested too deeply") from None


def fault_of(error: ValidationError) -> FaultError:
    details = (f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
    return FaultError("; ".join(details))


def _find_json(text: str) -> object:
    decoder = json.JSONDecoder(strict=False)  # models put raw line breaks in strings
    for opening in islice(_OPENING.finditer(text), _MOST_OPENINGS):
        try:
            found, _ = decoder.raw_decode(text, opening.start())
        except ValueError:
            continue
        match found:
            case {"look": str() | dict() as query}:
                return {**found, "look": [query]}
            case {"plan": _} | {"look": _} | {"cites": _} | {"body": _} | {"outdated": _}:
                return found
            # After a broken wrapper, these would be only a piece of the reply.
            case [{"kind": _}, *_] | {"kind": _} if not _OPENING.search(text, 0, opening.end() - 1):
                return {"plan": found if isinstance(found, list) else [found]}
    raise FaultError("it is not one valid JSON object of the form asked for")


def _without_blanks(value: object) -> object:
    """A null, an empty string or an empty object all mean that the field does not apply."""
    if isinstance(value, dict):
        fields = ((name, _without_blanks(field)) for name, field in value.items())
        return {
            name: field
            for name, field in fields
            if field not in (None, "", {}, []) or (name, field) == ("cc", [])
        }
    if isinstance(value, list):
        return [_without_blanks(each) for each in value if each is not None]
    if isinstance(value, str):
        return value.encode(errors="ignore").decode().strip()  # half a surrogate pair is no text
    return value


def claims_action(answer: str) -> bool:
    return _CLAIMS.search(answer) is not None


def flattened(markdown: str) -> str:
    # Most messages get no prose, so the parser loads on first use.
    from markdown_it import MarkdownIt
    from markdown_it.tree import SyntaxTreeNode

    parser = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
    return "\n\n".join(map(_plain, SyntaxTreeNode(parser.parse(markdown)).children)).strip()


def _plain(node: "SyntaxTreeNode") -> str:
    inner = "".join(map(_plain, node.children)) if node.type in ("link", "image") else ""
    match node.type:
        case "softbreak" | "hardbreak":
            return "\n"
        case "bullet_list" | "ordered_list":
            return "\n".join(_entries(node))
        case "list_item" | "blockquote":
            return "\n".join(map(_plain, node.children))
        case "link" if inner != node.attrs["href"]:
            return f"{inner} ({node.attrs['href']})"
        case _ if node.children or node.token is None:
            return "".join(map(_plain, node.children))
        case _:
            return node.content.rstrip("\n")


def _entries(node: "SyntaxTreeNode") -> Iterator[str]:
    for number, entry in enumerate(node.children, start=int(node.attrs.get("start", 1))):
        marker = f"{number}." if node.type == "ordered_list" else "•"
        yield f"{marker} " + _plain(entry).replace("\n", "\n  ")
