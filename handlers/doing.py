"""Which handler carries out each button and command."""

from handlers import talking
from handlers.conversation import actions
from handlers.conversation.actions import Action
from handlers.conversation.reply import Reply, answer, receipt
from handlers.conversation.turn import Turn
from handlers.curating import settling
from handlers.curating.cards import next_card
from handlers.curating.requests import Requests
from handlers.filing.connecting import link
from handlers.filing.moving import ask_where
from handlers.filing.notes import file
from handlers.learning import instructing, reviewing
from handlers.learning.correcting import object_to
from handlers.learning.explaining import detail, why
from handlers.mailing.drafting import do_mailing
from handlers.recalling import browsing, cards, quoting
from handlers.recalling.forgetting import forget
from handlers.speaking import answering, arranging
from handlers.tending.acting import apply
from handlers.tending.choosing import ask_which
from handlers.tending.reminding import snooze
from handlers.tending.viewing import show
from handlers.undoing import undo
from handlers.wording.language import _


async def do(turn: Turn, action: Action) -> list[Reply]:
    if isinstance(action, actions.Recalling):
        return [_recall(turn, action)]
    if isinstance(action, actions.Learning):
        return await _learn(turn, action)
    if isinstance(action, actions.Speaking):
        return await _speak(turn, action)
    if isinstance(action, actions.Mailing):
        return await do_mailing(turn, action)
    if isinstance(action, actions.Curating):
        return await _curate(turn, action)
    return await _keep_house(turn, action)


async def _curate(turn: Turn, action: actions.Curating) -> list[Reply]:
    match action:
        case actions.Run():
            await Requests(turn.database).add(action.cycle, turn.channel, turn.number)
            return []
        case actions.Review():
            return [next_card(turn.vault, turn.today, action.after)]
        case actions.Settle():
            return settling.settle(turn, action)
        case actions.AcceptFixes():
            return settling.accept_fixes(turn, action)


async def _speak(turn: Turn, action: actions.Speaking) -> list[Reply]:
    match action:
        case actions.Choose():
            return [ask_which(turn, list(action.entries), then=action.intent)]
        case actions.Detail():
            return [await detail(turn, action)]
        case actions.NoSuchNumber():
            return [receipt(_("There is no number {number}.").format(number=action.number))]
        case actions.Brief():
            return [await arranging.brief_now(turn)]
        case actions.Quiet():
            return [arranging.quiet(turn, action)]
        case actions.Judge():
            return await answering.judge(turn, action)


async def _keep_house(turn: Turn, action: actions.Housekeeping) -> list[Reply]:
    match action:
        case actions.Apply():
            return turn.noting(action.intent, await apply(turn, action))
        case actions.Keep():
            return turn.noting(action.intent, [await file(turn, action.intent)])
        case actions.Move():
            return [ask_where(turn, action)]
        case actions.Undo():
            return [await undo(turn, action)]
        case actions.Snooze():
            return [await snooze(turn, action)]
        case actions.Show():
            return [await show(turn, action)]
        case actions.Help():
            return [talking.help_text(action)]
        case actions.Retry():
            is_parked = await turn.unpark(action.turn)
            return [answer(_("Trying again.") if is_parked else _("That has been dealt with."))]
        case actions.Leave():
            return [answer(_("Left as it is."))]
        case actions.Link():
            return [link(turn, action)]


async def _learn(turn: Turn, action: actions.Learning) -> list[Reply]:
    match action:
        case actions.Always():
            return reviewing.always(turn, action)
        case actions.Object():
            return await object_to(turn, action)
        case actions.DropRule():
            return [reviewing.drop_rule(turn, action)]
        case actions.GiveReason():
            return [instructing.give_reason(turn, action)]
        case actions.Rules():
            return [reviewing.list_rules(turn, action)]
        case actions.Why():
            return [await why(turn)]


def _recall(turn: Turn, action: actions.Recalling) -> Reply:
    match action:
        case actions.More():
            return quoting.more(turn, action)
        case actions.Open():
            return browsing.open_note(turn, action)
        case actions.Find():
            return browsing.find_notes(turn, action)
        case actions.Card():
            return cards.card(turn, action)
        case actions.Forget():
            return forget(turn, action)
