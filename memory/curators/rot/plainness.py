"""Whether a finding is plain enough to interrupt the owner with."""

from memory.curators.rot.finding import Finding
from memory.curators.rot.reading.topics import terms_in
from mind.curating import changes, stance


def is_plain(finding: Finding) -> bool:
    """The clause that tells of the change speaks of nothing but the stored thing and its new value.

    Most wrong findings have a word left over: "sold the van seats", "sent a letter".
    """
    claim, news = finding.claim, finding.news
    if news is None or news.line.box:
        return True
    swap = changes.replacement_in(news.text)
    values = " ".join([swap.value if swap else "", *(change.value for change in news.changes)])
    known = claim.topic.every | news.topic.names | news.topic.people | terms_in(values)
    parts = stance.clauses(news.text)
    telling = max(parts, key=lambda part: len(terms_in(part) & claim.topic.every), default="")
    rest = news.topic_without(within=changes.from_its_first_sign(telling))
    return rest.weight(rest.words - known) < 1
