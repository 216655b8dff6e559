"""Forms of words that settle a text's kind, and the evidence that the riskier kinds need."""

from mind.embedded.wording import is_past
from mind.embedded.words import Phrase, words_of

# "…the vet reminder", but not "…the table for the meeting".
_STORED = r"(?:(?!{preposition}|{conjunction})\S+ (?:of |- )?){0,7}?"
_IN_A_STORE = r"(?:from|off|on|in|out of|of) (?:\S+ ){0,4}?{store}"
_A_LIST = r"(?:\S+ ){0,4}?(?:\w*lists?|shopping|groceries)\b"
_TO_DOS = r"(?:my |the |our )?(?:list of )?(?:{task_list}|calend[ae]r|diary|schedule|agenda)"
_KIND = r"(?:task|job|to-?do|reminder|idea|note|decision|lesson|metric|item|shopping|question)"
_A_TIME = (
    r"(?:(?:next|this|the|an?|half|about) )*"
    r"(?:{day_word}|{month}|\d|(?:week|month|hour|day|morning|afternoon|evening|later)\b)"
)
_UNSAID = (
    r"(?!{subject}|{question_word}|{auxiliary}|{subordinator}|{plain_action} |remind"
    r"|.*\b(?:if|that|whether|isn't|wasn't|hasn't)\b)"
)
_IS = r"(?:['’]s(?: been)?| is| are| was| got| has been| have been|)(?<!\bnot)"
_AFTERWORD = r"(?: (?:for |on |this |next )?(?:{day_word}|week|now))?[!.]*$"
_ASKING = (
    r"(?:what|whats|wats?|where|wheres|who|whos|whose|which|how|hows|why|whens)\b"
    r"|when(?:'s| {auxiliary})|(?:did|do|have|am|was|will) ?i\b|(?:do|did|have) (?:we|you)\b"
    r"|did (?:the \w+|\w+) (?:ever|get|say)\b|(?:is|are|does)\b"
    r"|(?:was|were|has) (?:there|the|it|my)\b"
)
_SHOWING = (
    r"show|display|view|recite|read|list|count|pull up|bring up|give me (?!an? )\w+|tell me"
    r"|repeat(?! this| that)|provide|send me (?!an? )\w+"
    r"|check(?! off)|go (?:over|through)|i (?:want|need|would like) to (?:see|hear|know)"
)

# The first that matches at the start of the text names the kinds that it can be.
_FORMS = [
    (Phrase(template), frozenset(kinds.split()))
    for template, kinds in (
        (r"(?:mark|set|move|make) .{1,80} (?:as|to) {idea_status}$"
         r"|(?!idea\b)[^:]{1,80}\bidea(?:'s| is)? (?:now )?{idea_status}(?: now| to go)?!*$"
         r"|(?:i'm |we're |i am |we are )?(?:now |started )?developing (?:the|my|our) .*\bidea$",
         "change"),
        (r"(?:\w+ ){0,2}idea(?: for [^:]{1,40})? ?(?::| [-–—] )|idea\b", "idea"),
        (r"decision ?[:,–—-]|(?:we |i |we've |i've )?(?:have )?decided\b", "decision"),
        (r"lessons?(?: learn(?:ed|t))? ?[:,–—-]|til\b(?! \d)|today i learn", "lesson"),
        (r"note to self\b", "lesson task note idea"),
        (r"(?:note|fyi|journal|diary) ?:", "note"),
        (r"(?:to-?do|to do|task|reminder|urgent|someday) ?:", "task"),
        (r"{pleasantry}(?:[\W_]+(?:{pleasantry}|{pleasantry_padding}))*[\W_]*$", "chat"),
        (r"(?:no|nope|nah)\W+(?:that|it|this)(?:'s| is| was| should| isn't| wasn't)\b", "correct"),
        (rf"(?:that|it|this)(?:'s| is| was|) (?:not |isn't |wasn't )?an? {_KIND}\b", "correct"),
        (r"(?:(?:no|nope|sorry|oops)\W+)*i (?:meant(?! to (?!say))|said \S+ not)\b", "correct"),
        (r"remind me (?:again )?(?:of )?(?!when (?:i|we)\b.* to |when .* (?:is on|starts)$)"
         r"{question_word}", "ask"),
        (r"remind me (?:of|about) .*(?:{reference}|\bname|\blist|\breminders|\?)$", "ask"),
        (r"remind me\b.* instead$", "change"),
        (r"(?:i said )?remind\b|{remembering}(?! that)", "task"),
        (r"what if\b(?! any\b)|why not\b|why don't (?:we|i)\b|wouldn't it be\b", "idea"),
        (r"(?:(?:can|could|may) (?:i|we)|how about|is it possible to) (?:please )?"
         r"(?:(?:set|add|make|create|have|get) (?:up )?)?an? (?:new )?(?:reminder|event)", "task"),
        (r"(?:how|what) about\b", "idea ask change"),
        (r"is there (?:a|any) way to {dropping} .*{store}", "remove"),
        (r"(?:where|when|what|who|how)(?:'d| did) (?:i|we)\b", "ask"),
        (r"(?:find|figure|work) out\b|look into\b", "task"),
        (r"what (?:an?|i(?:'ve)? learn\w+|worked)\b(?!.*\?)", "note lesson chat"),
        (rf"(?:{_ASKING}).*(?:{{store}}|{{engagement}})", "ask"),
        (_ASKING, "ask discuss chat"),
        (rf"(?:{_SHOWING}) (?!.*\b(?:(?:and|to|then) (?:{{deleting}}|add|set)|new)\b)"
         r".*(?:{store}|{engagement})(?<!meeting)(?<!notes)", "ask"),
        (r"(?:show|tell) me (?!to\b|a joke|at\b)|let me (?:see|hear)\b", "ask"),
        (r"(?:\S+ ){0,8}\S*[✅✔☑✓]\W*$|[✅✔☑✓]", "done"),
        (rf"{{postponing}} .{{0,80}}?\b(?:to|till?|until|back|forward|by) {_A_TIME}(?!'s \w)"
         rf"(?!\.\d\b)",
         "change"),
        (rf"(?:make|change) (?:it|that) (?:to |for |at )?{_A_TIME}", "change"),
        (r"(?:tick|cross|check) (?:off\b|(?:\S+ ){1,5}off(?:$|,| the| my))", "done"),
        (r"mark .{1,80} (?:as )?(?:done|complete|completed|finished|paid|bought)$", "done"),
        (r".*\b(?:tick|cross|check) (?:it|that|them|those|this|that one) off\b", "done"),
        (r"done(?: with\b|:)|#?\d\d?(?:(?:,| and|,? &) \d\d?)* (?:is |are )?done$", "done"),
        (rf"{_UNSAID}(?:\S+ ){{0,5}}?\S+{_IS} {{called_off}}{_AFTERWORD}", "remove"),
        (rf"{_UNSAID}(?:\S+ ){{0,3}}?(?:{{event}}(?: (?:with|on|at) \S+| {{day_word}})? is"
         rf"|{{event_is}}) off{_AFTERWORD}", "remove"),
        (r"{dropping} {pointer}(?:$|,)", "remove"),
        (r"clear (?:out |up )?(?:my (?:day|week|morning|afternoon|evening)|everything|all)\b",
         "remove"),
        (r"(?:.*(?:,|\bso) )?(?:take|knock) .{1,80} (?:off|out of|from) (?:\S+ ){0,3}?"
         r"(?:{store}|shopping)", "remove"),
        (r"(?:shut off|switch off|stop|end) (?:\S+ ){0,4}(?:reminder|alert)s?\b"
         r"|clean (?:\S+ ){0,3}(?:calend[ae]r|list|schedule)$", "remove"),
        (r"(?:remove|delete) (?:(?!{preposition})\S+ ){0,3}{event}(?:$| {preposition}| {day_word})",
         "remove"),
        (r"{dropping} (?:the |my )?(?:\w+ )?(?:notes|items) (?:off|from|in|at|out)\b"
         r"(?!.*{store})", "task"),
        (r"{dropping} (?:\S+ ){0,3}?(?:smoke|fire|car|burglar) alarm", "task"),
        (rf"{{dropping}} (?:{_STORED}{{store}}|.{{1,80}} {_IN_A_STORE})", "remove"),
        (rf"(?:{{deleting}}|clear) {_STORED}{{engagement}}", "remove"),
        (r"cancel .*\b(?:membership|subscription|trial|insurance|order|debit|card|contract)\b",
         "task"),
        (r"(?:cancel|clear) (?:the |my )?(?:{day_word}(?:'s .*)?|\d\d?[ap]m)$", "remove"),
        (r"cancel (?:the |my )?{event}(?: (?:with|at|on|for) .*| {day_word})?$", "remove task"),
        (r"(?:remove|delete|get rid of) (?:the )?{goods}$"
         r"|.*\b(?:be|get) (?:removed|deleted|erased)\b.*{store}"
         r"|.*{store}.* be (?:removed|deleted|erased|cancell?ed)\b|.*, take (?:it|that) off$",
         "remove"),
        (r"cancel (?!.*(?:{event}|{store}|{pointer}|{day_word}|\d|\b(?:all|everything)\b))",
         "task"),
        (r"(?:delete|erase) (?!.*\b(?:my|the|old)\b)", "remove"),
        (r"(?:delete|erase) ", "remove task"),
        (r"(?:reschedule|postpone|snooze) ", "change task"),
        (r"{moving} .* instead$", "change"),
        (rf".*(?:[,.]|\b(?:so|and|please|can)) (?:{{deleting}}|clear) {_STORED}{{store}}",
         "remove"),
        (r"(?!.*\bto (?:delete|clear|erase))(?:\S+ ){1,6}(?:delete|clear|erase) .*{store}",
         "remove"),
        (r"(?:write|jot|note) down\b", "task note item"),
        (r"(?!did ).*\b(?:remind me (?:to|at|on|in|about)|remind me\W*$"
         r"|(?:set|create) (?:up )?an? reminder)\b", "task"),
        (r"(?:set|make|create|add|schedule|put|need|want|give me) (?:up )?(?:me )?"
         r"(?:an? |another |new )(?:\S+ ){0,2}?(?:reminder|alert|alarm)\b", "task"),
        (r"(?:set|create|add|new) (?:up )?(?!the |my )(?:\S+ ){0,3}(?:reminder|alert|alarm)s?\b"
         r"|(?:i|we)(?:'d| would)? (?:need|want|like) (?:an? |another )(?:\S+ )?reminder\b"
         r"|(?:alert|notify|ping|wake) me\b", "task"),
        (r"(?!(?:i )?{needing_to}|{remembering}|(?!{going}){action})"
         r".*(?:{deleting}|no longer need) .*(?:{store}|\w+list\b)"
         r"|{going} .*{store}.* and {deleting}", "remove"),
        (rf"{{adding}} .{{1,200}} (?:to|on|onto|in|into) {_TO_DOS}(?: list)?$", "task"),
        (rf"{{adding}} .{{1,400}} (?:to|on|onto|in|into) {_A_LIST}$", "item"),
        (r".*\b(?:add|put) (?:it|this|that|them) (?:to|on) .*list|update .*list with\b", "item"),
        (r"(?:start|create|make|begin|set up|new) (?:me )?(?:an? )?(?:\S+ ){0,3}?\w*list\b",
         "item task"),
        (r"(?:{shopping_list}|{known_list}|(?:\w+ ){0,2}\w*list) ?:", "item"),
        (r"(?:i'm|we're|we are|i am|we've|we|) ?(?:nearly |almost |all )?{lacking} "
         r"(?:\w+ )?{goods}", "item"),
        (r"(?:draft|compose|write) (?:me )?(?:an? |the )?(?:\w+ ){0,2}?(?:e-?mail|reply)\b",
         "draft"),
        (r"send (?:an? )?(?:e-?)?mail to .*(?:[.,:] |{telling})", "draft"),
        (r"(?:send|shoot|forward) (?:\S+ ){0,4}?(?:e-?mail|mail|reply)\b", "draft task"),
        (r"e-?mail (?:\S+ ){1,4}?(?:and )?(?:say|saying|tell|telling|that|to say|ask|asking)\b",
         "draft"),
        (r"(?:\S+ ){0,8}?{goods}(?:'s| is| are) (?:almost |nearly |all )?{run_out}$", "item"),
        (r"(?:i |we )?(?:just |still |really |also )*(?:need|have|got) to (?!know|see|hear)"
         r"(?!.*(?:{store}|{mail})){action}", "task item"),
        (r"(?:\S+ ){1,5}(?<!\bi )(?<!\bwe )(?:needs?|wants?) (?!{goods})\w+(?<!th)ing\b",
         "task item"),
        (r"(?:\S+ ){1,5}(?:(?:needs?|has|have|is|are) to|must) be (?:\w+ed|{irregular_past})",
         "task"),
        (r"(?:.*[.,] )?(?:next time|never again|in future,? (?!put|file|use))\b"
         r"|.*\b(?:lesson learn(?:ed|t)|learn(?:ed|t) (?:that|the hard))",
         "lesson"),
        (r"(?!{question_word}).*\b(?:have|'ve|we|i) decided\b|.*, decided$", "decision"),
        (r"(?:\S+ ){1,6}due (?:on |by |in |back |next |this |end )*(?:the )?(?:{day_word}|\d)",
         "task person"),
        (r"{buying} .* and {action} (?:it|them)\b", "task"),
        (r"did (?:my|the|some) [^?]*$(?<! yet)", "done ask"),
        (r"{measuring}:? (?:about |was )?\d(?!\d? ?[ap]m)(?!.*{day_word})", "metric"),
        (r"(?!{deciding}|{suggesting}|{learning})[^,]+, (?:i |we )?(?:need to|gotta) ", "task"),
        (r"help me remember to\b", "task"),
        (r".*[,.] help me (?:think|decide|choose|plan|work)", "discuss"),
        (r"help me (?!write|draft|remember)", "discuss"),
        (r"(?:still )?waiting (?:on|for|to hear)\b", "task"),
    )
]  # fmt: skip

# These kinds act on what is stored or leave the text unfiled, so resemblance is not enough.
_EVIDENCE = {
    "remove": Phrase(
        r"(?:^|[,.] |\b(?:so|and|to|just|please|can) ){dropping}|{unwanted}"
        r"|^(?:clean|no more)\b.*{store}|{deleting}.*{store}"
        r"|\b(?:take|cross|get) .{0,80}\b(?:off|out)\b|to trash"
        r"|(?:skip|cut|stop|end|lose) .{0,80}(?:{store}|\bone\b)"
    ),
    "change": Phrase(r"{moving}|{rescheduled}|priorit|can wait|^#?\d\d? to "),
    "correct": Phrase(
        r"^(?:\S+ ){0,3}{correcting}|^(?!don't {plain_action} (?!me\b)){instructing}"
        r"|{about_replies}|\b(?:means?|not)\b|^\*"
        r"|\bwith an? \w$"
    ),
    "draft": Phrase(r"{mail}|^(?:draft|write|compose|forward)\b|\ba line\b"),
    "ask": Phrase(
        r"\?|{question_word}|^{auxiliary}|^any|^{looking}"
        r"|^(?!{action}).*(?:{store}|{engagement})"
        r"|\b(?:remember|remind|forget|forgot|know|my \w+ plan|planned|scheduled|to do)\b"
    ),
    "discuss": Phrase(r"\?|{question_word}|^{auxiliary}|{pondering}"),
}
# People give the bot a name of their own: "Jeeves, what's on today".
_ADDRESS = Phrase(r"\w+(?:[,:] | (?=what|show|tell|remind|cancel|delete|remove))(?<!^to )(?<!^i )")
_FINISHED = Phrase(r"{finishing}|[✅✔☑✓]|\b(?:off|out|\w{3,}ed)\b")
_STILL_ON = Phrase(r"\b(?:not|isn't|wasn't|hasn't been) (?:{called_off}|off\b)")
_UNFINISHED = Phrase(r"\b(?:not|never|nearly|almost|haven't|hasn't|didn't|isn't|wasn't|to be)\b")


def settled_kinds(text: str) -> frozenset[str]:
    """The kinds that the form of `text` allows; empty when its form says nothing."""
    kinds = _kinds_of_form(text)
    if not kinds and (address := _ADDRESS.match(text)):
        return _kinds_of_form(text[address.end() :]) & {"ask", "remove", "draft", "task", "item"}
    return kinds


def _kinds_of_form(text: str) -> frozenset[str]:
    return next((kinds for form, kinds in _FORMS if form.match(text)), frozenset())


def has_evidence(kind: str, text: str) -> bool:
    if kind == "done":
        past = _FINISHED.search(text) or any(map(is_past, words_of(text)))
        return bool(past) and not _UNFINISHED.search(text)
    if kind == "remove" and _STILL_ON.search(text):
        return False
    return kind not in _EVIDENCE or bool(_EVIDENCE[kind].search(text))
