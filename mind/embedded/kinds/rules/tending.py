"""Rules for ticking off, moving and dropping what is stored."""

from mind.embedded.kinds.rules.parts import (
    A_TIME,
    AFTERWORD,
    IN_A_STORE,
    IS,
    PLAINLY_TOLD,
    STORED,
    Rule,
)
from mind.embedded.reading.targets import WHOLE_SHOP

# To another time.
MOVING = (
    Rule("tax form ✅", "done", r"(?:\S+ ){0,8}\S*[✅✔☑✓]\W*$|[✅✔☑✓]"),
    Rule(
        "push the tax form to friday",
        "change",
        rf"{{postponing}} .{{0,80}}?\b(?:to|till?|until|back|forward|by) {A_TIME}(?!'s \w)"
        rf"(?!\.\d\b)",
    ),
    Rule("the launch slipped to june", "change", rf"(?:\S+ ){{1,5}}slipped (?:back )?to {A_TIME}"),
    Rule("make it 8pm", "change", rf"(?:make|change) (?:it|that) (?:to |for |at )?{A_TIME}"),
    Rule(
        "running late, move it to 11",
        "change",
        rf"[^,]{{1,60}}, (?:so )?{{postponing}} {{pointer}} (?:to|till?|until|back|by) {A_TIME}",
    ),
)

# Something is finished, or bought.
TICKING = (
    Rule(
        "tick off the gutters",
        "done",
        r"(?:tick|cross|check) (?:off\b|(?:\S+ ){1,5}off(?:$|,| the| my))",
    ),
    Rule(
        "mark the tax form as done",
        "done",
        r"mark .{1,80} (?:as )?(?:done|complete|completed|finished|paid|bought)$",
    ),
    Rule(
        "mark gutters as done on my list",
        "done",
        r"mark .{1,80} (?:as )?{finishing} (?:on|in) .*{store}",
    ),
    Rule(
        "posted the parcel, tick that off",
        "done",
        r".*\b(?:tick|cross|check) (?:it|that|them|those|this|that one) off\b",
    ),
    Rule(
        "2 and 3 done",
        "done",
        r"done(?: with\b|:)|#?\d\d?(?:(?:,| and|,? &) \d\d?)* (?:is |are )?done$",
    ),
    Rule("got everything but the rice", "done", WHOLE_SHOP),
    Rule(
        "got eggs and rice",
        "done",
        r"(?:(?:i|we)(?:'ve)? )?(?:just |already )?(?:got|bought|picked up) (?:the |some )?{goods}"
        r"(?:(?:,| and| &) (?:\w+ )?\w+)*$|(?:we|i)(?: have|'ve got) {goods}(?: and \w+)? now$",
    ),
)

# Told as news, or for one day only.
CALLING_OFF = (
    Rule(
        "choir is cancelled",
        "remove",
        rf"{PLAINLY_TOLD}(?:\S+ ){{0,5}}?\S+{IS} {{called_off}}{AFTERWORD}",
    ),
    Rule(
        "the physio is off",
        "remove",
        rf"{PLAINLY_TOLD}(?:\S+ ){{0,3}}?(?:{{event}}(?: (?:with|on|at) \S+| {{day_word}})? is"
        rf"|{{event_is}}) off{AFTERWORD}",
    ),
    Rule(
        "skip piano this week",
        "remove",
        r"skip (?:\S+ ){1,4}(?:{day_word}|week|\d\d?\w\w)$"
        rf"|cancel (?:the |my )?(?:{{event}}(?: \w+)?|\w+ (?:lesson|class|practice)) (?:on|this"
        rf"|next) {A_TIME}",
    ),
    Rule(
        "we don't need crisps",
        "remove",
        r"(?:we |i )?(?:don't|do not|no longer) need (?:the |any |more )*{goods}(?: and \w+"
        r"| any ?more)?$",
    ),
)

# A verb of removal. The tasks among these remove something in the world, not an entry.
DROPPING = (
    Rule("scratch that", "remove", r"{dropping} (?:{pointer}(?:$|,)|the (?:thing|one) about )"),
    Rule(
        "packing list delete",
        "remove",
        r"(?!{action} {determiner}|{question_word})(?:\S+ ){0,2}{store},? (?:{deleting}|clear)"
        r"(?: all| it)?$",
    ),
    Rule(
        "clear my afternoon",
        "remove",
        r"clear (?:out |up )?(?:my (?:day|week|morning|afternoon|evening)|everything|all)\b",
    ),
    Rule(
        "take rice off the list",
        "remove",
        r"(?:.*(?:,|\bso) )?(?:take|knock) .{1,80} (?:off|out of|from) (?:\S+ ){0,3}?"
        r"(?:{store}|shopping)",
    ),
    Rule(
        "stop the pills reminder",
        "remove",
        r"(?:shut off|switch off|stop|end) (?:\S+ ){0,4}(?:reminder|alert)s?\b"
        r"|clean (?:\S+ ){0,3}(?:calend[ae]r|list|schedule)$",
    ),
    Rule(
        "delete the team lunch",
        "remove",
        r"(?:remove|delete) (?:(?!{preposition})\S+ ){0,3}{event}(?:$| {preposition}| {day_word})",
    ),
    Rule(
        "clear the notes off the fridge",
        "task",
        r"{dropping} (?:the |my )?(?:\w+ )?(?:notes|items) (?:off|from|in|at|out)\b"
        r"(?!.*{store})",
    ),
    Rule(
        "disable the smoke alarm",
        "task",
        r"{dropping} (?:\S+ ){0,3}?(?:smoke|fire|car|burglar) alarm",
    ),
    Rule(
        "ditch the vet reminder",
        "remove",
        rf"{{dropping}} (?:{STORED}{{store}}|.{{1,80}} {IN_A_STORE})",
    ),
    Rule(
        "erase the budget appointment with Sam and Jo",
        "remove",
        rf"(?:{{deleting}}|clear) {STORED}{{engagement}}",
    ),
    Rule(
        "remove pay the rates",
        "remove",
        r"(?:remove|delete|get rid of) (?:{plain_action} (?:{determiner}|{relation})|\S+'s "
        r"(?:birthday"
        r"|{event})"
        r"|(?:going|picking|taking|getting|doing|calling|buying|paying|\w+ing(?= {determiner})) )"
        r"|cancel (?:going|picking|taking|getting|doing|calling|buying|paying) ",
    ),
    Rule(
        "cancel the gym membership",
        "task",
        r"cancel .*\b(?:membership|subscription|trial|insurance|order|debit|card|contract)\b",
    ),
    Rule(
        "clear friday",
        "remove",
        r"(?:cancel|clear) (?:the |my )?(?:{day_word}(?:'s .*)?|\d\d?[ap]m)$",
    ),
    Rule(
        "cancel the dentist",
        "remove task",
        r"cancel (?:the |my )?{event}(?: (?:with|at|on|for) .*| {day_word})?$",
    ),
    Rule(
        "get rid of the rice",
        "remove",
        r"(?:remove|delete|get rid of) (?:the )?{goods}$|.*, take (?:it|that) off$",
    ),
    Rule(
        "I want the packing list wiped",
        "remove",
        r"(?!.*\bremind me\b)(?=.*(?:{store}|{engagement}))"
        r"(?:.*\b(?:be|get)|.*\b(?:want|need|like|have) (?:{determiner}|to have"
        r"|everything).*) {dropped}",
    ),
    Rule(
        "cancel the milk delivery",
        "task",
        r"cancel (?!.*(?:{event}|{store}|{pointer}|{day_word}|\d|\b(?:all|everything)\b))",
    ),
    Rule("delete gutters", "remove", r"(?:delete|erase) (?!.*\b(?:my|the|old)\b)"),
    Rule("delete the old photos", "remove task", r"(?:delete|erase) "),
    Rule("postpone the picnic", "change task", r"(?:reschedule|postpone|snooze) "),
    Rule("put it under ideas instead", "change", r"{moving} .* instead$"),
)

# The verb of removal comes after a reason or a wish.
DROPPING_LATER = (
    Rule(
        "the old packing list, throw it away",
        "remove",
        r"(?!{plain_action}|{adding}|.*\b(?:remind me|reminder) to\b.* and )"
        r".*(?:{store}|{engagement}).*(?:[,.]|\b(?:so|and|please)) "
        r"(?:(?:{deleting}|clear|wipe|scrap|drop|trash|empty) (?:it|them|that)\b"
        r"|(?:take|throw|blank|cross) (?:it|them|that) (?:off|out|away))",
    ),
    Rule(
        "make the packing list blank",
        "remove",
        r"(?:make|leave) (?:my|the) (?:\S+ ){0,3}{store} (?:blank|empty)\b"
        r"|free up (?:my|the) (?:{store}|day|morning|afternoon|evening)"
        r"|get (?!me\b).{1,60} (?:off|out of) (?:of )?(?:my|the) (?:\S+ ){0,2}{store}$"
        r"|(?!{question_word})(?:\S+ ){1,5}(?:(?:shouldn't|should not|doesn't need to) be"
        r"|(?:is|are) (?:not|no longer) needed) on .*{store}",
    ),
    Rule(
        "the trip fell through, so delete the ferry reminder",
        "remove",
        rf".*(?:[,.]|\b(?:so|and|please|can)) (?:{{deleting}}|clear) {STORED}{{store}}",
    ),
    Rule(
        "go on erase the packing list",
        "remove",
        r"(?!.*\bto (?:delete|clear|erase))(?:\S+ ){1,6}(?:delete|clear|erase) .*{store}",
    ),
    Rule(
        "I need to remove the vet reminder",
        "remove",
        rf"(?:i|we)(?:'d| would)? (?:need|want|like|wish|have) to (?:{{dropping}} {STORED}{{store}}"
        r"|{deleting} .{1,80} (?:from|off) (?:\S+ ){0,3}?{store})",
    ),
    Rule(
        "don't remind me about the bins",
        "remove",
        r"(?:(?:don't|do not) remind|(?:stop|quit) reminding) me (?:to|about|of) "
        r"(?!.*\b(?:until|before|after|unless)\b)",
    ),
    Rule(
        "no need to remind me about the bins",
        "remove",
        r"(?:\S+ ){0,3}?(?:no need (?:to|for)|(?:don't|do not|no longer) (?:need|want)(?: you)?"
        r"(?: to)?)"
        r" (?:remind me|be reminded|(?:\S+ ){0,6}?(?:reminders?\b|on (?:my|the) "
        r"(?:\S+ ){0,2}{store}))",
    ),
)
