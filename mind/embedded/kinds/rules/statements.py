"""Rules for things that are told rather than ordered."""

from mind.embedded.kinds.rules.parts import Rule

_SOMEONE = r"(?:my )?(?:{relation}|{first_name}|(?!it|that|what)\w+'s(?= (?:now|still|on|taking) ))"
_DOSE = r"\d[\d.]* ?(?:mg|mcg|ml|iu|units|tablets?|puffs?)\b"
_UNTIMED = r"(?!.*(?:\?|{day_word}|\bat \d|\d ?[ap]m\b|remind|{needing_to}))"

# Something has run out, or wants doing.
NEEDS = (
    Rule(
        "the rice is nearly gone",
        "item",
        r"(?:\S+ ){0,8}?{goods}(?:'s| is| are) (?:almost |nearly |all )?{run_out}$",
    ),
    Rule(
        "I need to ring the bank",
        "task item",
        r"(?:i |we )?(?:just |still |really |also )*(?:need|have|got) to (?!know|see|hear)"
        r"(?!.*(?:{store}|{mail})){action}",
    ),
    Rule(
        "I have a meeting at noon",
        "task",
        r"(?:i|we)(?: have|'ve got| have got| got) an? (?:\S+ ){0,2}?{event}"
        r"(?=.*(?:{day_word}|\bat \d))(?!.*(?:\?|{question_word}|{past_word}))",
    ),
    Rule(
        "the hedge needs cutting",
        "task item",
        r"(?:\S+ ){1,5}(?<!\bi )(?<!\bwe )(?:needs?|wants?) (?!{goods})\w+(?<!th)ing\b",
    ),
    Rule("Leo needs new boots", "task item", rf"{_SOMEONE} needs (?:an? |some )?(?:new|bigger) "),
    Rule(
        "the form has to be signed",
        "task",
        r"(?:\S+ ){1,5}(?:(?:needs?|has|have|is|are) to|must) be (?:\w+ed|{irregular_past})",
    ),
    Rule(
        "wrong size shoes, return them",
        "task",
        r"(?!{learning})[^,]{1,60}, {plain_action} (?:it|them)(?: back)?$",
    ),
    Rule(
        "take pills twice a day",
        "task",
        r"{plain_action} .{1,40} (?:once|twice|\w+ times) (?:a|per) (?:day|week|month)$",
    ),
    Rule("our anniversary is 12 June", "task", r"(?:our|my) (?:wedding )?anniversary\b.*\d"),
)

# A lesson or a decision that shows itself partway through.
THOUGHTS = (
    Rule(
        "burnt the rice, next time use a timer",
        "lesson",
        r"(?:.*[.,] )?(?:next time|never again|in future,? (?!put|file|use))\b"
        r"|.*\b(?:lesson learn(?:ed|t)|learn(?:ed|t) (?:that|the hard))",
    ),
    Rule(
        "after all that we decided to stay",
        "decision",
        r"(?!{question_word}).*\b(?:have|'ve|we|i) decided\b|.*, decided$",
    ),
)

# Deadlines, deeds, numbers and feelings.
FACTS = (
    Rule(
        "rent due on the 1st",
        "task person",
        r"(?:\S+ ){1,6}due (?:on |by |in |back |next |this |end )*(?:the )?(?:{day_word}|\d)",
    ),
    Rule("buy a card and post it", "task", r"{buying} .* and {action} (?:it|them)\b"),
    Rule(
        "sent Globex an email about the invoice",
        "done",
        r"(?:i )?(?:just )?sent (?:\S+ ){1,3}(?:e-?mail|text|message)\b(?!.*\?)",
    ),
    Rule(
        "Gran takes 5mg of ramipril",
        "person",
        rf"{_SOMEONE}(?: is| now| still)* (?:takes|taking|on) (?:\w+ )?{_DOSE}{_UNTIMED}",
    ),
    Rule(
        "I take 5mg of ramipril",
        "note",
        rf"i(?:'m| am)?(?: now| still)? (?:take|taking|on) (?:\w+ )?{_DOSE}{_UNTIMED}",
    ),
    Rule(
        "Gran lives in Leeds",
        "person",
        rf"{_SOMEONE}(?: now| still)? (?:lives|works|studies|teaches|wears|speaks|owns) {_UNTIMED}",
    ),
    Rule(
        "we have a gym membership",
        "note",
        r"(?:i|we)(?: have|'ve got| have got| own) an? (?:\S+ ){0,3}?"
        r"(?:subscription|membership|account|policy|licen[cs]e|warranty|pass|mortgage)"
        r"(?: (?:with|at) \w+(?: \w+)?)?$",
    ),
    Rule(
        "ask the nurse about the rash",
        "task",
        r"ask (?!me\b|you\b)(?:\S+ ){1,3}(?:about|abt|re) (?!.*(?:\?|{mail}))",
    ),
    Rule("did the dishes", "done ask", r"did (?:my|the|some) [^?]*$(?<! yet)"),
    Rule("slept 5h", "metric", r"{measuring}:? (?:about |was )?\d(?!\d? ?[ap]m)(?!.*{day_word})"),
    Rule(
        "revenue feb $12,400",
        "metric",
        r"(?:revenue|sales|profit|income|mrr|savings|turnover)(?: \w+){0,2}:? [$£€₹]?\d[\d,.]*k?$",
    ),
    Rule(
        "Jo 07700 900123", "person", r"(?:{first_name}|{relation})(?: \w+)?:? \+?(?:\d[ -]?){7,15}$"
    ),
    Rule(
        "school closed 15-19 feb",
        "note",
        r"(?:\w+ ){1,2}(?:closed|shut) (?:on |from |until )?(?:\d|{day_word})",
    ),
    Rule(
        "I'm going to Paris in June",
        "note",
        r"(?:i'm|we're|i am|we are) (?:going|off|flying) to (?!{action})\w+ in {month}$",
    ),
    Rule(
        "love the new school",
        "note",
        r"(?:love|loving|hate|hating) (?:the|my|our) (?!{learning})[\w ]+$",
    ),
    Rule(
        "the gate sticks, need to oil it",
        "task",
        r"(?!{deciding}|{suggesting}|{learning})[^,]+, (?:i |we )?(?:need to|gotta) ",
    ),
)

# Help is asked for, or awaited.
HELP = (
    Rule(
        "help me remember to stretch", "task", r"help me (?:remember|(?:to )?not (?:to )?forget)\b"
    ),
    Rule(
        "two offers came in, help me decide",
        "discuss",
        r".*[,.] help me (?:think|decide|choose|plan|work)",
    ),
    Rule("help me plan Saturday", "discuss", r"help me (?!write|draft|remember)"),
    Rule("waiting on Jo for the quote", "task", r"(?:still )?waiting (?:on|for|to hear)\b"),
)
