"""Rules for orders to store something, or to write an email."""

from mind.embedded.kinds.rules.parts import A_LIST, TO_DOS, Rule

# A reminder is asked for, anywhere in the text.
REMINDERS = (
    Rule("jot down the meter reading", "task note item", r"(?:write|jot|note) down\b"),
    Rule(
        "the bins go out tonight, remind me",
        "task",
        r"(?!did ).*\b(?:remind me (?:to|at|on|in|about)|remind me\W*$"
        r"|(?:set|create) (?:up )?an? reminder)\b",
    ),
    Rule(
        "haircut at 11, remind me the day before",
        "task",
        r".*\bremind me (?:\S+ ){1,4}(?:before|ahead|earlier|in advance)",
    ),
    Rule(
        "set a quick reminder for the oven",
        "task",
        r"(?:set|make|create|add|schedule|put|need|want|give me|send me) (?:up )?(?:me )?"
        r"(?:an? |another |new )(?:\S+ ){0,2}?(?:reminder|alert|alarm)\b",
    ),
    Rule(
        "wake me at six",
        "task",
        r"(?:set|create|add|new) (?:up )?(?!the |my )(?:\S+ ){0,3}(?:reminder|alert|alarm)s?\b"
        r"|(?:i|we)(?:'d| would)? (?:need|want|like) (?:an? |another )(?:\S+ )?reminder\b"
        r"|(?:alert|notify|ping|wake) me\b",
    ),
    Rule(
        "give me a heads up at five",
        "task",
        r"(?:give|send) me an? (?:heads.up|nudge|notification|shout)|tell me "
        r"(?:(?:at|on|in|{day_word}) (?:\S+ ){0,3}?)?to {action}"
        r"|(?:i|we)(?:'d| would)? (?:need|want|like|have) to be (?:reminded|notified|alerted) "
        r"(?!what)",
    ),
)

# Something goes on a list, unless the same words take it off.
LISTS = (
    Rule(
        "on my to-do list, add gutters",
        "task item",
        r"(?:on|to|in|onto|for) (?:my|the|our) (?:\S+ ){0,4}?{store}(?: of (?:\w+ ){0,2}\w+)?,?"
        r" (?:please |can you |i need you to )?{adding}"
        r"|(?:note|mark|enter|save|record) (?:down )?(?:on|in) (?:my|the) {store}",
    ),
    Rule(
        "rice is in the cupboard, remove it from the list",
        "remove",
        r"(?!(?:i )?{needing_to}|{remembering}|(?!{going}){action})"
        r".*(?:{deleting}|no longer need) .*(?:{store}|\w+list\b)"
        r"|{going} .*{store}.* and {deleting}",
    ),
    Rule(
        "the fair is on the 9th, put that in my calendar",
        "task",
        rf".*\b{{adding}} (?:it|this|that) (?:to|on|in|into) {TO_DOS}$",
    ),
    Rule(
        "add gutters to my to-do list",
        "task",
        rf"{{adding}} .{{1,200}} (?:to|on|onto|in|into) {TO_DOS}(?: list)?$",
    ),
    Rule(
        "put pegs on the camping list",
        "item",
        rf"{{adding}} .{{1,400}} (?:to|on|onto|in|into) {A_LIST}$",
    ),
    Rule(
        "add swimsuits to it",
        "item",
        r"add (?!{pointer}).{1,200} to (?:it|that|that one)(?: too| as well)?$",
    ),
    Rule(
        "we finished the jam so add it to the list",
        "item",
        r".*\b(?:add|put) (?:it|this|that|them) (?:to|on) .*list|update .*list with\b",
    ),
    Rule(
        "I'd like mopping to go on my chore list",
        "item task",
        r"(?:i|we)(?:'d| would)? (?:need|want|like) (?:to {adding} .+|(?!to )(?:\S+ ){1,5}"
        r"(?:added|put|to be|to go|placed)) (?:to|on|in) .*{store}",
    ),
    Rule(
        "start a packing list",
        "item task",
        r"(?:start|create|make|begin|set up|new) (?:me )?(?:an? )?(?:\S+ ){0,3}?\w*list\b",
    ),
    Rule(
        "packing list for cornwall: wellies",
        "item",
        r"(?:{shopping_list}|{known_list}|(?:\w+ ){0,2}\w*list(?: for [\w ]{1,30})?) ?:",
    ),
    Rule(
        "we're out of tea",
        "item",
        r"(?:i'm|we're|we are|i am|we've|we|) ?(?:nearly |almost |all )?{lacking} "
        r"(?:\w+ )?{goods}",
    ),
)

# An email to write now, as against one to get round to.
EMAILS = (
    Rule("email from Jo says it's booked", "note", r"(?:an )?e-?mail from \w+ sa(?:ys|id) "),
    Rule(
        "text Jo that I'm outside",
        "draft",
        r"(?:text|whatsapp) (?:my )?\w+(?::| that| saying| i'm| i'll| we're) ",
    ),
    Rule(
        "I need to email Jo about the quote",
        "task",
        r"(?:i )?(?:also |still )?(?:need|have|got) to e-?mail (?:\S+ ){1,3}(?:about|re) ",
    ),
    Rule(
        "draft an email to the agent",
        "draft",
        r"(?:draft|compose|write) (?:me )?(?:an? |the )?(?:\w+ ){0,2}?(?:e-?mail|reply)\b",
    ),
    Rule(
        "send an email to Jo saying yes",
        "draft",
        r"send (?:an? )?(?:e-?)?mail to .*(?:[.,:] |{telling})",
    ),
    Rule(
        "write Sam a text that I'm late",
        "draft",
        r"(?:write|draft|compose) (?:\S+ ){0,3}an? (?:\w+ )?(?:text|sms|whatsapp|message|e-?mail)"
        r"(?: (?:to|for)(?: \S+){1,3}?)?(?::| {telling}| that | about )",
    ),
    Rule("reply to Priya: yes", "draft", r"(?:reply(?: all)?(?: to)?|e-?mail) (?:\S+ ){0,5}\S+: "),
    Rule("nudge Sam", "draft", r"nudge (?!me\b|us\b)(?:the |my )?[\w-]+(?: (?:about|re) [^\d]+)?$"),
    Rule(
        "send Jo an email",
        "draft task",
        r"(?:send|shoot|forward) (?:\S+ ){0,4}?(?:e-?mail|mail|reply)\b",
    ),
    Rule(
        "email Jo and ask about the keys",
        "draft",
        r"e-?mail (?:\S+ ){1,4}?(?:and )?(?:say|saying|tell|telling|that|to say|ask|asking)\b",
    ),
    Rule(
        "let Jo know by email that we're late",
        "draft",
        r"(?:tell|let|ask|inform|contact|message|thank) (?:\S+ ){1,4}(?:by|via|in an"
        r"|through) e-?mail"
        r"|(?:e-?)?mail (?:\S+ ){1,3}(?:{question_word}|i\b|we\b|that\b)",
    ),
)
