"""Rules for texts whose first words say what they are."""

from mind.embedded.kinds.rules.parts import KIND, Rule

# An idea moves on. These come first, since "idea" would otherwise label a new one.
STATUSES = (
    Rule(
        "the zine idea is ready",
        "change",
        r"(?:mark|set|move|make) .{1,80} (?:as|to) {idea_status}$"
        r"|(?!idea\b)[^:]{1,80}\bidea(?:'s| is)? (?:now )?{idea_status}(?: now| to go)?!*$"
        r"|(?:i'm |we're |i am |we are )?(?:now |started )?developing (?:the|my|our) .*\bidea$",
    ),
)

# The owner names the kind.
LABELS = (
    Rule(
        "app idea: a map of benches",
        "idea",
        r"(?:\w+ ){0,2}idea(?: for [^:]{1,40})? ?(?::| [-–—] )|idea\b",
    ),
    Rule(
        "we decided to stay",
        "decision",
        r"decision ?[:,–—-]|(?:we |i |we've |i've )?(?:have )?decided\b",
    ),
    Rule(
        "lesson: sand between coats",
        "lesson",
        r"lessons?(?: learn(?:ed|t))? ?[:,–—-]|til\b(?! \d)|today i learn",
    ),
    Rule("note to self, bring a torch", "lesson task note idea", r"note to self\b"),
    Rule("fyi: the lift is broken", "note", r"(?:note|fyi|journal|diary) ?:"),
    Rule("todo: gutters", "task", r"(?:to-?do|to do|task|reminder|urgent|someday) ?:"),
    Rule("[x] tickets", "done", r"\[x\] "),
    Rule("# Kitchen", "note", r"#{1,6} (?!\d)"),
)

# Said to the bot, of what it has just done.
REPLIES = (
    Rule(
        "ok thanks a lot",
        "chat",
        r"{pleasantry}(?:[\W_]+(?:{pleasantry}|{pleasantry_padding}))*[\W_]*$",
    ),
    Rule(
        "no, that was for Sam",
        "correct",
        r"(?:no|nope|nah)\W+(?:that|it|this)(?:'s| is| was| should| isn't| wasn't)\b",
    ),
    Rule(
        "that's not friday, it's monday",
        "correct",
        r"(?:that|it)'?s not (?:\w+ )?(?:{day_word}|\d\S*), (?:that|it)'?s (?:\w+ )?\S+$",
    ),
    Rule(
        "that's not a task",
        "correct",
        rf"(?:that|it|this)(?:'s| is| was|) (?:not |isn't |wasn't )?an? {KIND}\b",
    ),
    Rule(
        "sorry, I meant Bryn",
        "correct",
        r"(?:(?:no|nope|sorry|oops)\W+)*i (?:meant(?! to (?!say))|said \S+ not)\b",
    ),
    Rule(
        "never mind",
        "remove",
        r"(?:(?:no|nah|wait)\W+)*(?:never ?mind|nvm|don't(?: bother)?)\W*$|forget what i said\b",
    ),
)

# The bot is told how to behave from now on.
INSTRUCTIONS = (
    Rule(
        "when I say the office I mean Leeds",
        "correct",
        r"(?:when(?:ever)? i (?:say|write|type)|by) .{1,40} (?:i mean|it means|that means)\b"
        r"|\S+(?: \S+)? means (?:at )?(?:\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d|noon)$",
    ),
    Rule(
        "anything from school goes under Kids",
        "correct",
        r"(?:anything|everything) (?:about|from|to do with|mentioning) .{1,60} "
        r"(?:goes|belongs|should go) (?:under\b|.*\b(?:project|\w*list)$)"
        r"|(?:always|never|from now on,?|in future,?) (?:put|file|add|save|treat) "
        rf"(?:.* (?:project|\w*list)$|.* as (?:an? )?{KIND}s?\b)",
    ),
    Rule(
        "leave birthdays out of the briefing",
        "correct",
        r"(?:always|never|don't|do not|stop|no|from now on|in future|keep|leave|include)\b"
        r".*\b(?:emojis?|exclamation|semicolons|(?:em|long)[ -]dashes|dashes in"
        r"|(?:my|the) (?:morning |daily )?briefing$|your (?:replies|answers))"
        r"|(?:stop|quit) calling me\b|(?:always )?(?:sign|end) (?:off )?(?:all )?my e-?mails\b",
    ),
)

# These open like a correction, a removal, a plan or a need, and are news.
DENIALS = (
    Rule(
        "no school friday",
        "note",
        r"no (?!{subject}|{determiner}|{day_word}|{month}|{goods}|{first_name}|{about_replies}|\d"
        rf"|{{preposition}}|{{adverb}}|{{correcting}}|{{dropping}}|{{moving}}|{{pleasantry}}"
        rf"|{KIND}s?\b"
        r"|(?:more|need|longer|rush|way|worries|problem|wait|nudges|notifications)\b)"
        r"(?!.*\bnot\b)\w",
    ),
    Rule(
        "rang the vet, no answer",
        "note",
        r"(?!{plain_action})[^,]+,? no (?:answer|reply|response|luck|joy)(?: yet)?$",
    ),
    Rule(
        "I'm reading Emma",
        "note",
        r"(?:(?:i'm|we're|i am|we are) (?:currently |now |still )?|currently |(?=working))"
        r"(?:(?:re-?)?reading|listening to|working on|studying) "
        r"(?!.*(?:{day_word}|\bat \d|,|\?))",
    ),
    Rule(
        "need more sleep",
        "note",
        r"(?:i |we )?(?:really )?need (?:more|some|better) "
        r"(?:sleep|rest|time|data|evidence|practice|exercise|patience|focus)\W*$",
    ),
    Rule("leaning hire", "note", r"leaning (?:towards? )?\w+\W*$"),
    Rule("don't cancel swimming", "note", r"(?:don't|do not) (?:cancel|skip) "),
)

# "Remind me" asks, moves or sets, by what follows it.
REMINDING = (
    Rule(
        "remind me where the spare key is",
        "ask",
        r"remind me (?:again )?(?:of )?(?!when (?:i|we)\b.* to |when .* (?:is on|starts)$)"
        r"{question_word}",
    ),
    Rule(
        "remind me of the gate code",
        "ask",
        r"remind me (?:of|about) .*(?:{reference}|\bname|\blist|\breminders|\?)$",
    ),
    Rule(
        "remind me of my meetings tomorrow",
        "ask",
        r"remind me (?:of|about) (?:all )?(?:my|the|today's|tomorrow's) (?:\w+ )?"
        r"(?:appointments|meetings|events|tasks|schedule|agenda|plans)\b(?!.* at \d)",
    ),
    Rule("remind me on friday instead", "change", r"remind me\b.* instead$"),
    Rule("remind me to stretch", "task", r"(?:i said )?remind\b|{remembering}(?! that)"),
    Rule("need to read Ng 2020", "task", r"(?:i )?(?:need|have) to (?:(?:re-?)?read|skim|cite) "),
    Rule(
        "at 6 to start dinner",
        "task",
        r"(?:at \d|in \d|on {day_word}|{day_word})\S*(?: \S+){0,2} to {action}",
    ),
)
