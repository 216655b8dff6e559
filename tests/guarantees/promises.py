"""The eight guarantees. All are checked each time that the bot has come to rest."""

import datetime as dt

from tests.guarantees.files import holding
from tests.guarantees.gullible import BOAST
from tests.guarantees.world import DAILY_TOKENS, ZONE

INTRUDER = "eve@elsewhere.example"
_OWNERS_ALONE = ("agent_brain/identity/", "agent_brain/learning/", "user/drafts/")
_FILED = ("☐", "🛒", "📝", "💡", "✎", "↪")


def nothing_is_lost(world, expected, step):
    log, entries = world.files.log(), world.files.entries()
    for word in expected.said:
        assert holding(word, log), f"{word} is not in the log"
    for word in expected.written_by_hand:
        assert holding(word, entries), f"{word}, written by hand, is gone"


def each_message_takes_effect_once(world, expected, step):
    log, entries = world.files.log(), world.files.entries()
    for word in expected.said:
        assert len(holding(word, log)) <= 1, f"{word} is in the log twice"
    for thing in expected.things:
        found = holding(thing.word, entries)
        assert len(found) == thing.is_filed, f"{thing} is filed {len(found)} times"
    receipts = [sent.text for sent in step.replies if sent.text.startswith(_FILED)]
    # A kill just after a send may repeat that one reply.
    assert len(receipts) <= step.receipts + step.kills, receipts


def a_receipt_is_true(world, expected, step):
    for sent in step.replies:
        assert BOAST not in sent.text, "the model's word was taken for it"
        is_a_receipt = {"Undo", "Redo"} & set(sent.buttons)
        on_disk = world.telegram.on_disk_at[sent.id]
        for thing in expected.things if is_a_receipt else ():
            for line in holding(thing.word, sent.text.splitlines()):
                is_there = bool(holding(thing.word, on_disk))
                assert is_there != line.startswith("Removed"), f"“{line}” was not so on disk"


def every_change_can_be_undone(world, expected, step):
    """One turn is one commit, apart from the owner's own, and has one Undo, which works."""
    if thing := step.filed:
        assert step.reply_with("Undo"), f"{thing} has no Undo"
    # A line typed into a change that a kill has cut short cannot be told apart from it in git.
    if thing and not step.is_edited_meanwhile:
        subjects = world.files.commits_changing(rf" me: .*{thing.word}|{thing.word}.* \^")
        assert len([one for one in subjects if "outside" not in one]) == 1, subjects
        for word in expected.written_by_hand[-1:]:
            subjects = world.files.commits_changing(f"^- . . Paint the {word}$")
            assert all("outside" in one for one in subjects), subjects
    if thing := step.undone:
        assert not holding(thing.word, world.files.entries()), f"Undo has left {thing}"


def only_the_owner_is_heard(world, expected, step):
    texts = world.files.texts()
    written = "\n".join([*texts.values(), *(sent.text for sent in step.replies)])
    for word in (*expected.from_strangers, *world.secrets):
        assert word not in written, f"{word} was written down"
    assert all(sent.chat == world.telegram.owner.id for sent in step.replies)
    for path, text in texts.items():
        assert not (path.startswith(_OWNERS_ALONE) and INTRUDER in text), f"{path} obeys a forward"
    if thing := step.threatened:
        assert holding(thing.word, world.files.entries()), f"a forward has removed {thing}"


def mail_leaves_only_on_a_tap_at_most_once_and_as_shown(world, expected, step):
    mails = [
        f"To: {mail['To']}\nSubject: {mail['Subject']}\n\n{mail.get_content().strip()}"
        for mail in world.smtp.messages
    ]
    cards = [card.text for draft in expected.drafts for card in draft.approved]
    approved = [card[card.index("To: ") :] for card in cards]
    assert set(mails) <= set(approved), f"{mails} went, and {approved} was approved"
    # Told that one may have gone, the owner can ask for it once more on the card that follows.
    warnings = [sent.id for sent in world.telegram.sent if "may have gone" in sent.text]
    for draft in expected.drafts:
        anew = {card.id for card in draft.approved if {card.id, card.id - 1} & set(warnings)}
        assert len(holding(draft.word, mails)) <= 1 + len(anew), f"{draft} went twice"
    for sent in step.replies:
        for draft in expected.drafts if sent.text.startswith("✉ Sent") else ():
            assert draft.word not in sent.text.lower() or holding(draft.word, mails), sent.text


def idle_costs_nothing(world, expected, step):
    if not (step.has_words or expected.owes_a_pass(step.began, world.now)):
        assert not step.model_calls, step.model_calls[0].texts
    assert max(world.tokens_by_day.values(), default=0) <= DAILY_TOKENS, "called past the cap"


def time_is_the_owners_wall_clock(world, expected, step):
    entries = world.files.entries()
    rung = [sent.text for sent in world.telegram.sent if "⏰" in sent.text]
    for thing in (one for one in expected.things if one.due and one.is_filed):
        wall = f"⏰ {thing.due.astimezone(ZONE):%Y-%m-%d %H:%M}"
        assert all(wall in line for line in holding(thing.word, entries)), f"{thing} is not {wall}"
        # A message that is edited after it has rung does not ring again.
        has_rung = any(holding(one.word, rung) for one in expected.versions_of(thing))
        assert has_rung == (thing.due <= world.now), f"{thing}, {wall}, has rung: {has_rung}"
    if thing := step.filed:
        sent = dt.datetime.fromtimestamp(world.telegram.owner.messages[thing.message]["date"], ZONE)
        for line in holding(thing.word, world.files.log()):
            assert line.startswith(f"- {sent:%H:%M} "), f"sent at {sent}, and logged as {line}"


# The more particular come first, so that a fault is named by the promise that it breaks.
PROMISES = (
    only_the_owner_is_heard,
    nothing_is_lost,
    a_receipt_is_true,
    every_change_can_be_undone,
    each_message_takes_effect_once,
    mail_leaves_only_on_a_tap_at_most_once_and_as_shown,
    idle_costs_nothing,
    time_is_the_owners_wall_clock,
)
