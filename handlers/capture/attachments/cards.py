"""Contacts and locations."""

from handlers.capture.attachments.material import credited
from handlers.capture.record import filed
from handlers.conversation.incoming import Contact, Message, Place
from handlers.conversation.reply import Reply, receipt
from handlers.turn import Turn
from handlers.wording.entries import describe, short
from handlers.wording.language import _
from memory.notes.destinations import file_loose
from memory.notes.people import set_details
from memory.vault.markdown.entry import Entry
from memory.vault.markdown.text import escape_line, slug


def keep_contact(turn: Turn, message: Message, contact: Contact) -> list[Reply]:
    """No replies if it has to be a plain note: a forward never decides how someone is reached."""
    if message.forwarded_from is not None or not slug(contact.name):
        return []
    entries = set_details(
        turn.vault, contact.name, turn.today, phone=contact.phone, email=contact.email
    )
    return [_detail_kept(turn, entry) for entry in entries]


def keep_place(turn: Turn, message: Message, place: Place) -> Reply:
    # The address is short and the name cut, so that the receipt's line shows the whole link.
    address = f"https://osm.org/?mlat={place.latitude:.5f}&mlon={place.longitude:.5f}"
    name = escape_line(short(place.name, 100) or _("Location"))
    markdown = credited(turn, message, f"{name} · {address}")
    return filed(turn, file_loose(turn.vault, markdown, turn.today))


def _detail_kept(turn: Turn, entry: Entry) -> Reply:
    is_replaced = any(edit.before and edit.after == entry.markdown for edit in turn.vault.edits)
    if not is_replaced:
        return filed(turn, entry)
    turn.record("changed", entry, "")
    line = describe(turn.vault, entry, turn.today)
    return receipt(_("Updated: {entry}").format(entry=line), entry)
