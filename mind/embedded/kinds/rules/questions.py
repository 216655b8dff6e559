"""Rules for questions, and for what only looks like one."""

from mind.embedded.kinds.rules.parts import ASKING, SHOWING, Rule

# Worded as a question, meant as something else.
SEEMING = (
    Rule(
        "what if we sold the van",
        "idea",
        r"what if\b(?! any\b)|why not\b|why don't (?:we|i)\b|wouldn't it be\b",
    ),
    Rule(
        "could I get a reminder at noon",
        "task",
        r"(?:(?:can|could|may) (?:i|we)|how about|is it possible to|is there a way to) (?:please )?"
        r"(?:(?:set|add|make|create|have|get|schedule|put)\w* (?:up )?)?an? (?:new )?"
        r"(?:reminder|event|alert|{engagement})",
    ),
    Rule(
        "can I put tea on the list",
        "item task",
        r"(?:(?:can|could|may) (?:i|we)|is it possible to) (?:please )?(?:{adding}|make|start"
        r"|create) .*{store}",
    ),
    Rule(
        "see if tea is on the list and if not add it",
        "item",
        r".*\blist\b.*\bif (?:not|it isn't|it's not|it is not),? (?:then |please )*{adding}",
    ),
    Rule("how about a picnic", "idea ask change", r"(?:how|what) about\b"),
    Rule(
        "is it possible to empty the packing list",
        "remove",
        r"(?:is there \w+ way to|is it possible to|(?:can|could|may) (?:i|we)|how do i)"
        r" {dropping} .*(?:{store}|{engagement})",
    ),
)

# A question word or a turned-round verb, with the look-alikes that must precede them.
ASKING_OUTRIGHT = (
    Rule("where did I park", "ask", r"(?:where|when|what|who|how)(?:'d| did) (?:i|we)\b"),
    Rule(
        "find out if I have a meeting at noon",
        "ask",
        r"find out (?:if|whether|what) .*(?:\bi have\b|\bmy (?:\w+ ){0,2}{store})",
    ),
    Rule("find out when the pool opens", "task", r"(?:find|figure|work) out\b|look into\b"),
    Rule("what a day", "note lesson chat", r"what (?:an?|i(?:'ve)? learn\w+|worked)\b(?!.*\?)"),
    Rule("what's on the packing list", "ask", rf"(?:{ASKING}).*(?:{{store}}|{{engagement}})"),
    Rule("why is the sky blue", "ask discuss chat", ASKING),
)

# An order to show what is stored.
SHOWING_THINGS = (
    Rule(
        "read out the packing list",
        "ask",
        rf"(?:{SHOWING}) (?!.*\b(?:(?:and|to|then) (?:{{deleting}}|add|set)|new)\b)"
        r".*(?:{store}|{engagement})(?<!meeting)(?<!notes)",
    ),
    Rule(
        "I'd like to know about the next meeting",
        "ask",
        r"i(?:'d| would)? (?:want|need|like) to (?:know|hear)\b.*(?:{store}|{engagement})"
        r"|i (?:want|need) (?:my|the) (?:\w+ )?(?:list of|reminders|schedule|agenda)\b"
        r"(?!.*{dropped})",
    ),
    Rule(
        "I may have set a reminder, did I",
        "ask",
        r".*(?:{store}|{engagement}|\bremember\b|\bremind).*[,.] "
        r"(?:(?:did|do|have) i|can you check|what (?:is|was|are|were) (?:it|they)|(?:read|list) "
        r"(?:it|them)"
        r"(?: back| out)?(?: to me)?)\W*$",
    ),
    Rule(
        "tell me about the boiler",
        "ask",
        r"(?:show|tell) me (?!to\b|a joke|at\b|(?:on |in )?(?:{day_word}|\d).* to {action})"
        r"|let me (?:see|hear)\b",
    ),
    Rule(
        "I wonder whether tea is on the list",
        "ask",
        r"(?:check|look|let me know|i wonder|i(?:'m| am| was) wondering|confirm|verify|not sure)"
        r"(?: \S+){0,5}? (?:if|whether|what|which) (?!.*\b(?:add|put|remind me)\b)"
        r".*(?:{store}|{engagement})",
    ),
)
