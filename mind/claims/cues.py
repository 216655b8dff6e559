"""The words by which a line tells that something is open, settled, changed or over."""

import re

from mind.text.phrases import Phrase, entries


def any_of(listed: str) -> Phrase:
    """Patterns for whole words, separated by commas. One goes on in a line that opens with `|`."""
    patterns = re.sub(r"\s*\n\s*", " ", re.sub(r"\n\s*\|", "|", listed.strip())).split(", ")
    return Phrase(rf"(?<![\w-])(?:{'|'.join(patterns)})(?!\w)")


_FEW = r"(?:[\w'’-]+ ){0,5}?"
_IS = r"(?:is|are|\w+'s|was|were|has been|have been)(?: (?:all|now|finally|officially|fully))*"
_CLAUSE_END = r"(?= ?(?:[,.!;:(—–-]|$)| (?:now|at last|finally|today|and|so|as of|from|for good)\b)"
_IRREGULAR = "|".join(verb for verb in entries("irregular_past") if verb != "been")

PAST_VERB = any_of(rf"\w{{2,}}[^\We]ed, agreed, {_IRREGULAR}, put, set, won, came, heard, read")

OPEN = any_of(
    r"""
    pending, waiting(?! (?:room|time)), wait(?:ing)? ?list(?:ed)?, await(?:ing|s|ed), blocked,
    blocker, stuck, stalled, held up, on hold, paused, outstanding, unresolved,
    (?:in|under|for) (?:\w+ )?(?:review|consideration|negotiations?|repairs?), in progress,
    in the (?:post|mail|queue|works), in (?:transit|limbo), on (?:back-?)?order, back-?ordered,
    on (?:its|the|their) way, applied, submitted, requested, put in (?:an?|for), not yet, yet to,
    (?:no|not|nothing|{negated}) (?:[\w'’-]+ ){0,6}?(?:yet|so far),
    ha(?:ve|s)(?:n't| not) (?:been )?\w+, still (?:no|not|{negated}|needs?|has to|have to|to|owes?),
    still (?:with|at|open|out|broken|missing|down|leak\w*|being|due|deciding|looking|in draft),
    no (?:word|reply|answer|news|response|decision), tb[cd], to be (?:confirmed|decided|signed),
    un(?:paid|signed|confirmed|decided|answered|approved), owes (?:me|us), expecting,
    being (?:processed|reviewed|repaired|fixed|assessed|considered), out of (?:action|order),
    (?:is|are) (?:broken|missing|down(?! to)), can't (?:\w+ ){1,5}?(?:until|till), chasing,
    subject to, (?:needs?|requires?) (?:[\w'’]+ ){0,2}?(?:approval|sign-?off|signature),
    sitting (?:with|on), (?:offer|invoice|contract) is out, at the (?:garage|menders|repair\w*),
    under offer, depends on, gated on, holding (?:for|off), ordered, sent (?:off|away), lodged,
    to be (?:delivered|approved|fixed|agreed), chased, with the \w+ for \w+, up in the air,
    hoping to hear
    """
)
# What the open line waits to see done: "not yet signed", "waiting for Sam to send".
AWAITED_VERB = Phrase(
    r"\b(?:(?:not|{negated}|to|being|needs?) (?:(?:yet|been|be) )*|un(?=\w+(?:ed|paid)\b))(\w+)"
)
GRANTED = any_of(
    rf"""
    (?:c[ao]mes?|went|gone|got|{_IS}) through, (?:c[ao]me|{_IS}) (?:back|in|here|out){_CLAUSE_END},
    c[ao]me (?:back|in), came{_CLAUSE_END}, came (?:this|in the|yesterday), arrived, landed,
    (?:turned|showed|shown) up, delivered, received, approved, granted, accepted, confirmed, issued,
    cleared, signed (?:it )?off, ok'?e?d, okayed, green-? ?li(?:ght|ghted|t), go-? ?ahead,
    all-? ?clear, thumbs up, said yes, a yes, agreed, authori[sz]ed, unblocked, resolved, settled,
    sorted, fixed, repaired, mended, refunded, reimbursed, paid (?:up|out|me|us|back|in full),
    heard back, (?:got|gotten) back to, wrote back, replied, responded, answered, passed, awarded,
    offered (?:me|us|him|her), got (?:the|my|our|his|her|their|an?|it|in|into), gave (?:me|us|the),
    in (?:my|our|the) (?:account|bank|hands?), hit (?:my|our|the) (?:\w+ )?account, in hand,
    (?:is|are|\w+'s) back, back (?:on|up|from|in action), up and running, work(?:s|ing) again,
    (?:went|gone|{_IS}) live, merged, lifted, released, resumed, restarted, good to go,
    picked (?:it |them )?up, collected, installed, fitted, exchanged, finali[sz]ed, came good,
    {_IS} (?:done|finished|complete|signed|paid|booked|ready|ours|mine|official|a go|found),
    (?:fine|happy|ok|okay|on board) with, no objections?, went (?:well|fine|smoothly|ahead),
    (?:is|are|was|were) (?:all )?(?:clear|fine|normal|negative|positive|ok|good|successful),
    (?:had|did) (?:my|his|her|our|their|the) (?:first|op\w*|surgery),
    came (?:round|over|out|to fit), in (?:my|our|the) (?:inbox|passport|wallet),
    (?:all|finally) (?:good|clear|here|in), rubber-?stamped,
    (?:can|cleared to|free to) (?:now )?(?:go ahead|proceed|start), nod, blessing, sailed through,
    (?:made|took) (?:a|the|their) decision, countersigned, credited, activated, connected, secured,
    (?:has|have) (?:a|the|his|her|my|our) (?:place|date|keys),
    (?:i'm|we're|\w+['’]s) in(?= ?[,.!]|$), coughed up, off the wait(?:ing)? ?list,
    (?:a|the) (?:place|spot|slot) (?:came|opened) up,
    (?:found|have|has) (?:the|my|our) {_FEW}(?:now|at last)
    """
)
REFUSED = any_of(
    r"""
    refused, rejected, declined, denied, turned (?:[\w'’]+ ){0,3}?down, said no, a no, vetoed,
    f[ae]ll(?:en)? through, knocked back, unsuccessful, withdr[ae]wn?, pulled out,
    didn't get (?:the|in|it), went with (?:someone|another)
    """
)
# The owner's own sending or paying is only one more step, unless it is the step that was open.
DELIVERED_BY_OTHERS = any_of(
    """
    sent, paid, signed, returned, finished, completed, emailed, dropped (?:off|round), brought,
    transferred, shipped, gave, handed, published, booked, decided, picked, chose, found
    """
)
AT_LAST = any_of("finally, at (?:long )?last")
STILL_OPEN = any_of(
    """
    chased, chasing, nudged, asked, followed up, reminder, delay(?:ed|s)?, pushed back, partly,
    partial(?:ly)?, half, acknowledg\\w+, (?:wants?|needs?|asking for) (?:more|another), on track,
    kick-? ?off, started, began, begun, looking (?:at|into), working on, queried, questions?, slow,
    more (?:info\\w*|time|documents|details|weeks), resubmitted, postponed, moved, rescheduled,
    away, (?:received|got) (?:my|our) (?:\\w+ ){0,2}(?:application|form|claim|return|request),
    mentioned, comments, talked, discussed, complained, worried, nervous, wrong, lost, missed,
    slipped, extended
    """
)

_FOR_THE_DAY = r"(?: (?:at \d|early|late|for (?:the|today|lunch)|on \w+day))"
FINISHED = any_of(
    rf"""
    (?:finished|done|closed(?! out| down))(?!{_FOR_THE_DAY}| and dusted), done and dusted,
    complete[d]?, wrapped(?: up)?, a wrap, shipped, launched,
    (?:went|gone|is) live, handed (?:over|in), delivered, closed (?:out|down), signed off,
    (?:is|\w+'s) (?:officially |finally |all )?over, ended, concluded, in the books, put to bed
    """
)
ABANDONED = any_of(
    r"""
    cancell?ed, scrapped, abandon(?:ed|ing), shelv(?:e|ed|ing), scrap, drop, kill,
    abandon, dropp(?:ed|ing), killed, axed, canned,
    called off, (?:gave|given|giving) up(?: on)?, pulled the plug(?: on)?, (?:is|\w+'s) dead, binned
    """
)

# What has ended comes after these words.
ENDS = any_of(
    rf"""
    no longer, no more, stopped(?! (?:at|by|in|off|for|to)\b), quit(?:ting)?,
    (?:gave|given|giving) up(?: on)?, cancell?(?:ed|ing), sold(?! out),
    dropp(?:ed|ing)(?! (?:to|by|in|h(?:is|er)|my \w+ (?:on|in)|{_FEW}(?:off|round|at))\b),
    ditch(?:ed|ing), scrapp(?:ed|ing), binn(?:ed|ing), abandon(?:ed|ing), (?:got|getting) rid of,
    gave away, decided (?:against|not to), instead of, rather than,
    (?:switch|mov|migrat|chang|upgrad)(?:ed|ing) (?:{_FEW})(?:from|off), swapp(?:ed|ing),
    replac(?:ed|ing|es), (?:c[ao]me|taken|took \w+|been|is|am|i'm|\w+['’]s) off(?= \w), cut out,
    unsubscribed from, packed in, traded in, done with, closed (?=my|our|the), called off,
    ended (?=my|our|the), paid off, gr[eo]wn? out of, outgr[eo]wn?, pulled out of, broke up with,
    stepped down (?:as|from), left (?=(?:the |my |our )?(?:\w+ )?(?:club|gym|choir|band|team)),
    (?:^|(?<=, ))not(?= {_FEW}any ?more),
    (?:do|does|is|are|am|i'm|we're|\w+['’]s)(?:n't| not)(?= {_FEW}any ?more),
    not (?:doing|going with), changed (?:my|our) minds? (?:about|on), back(?:ed|ing) out of,
    retired (?=the|my|our)
    """
)
# And before these. What "is cancelled" or "was dead" is one occasion of it.
HAS_ENDED = any_of(
    rf"""
    {_IS} (?:scrapped|discontinued|sold|history|paid off){_CLAUSE_END},
    (?!was|were){_IS} (?:gone|over|dead)(?! today){_CLAUSE_END},
    (?:closed|shut) (?:down|for good|permanently),
    has (?:closed|ended|stopped)(?! (?!\w+day)\w+ing), folded, died, passed away, went bust
    """
)
CHANGED = any_of(
    r"""
    now, new, these days, nowadays,
    (?:chang|mov|switch|shift|updat|increas|reduc|rais)(?:ed|ing|es),
    (?:went|gone|going|goes|is|are|\w+['’]s|put) ?(?:up|down)(?= to| from| by),
    (?:up|down) (?=to|from)\w+, (?:went|gone|going|goes) (?:up|down), upped, bumped, lowered,
    dropped, cut, doubled, halved, rose, risen, jumped, pushed, brought forward, postponed,
    rescheduled, slipped, extended, reset, swapp(?:ed|ing), replaced, migrated, transferred,
    going forward, actually, correction, shortened, lengthened, hiked, slashed, trimmed,
    tweaked, adjusted, starting (?:from|next|in), no longer, as of, effective,
    from (?:today|(?:the )?(?:\d\d?\w{0,2} (?:of )?)?{month}), turns out, revised, renegotiated,
    renewed, (?:says|said)(?: to)? (?:drop|lower|reduce|raise|increase|up|halve|double),
    from (?:next|this) (?:week|month|term|year), back to, (?:taken|took|taking|takes) over,
    after all, upgraded, downgraded, rotated
    """
)
TAKES_EFFECT = any_of(
    r"(?:from|starting|as of|effective)(?: in| on| from)? (?:the )?(?:\d\d?\w{0,2} (?:of )?)?"
    r"(?:{month}|next|\w+day\b(?! to))"
)
# A change that leaves the usual state of things as it was.
EXCEPTION = any_of(
    r"""
    (?<!from )(?<!of )(?<!starting )(?:this|next) (?:week|time|once)(?:'s)?, today only,
    (?:just|only) (?:for|this|today), (?:today|tonight|tomorrow)'s, tomorrow, tonight,
    temporar(?:y|ily), one-? ?off,
    for (?:a|the|two|a few) (?:days?|weeks?|weekend|night|holidays)(?! now), while, as well,
    too(?= ?[.!]|$)(?<!ing too), also, second, another, extra, as usual, as always, still, same,
    unchanged
    """
)
OWN_PAST = any_of(
    r"""
    used to, was, were, previously, formerly, former, originally, back then, at the time, ex-\w+,
    (?<!waiting )(?:until|till) (?:\d{4}|last|{month}|recently|then), no longer, superseded,
    old (?:address|number|job|role|phone|email|password|code), in (?:19\d|20[01])\d,
    (?:from )?\d{4} ?(?:to|–|-) ?\d{4}, before (?:that|moving|joining|the move), years ago, worked,
    lived
    """
)
NEXT_STEP = Phrase(
    r"\b(?:next (?:steps?|actions?|up|move)(?: (?:for|on) [^:]{1,40})?(?::| is(?: to)?| [—–-])"
    r"|^next(?::| [—–-])) ?"
)
NO_STEP = Phrase(r"^\W*(?:none|nothing|n/a|done)\b|[(,:—–-] ?done\b|✅")
WAITS_ITS_TURN = any_of("once, when, after, someday, eventually, no rush, in the (?:spring|summer)")
STILL_WAITING = any_of(
    r"""
    still (?:waiting|pending|no|not|nothing|{negated}|blocked|stuck|in review|with|on hold|broken),
    (?:no|not|nothing|{negated}) (?:[\w'’-]+ ){0,6}?yet, no (?:word|news|sign|reply), reapplied,
    (?:pending|waiting|blocked|on hold) again
    """
)
UNSURE = any_of(
    r"""
    if, unless, whether, once(?! a\b| again), as soon as, when, in case, assuming, suppos\w+, maybe,
    might, may (?:be|have|\w+ (?:to|the|a)), perhaps, possibly, probably, likely, could, would,
    \w+['’]d (?:like|love|rather|be), should, hop(?:e|es|ed|ing|efully), wish\w*, fingers crossed,
    want(?:s|ed)? to, wanna, tempted, think(?:s|ing)?, thought, consider(?:s|ing), wonder\w*,
    reckons?, guess, not sure, unsure, rumou?r\w*, dream\w*, imagine, pretend, jok(?:e|ed|ing),
    almost, nearly, plan(?:s|ning)? (?:to|on), (?:talk(?:ed|ing|s)?) (?:about|of), toying,
    looking (?:at|into|to), interview(?:ing|ed)?, needs? to, (?:have|has|got) to, must, remind me,
    remember to, let's, try(?:ing)? to, ask, expect\w*, due to (?:be|arrive), about to,
    (?:^|(?<=to )|(?<=and )|(?<=please )|(?<=double-))check,
    propos\w+, suggest\w*, threaten\w*, asked (?:to|for)
    """
)
DENIES = any_of(
    r"not, no, never, nothing, nobody, none, neither, nor, without, \w+n['’]t, {negated}, cannot"
)
