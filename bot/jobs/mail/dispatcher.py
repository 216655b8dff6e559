"""Taking each approved mail through its steps. Each is stored before the next is begun.

"Under way" is stored before the server is spoken to, and a mail found in that step is never
sent: that is what makes it at most once.
"""

import datetime as dt
from contextlib import suppress

from bot.jobs.mail import folders
from bot.wiring import Bot
from handlers.mail import outcomes
from handlers.mail.cards import Cards
from handlers.wording.language import _, speaking
from memory.mail.account import Account
from memory.mail.imap import MailboxError
from memory.mail.letters import read_letter
from memory.mail.outgoing import as_bytes
from memory.state.dispatches import Dispatch, Dispatches, Fate, Mail
from memory.state.sensed import SENT_BY_THE_BOT, Sensed

# "I'm running late" must not go out when the bot comes back the next day.
_A_TAP_HOLDS_FOR = dt.timedelta(hours=1)


async def dispatch_approved(bot: Bot, channel: str | None = None) -> None:
    dispatches = Dispatches(bot.database)
    if not await dispatches.unfinished(channel):
        return
    # With the lock held, one that is under way can only be that of a process which died.
    async with bot.lock("mail"):
        with speaking(bot.owner.locale):
            for dispatch in await dispatches.unfinished(channel):
                await _finish(bot, dispatch, dispatches)


async def _finish(bot: Bot, dispatch: Dispatch, dispatches: Dispatches) -> None:
    account, mail = bot.settings.mail_account, _revealed(bot, dispatch.mail)
    if dispatch.step in ("approved", "under way"):
        if dispatch.way != "send":  # safe to do twice
            dispatch = await _saved(dispatch, mail, account)
        elif dispatch.step == "under way":
            dispatch = await _found_in_sent(dispatch, account, _("I was stopped while sending it"))
        elif account is None or bot.clock.now() - dispatch.mail.date > _A_TAP_HOLDS_FOR:
            dispatch = _ended(dispatch, "failed", _("I was stopped before I could send it"))
        else:
            await dispatches.store(dispatch.model_copy(update={"step": "under way"}))
            dispatch = await _sent(dispatch, mail, account)
        await dispatches.store(dispatch)
    if dispatch.step == "ended":
        await _tell(bot, dispatch, dispatches)
    notices = []
    if dispatch.way == "send" and dispatch.fate == "went" and account and account.imap_url:
        try:
            await folders.file_in_sent(account, mail)
        except MailboxError as error:
            notices.append(outcomes.no_copy(str(error)))
    async with bot.database.transaction():
        await bot.tell(dispatch.channel, notices)
        await dispatches.store(dispatch.model_copy(update={"step": "done"}))


async def _sent(dispatch: Dispatch, mail: Mail, account: Account) -> Dispatch:
    from bot.jobs.mail import smtp  # its library is loaded only when there is mail

    try:
        return _ended(dispatch, "went", refused=await smtp.send(account, mail))
    except smtp.NotSentError as error:
        return _ended(dispatch, "failed", str(error), error.refused)
    except smtp.MaybeSentError as error:
        return await _found_in_sent(
            _ended(dispatch, "unsure", refused=error.refused), account, str(error)
        )


async def _found_in_sent(dispatch: Dispatch, account: Account | None, cause: str) -> Dispatch:
    """A provider may have filed it in Sent. That it is not there proves nothing."""
    with suppress(MailboxError):
        if (
            account
            and account.imap_url
            and await folders.is_in_sent(account, dispatch.mail.message_id)
        ):
            return _ended(dispatch, "went", refused=dispatch.refused)
    return _ended(dispatch, "unsure", cause, dispatch.refused)


async def _saved(dispatch: Dispatch, mail: Mail, account: Account | None) -> Dispatch:
    if dispatch.way == "save" and account and account.imap_url:
        try:
            await folders.file_in_drafts(account, mail)
        except MailboxError as error:
            return _ended(dispatch, "failed", str(error))
        return _ended(dispatch, "went")
    return _ended(dispatch.model_copy(update={"way": "hand"}), "went")


async def _tell(bot: Bot, dispatch: Dispatch, dispatches: Dispatches) -> None:
    raw = as_bytes(dispatch.mail)
    async with bot.committing() as vault:
        if dispatch.way == "hand":
            raw = as_bytes(_revealed(bot, dispatch.mail))
            # The header makes Outlook and Thunderbird open it ready to send.
            vault.keep_file(outcomes.file_for(dispatch), bot.inbox.spool(b"X-Unsent: 1\r\n" + raw))
        elif dispatch.way == "send" and dispatch.fate == "went" and not bot.settings.imap_url:
            letter = read_letter(raw, bot.settings.own_addresses, from_sent_folder=True)
            await Sensed(bot.database).store(SENT_BY_THE_BOT, [letter] if letter else [], None)
        cards = Cards(vault, bot.database, bot.settings.mail_way, bot.clock.now())
        await bot.tell(dispatch.channel, await outcomes.conclude(vault, dispatch, cards, bot.wall))
        await dispatches.store(dispatch.model_copy(update={"step": "told"}))


def _revealed(bot: Bot, mail: Mail) -> Mail:
    """As the card showed it. The draft and the stored approval hold only placeholders."""
    words = {name: bot.secrets.revealed(getattr(mail, name)) for name in ("subject", "body")}
    return mail.model_copy(update=words)


def _ended(
    dispatch: Dispatch, fate: Fate, cause: str = "", refused: dict[str, str] | None = None
) -> Dispatch:
    outcome = {"step": "ended", "fate": fate, "cause": cause, "refused": refused or {}}
    return dispatch.model_copy(update=outcome)
