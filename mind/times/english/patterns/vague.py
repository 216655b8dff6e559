"""Times that no clock can tell: "later", "when I get home", "after the meeting"."""

from mind.times.english.rules import Hit, Reading, Rules, Standing
from mind.times.english.words import word_set
from mind.times.parts import TimeParts

rules = Rules()

_UNCLEAR = TimeParts(unclear=True)
# After these, "when" asks for a time and "after" is half of a verb.
_NO_CONDITION_AFTER = word_set(
    "know knows knew ask check see out remember forget wonder decide confirm about of is was "
    "look looks looking looked named"
)


@rules.reads(
    r"later(?: on)?|soon|shortly|sometime(?: soon| later)?|at some point"
    r"|in a (?:little )?(?:bit|while|moment|seconds)"
)
def some_time(hit: Hit) -> Reading | None:
    is_in_a_phrase = hit.before in ("day", "week", "month", "year", "no", "or", "a", "the", "as")
    if is_in_a_phrase or not hit.is_unclaimed:
        return None
    return Reading(_UNCLEAR, Standing.VAGUE)


@rules.reads(
    r"(?:this|next|by|before|until|in the|over the) (?:spring|summer|autumn|winter)",
    r"(?:over|for) the (?:next|coming) (?:few|couple(?: of)?) (?:day|week)",
    r"on the hour",
)
def some_stretch(hit: Hit) -> Reading | None:
    return Reading(_UNCLEAR, Standing.VAGUE) if hit.is_unclaimed else None


@rules.reads(
    r"at (?:half|(?:a )?quarter|[12]?[05]) (?:past|to(?= [.,] | $))(?! \d| noon| midnight)"
)
def minutes_of_no_hour(hit: Hit) -> Reading:
    return Reading(_UNCLEAR)


@rules.reads(
    r"(?:when|whenever|once|as soon as|next time|after|before) "
    r"(?:i|i'm|im|i've|we|we're|he|he's|she|she's|they|they're|it|it's)",
    r"(?:when|once|as soon as) (?:the |my )?[a-z]+ "
    r"(?:is|are|gets|arrives|comes|lands|opens|ends|finishes|calls|replies)",
    r"(?:after|before) (?:(?:the|my|our) [a-z]+|work|school|class|dinner|breakfast|lunch|bed|gym)",
    r"on (?:the|my) way (?:home|back|to)",
)
def on_a_condition(hit: Hit) -> Reading | None:
    asks_when = hit.clause.word(hit.start) == "when" and hit.two_before == "ask"
    if hit.before in _NO_CONDITION_AFTER or asks_when:
        return None
    return Reading(_UNCLEAR, Standing.CONDITION)
