"""Carrying out a plan: the handler of each operation."""

from collections.abc import Awaitable, Callable, Sequence
from inspect import isawaitable
from itertools import groupby
from typing import Any

from handlers import edits, onboarding, outside_edits, policy, why
from handlers.agents import accept
from handlers.answers import cards, forget, lists, notes, screen, talk
from handlers.briefing import meetings, nudges, settings
from handlers.capture import links, move, secrets
from handlers.capture.notes import file
from handlers.capture.tasks import add_items
from handlers.conversation import buttons
from handlers.conversation.buttons import Operation
from handlers.conversation.reply import Reply, answer
from handlers.help import help_text
from handlers.mail import drafts
from handlers.proposals import verdicts as proposal_verdicts
from handlers.proposals.cards import next_card
from handlers.proposals.requests import request
from handlers.rules import corrections, instructions
from handlers.rules.provenance import with_provenance
from handlers.skills import catalog, personal, work, writing
from handlers.status.status import word_status
from handlers.tasks import choices
from handlers.tasks.snooze import snooze
from handlers.turn import Turn
from handlers.undo import undo
from handlers.wording.language import _
from memory.rules.enforcement import Ruled
from mind import plan

Replies = Reply | list[Reply]
Handler = Callable[[Turn, Any], Replies | Awaitable[Replies]]


async def _status(turn: Turn, _operation: buttons.Status) -> Reply:
    return word_status(await turn.status(), turn.today)


async def _retry(turn: Turn, operation: buttons.Retry) -> Reply:
    is_parked = await turn.using.unpark(operation.turn)
    return answer(_("Trying again.") if is_parked else _("That has been dealt with."))


_TOOLS: dict[buttons.Tool, Handler] = {
    "board": work.board,
    "standup": work.standup,
    "next": work.next_task,
    "triage": personal.triage,
    "contexts": personal.contexts,
    "plan": personal.plan,
    "style": writing.style,
    "check": writing.check,
    "write": writing.write,
    "ideas": writing.ideas,
}
HANDLERS: dict[type, Handler] = {
    **dict.fromkeys((plan.Task, plan.Item, plan.Idea, plan.Decision), file),
    **dict.fromkeys((plan.Lesson, plan.Person, plan.Metric, plan.Note), file),
    **dict.fromkeys((plan.Done, plan.Remove, plan.Change, plan.Correct), edits.edit),
    plan.Snooze: snooze,
    buttons.Choose: choices.choose,
    buttons.Move: move.ask_where,
    buttons.Expose: secrets.expose,
    buttons.Link: links.link,
    buttons.Undo: undo,
    buttons.Leave: lambda _turn, _operation: answer(_("Left as it is.")),
    # Answers
    plan.Ask: lists.ask,
    plan.Detail: why.detail,
    plan.Prepare: meetings.prepare,
    plan.Screen: screen.what_was_i_doing,
    plan.Forget: forget.confirm_forgetting,
    plan.Discuss: talk.discuss,
    plan.Chat: talk.chat,
    buttons.Erase: forget.forget,
    buttons.Open: notes.open_note,
    buttons.Find: notes.find_notes,
    buttons.Card: lambda turn, operation: cards.card(turn.finder, operation),
    buttons.CountBoxes: lists.count_boxes,
    # Rules
    plan.Instruct: instructions.instruct,
    buttons.GiveReason: instructions.give_reason,
    buttons.Always: instructions.always,
    buttons.DropRule: instructions.drop_rule,
    buttons.Rules: instructions.list_rules,
    buttons.Object: corrections.object_to,
    buttons.Why: why.why,
    buttons.AcceptTeaching: accept,
    # Speaking first
    plan.Setting: settings.set_up,
    plan.Watch: settings.watch,
    plan.Report: settings.add_report,
    plan.Respond: nudges.respond,
    buttons.Judge: nudges.judge,
    buttons.Brief: settings.brief_now,
    # Mail
    **dict.fromkeys((plan.Compose, plan.Revise, buttons.Address), drafts.keep),
    buttons.Approve: drafts.approve,
    buttons.Discard: drafts.discard,
    buttons.ShowDraft: drafts.show,
    # Proposals
    buttons.Run: request,
    buttons.Review: lambda turn, operation: next_card(turn.vault, turn.today, operation.after),
    buttons.Settle: proposal_verdicts.settle,
    buttons.AcceptFixes: proposal_verdicts.accept_fixes,
    # Skills
    buttons.Use: lambda turn, operation: _TOOLS[operation.tool](turn, operation),
    buttons.Start: work.start,
    buttons.Skills: catalog.list_skills,
    buttons.Learn: catalog.learn,
    buttons.Unlearn: catalog.unlearn,
    buttons.Packs: catalog.packs,
    buttons.Checklist: catalog.checklist,
    # The bot itself
    plan.Introduce: onboarding.introduce,
    buttons.Welcome: onboarding.welcome,
    buttons.Help: help_text,
    buttons.Status: _status,
    buttons.Retry: _retry,
    buttons.Redo: outside_edits.settle_overwrite,
    buttons.TakeLines: outside_edits.take_lines,
}


async def carry_out(
    turn: Turn, wanted: Sequence[Operation], ruled: Sequence[Ruled] = ()
) -> list[Reply]:
    replies: list[Reply] = []
    steps = await policy.decide(turn, wanted)
    # Items for one list share a line of the receipt.
    for list_name, run in groupby(steps, lambda s: s.list if isinstance(s, plan.Item) else None):
        if list_name is not None:
            items = [item for item in run if isinstance(item, plan.Item)]
            replies.append(with_provenance(turn, add_items(turn, items), items, ruled))
            for item in items:
                turn.noting(item, replies[-1:])
            continue
        for step in run:
            done = [step] if isinstance(step, Reply) else await _handle(turn, step)
            replies += (with_provenance(turn, reply, [step], ruled) for reply in done)
    return replies


async def _handle(turn: Turn, operation: Operation) -> list[Reply]:
    result = HANDLERS[type(operation)](turn, operation)
    replies = await result if isawaitable(result) else result
    return turn.noting(operation, [replies] if isinstance(replies, Reply) else replies)
