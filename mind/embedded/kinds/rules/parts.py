"""What a rule is, and the pieces of pattern that several share."""

from mind.embedded.words import Phrase


class Rule:
    """A text that opens as `template` does is one of `kinds`, among which the classifier picks.

    A test holds each rule to its `example`, so one that an earlier rule hides is found out.
    """

    def __init__(self, example: str, kinds: str, template: str) -> None:
        self.example = example
        self.kinds = frozenset(kinds.split())
        self.form = Phrase(template)


# "…the vet reminder", but not "…the table for the meeting".
STORED = r"(?:(?!{preposition}|{conjunction})\S+ (?:of |- )?){0,7}?"
IN_A_STORE = r"(?:from|off|on|in|out of|of) (?:\S+ ){0,4}?{store}"
A_LIST = r"(?:\S+ ){0,4}?(?:\w*lists?|shopping|groceries)\b"
TO_DOS = r"(?:my |the |our )?(?:list of )?(?:{task_list}|calend[ae]r|diary|schedule|agenda)"
KIND = r"(?:task|job|to-?do|reminder|idea|note|decision|lesson|metric|item|shopping|question)"
A_TIME = (
    r"(?:(?:next|this|the|an?|half|about) )*"
    r"(?:{day_word}|{month}|\d|(?:week|month|hour|day|morning|afternoon|evening|later)\b)"
)
# Not a question, an order, a condition or a denial.
PLAINLY_TOLD = (
    r"(?!{subject}|{question_word}|{auxiliary}|{subordinator}|{plain_action} |remind"
    r"|.*\b(?:if|that|whether|isn't|wasn't|hasn't)\b)"
)
IS = r"(?:['’]s(?: been)?| is| are| was| got| has been| have been|)(?<!\bnot)"
AFTERWORD = r"(?: (?:for |on |this |next )?(?:{day_word}|week|now))?[!.]*$"
ASKING = (
    r"(?:what|whats|wats?|where|wheres|who|whos|whose|which|how|hows|why|whens)\b"
    r"|when(?:'s| {auxiliary})|(?:did|do|have|am|was|will) ?i\b|(?:do|did|have) (?:we|you)\b"
    r"|did (?:the \w+|\w+) (?:ever|get|say)\b|(?:is|are|does)\b"
    r"|(?:was|were|has) (?:there|the|it|my)\b|will (?:there|the|an?|my)\b"
)
SHOWING = (
    r"show|display|view|recite|read|list(?! an? )|count|pull up|bring up|give me (?!an? )\S+"
    r"|tell me"
    r"|repeat(?! this| that|.* every )|provide|speak(?! to| with)|brief me|see (?:if|whether|what)"
    r"|send me (?!an? )\w+"
    r"|check(?! off)|go (?:over|through)|i (?:want|need|would like) to (?:see|hear|know)"
)
