"""Whether a finding is plain enough to put to the owner."""

from memory.curators.rot.finding import Finding
from memory.curators.rot.text.topics import terms_in
from memory.proposals.proposal import Check
from mind.claims import changes, replacements, stance


def is_plain(finding: Finding) -> bool:
    """The clause that tells of the change speaks of nothing but the stored thing and its new value.

    Most wrong findings have a word left over: "sold the van seats", "sent a letter".
    """
    claim, news = finding.claim, finding.news
    if news is None or news.line.box:
        return True
    swap = replacements.replacement_in(news.text)
    values = " ".join([swap.value if swap else "", *(change.value for change in news.changes)])
    known = claim.topic.every | news.topic.people | terms_in(values)
    if finding.check is not Check.CONTRADICTION:
        known |= news.topic.names  # whoever approved it. Wren's quote is another quote
    parts = stance.clauses(news.text)
    telling = max(parts, key=lambda part: len(terms_in(part) & claim.topic.every), default="")
    rest = news.topic_without(within=changes.from_its_first_sign(telling))
    if not (rest.words - rest.people) & claim.topic.words:
        # "The council's newsletter came" leaves a word over, as "the fitter fixed it" does not.
        rest = news.topic_without(within=changes.without_signs(telling))
    return rest.weight(rest.words - known) < 1


def is_doubtful(finding: Finding) -> bool:
    """Where a person's details change, the words around may be what they will."""
    return finding.check in (Check.STATUS_DRIFT, Check.CONTRADICTION) and not is_plain(finding)
