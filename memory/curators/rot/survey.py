"""One reading of the whole vault: what it holds to be true, and what has been said since."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from memory.curators.rot.checks.age import passed_date, step_left, step_of
from memory.curators.rot.comparison import Pair, findings_in, likely_pairs, standing
from memory.curators.rot.finding import Finding
from memory.curators.rot.plainness import is_doubtful
from memory.curators.rot.text.lines import is_a_person, is_read, lines_of
from memory.curators.rot.text.sources import read_logs, sensed_lines
from memory.curators.rot.text.statements import News, Statement, claims_in, news_in
from memory.curators.rot.text.topics import Names, Terms, terms_in
from memory.curators.world import World
from memory.proposals.proposal import Check
from memory.vault import layout
from memory.vault.markdown.document import name_in
from mind.claims.dates import day_in
from mind.text.phrases import is_in

_LOOK_BACK = dt.timedelta(days=400)
_MOST_NEWS = 4_000  # the latest; older ones have been through earlier passes
_MOST_ENCODED = 200  # pairs
_ALIKE = 0.5
_AT_REST = re.compile(
    r"(?i)status: ['\"]?(?:done|complete|finished|dropped|paused|archived|cancel|on.hold|someday)"
)


def names_in(paths: Iterable[str]) -> Names:
    names = (name_in(path).lower().split() for path in set(paths) if is_a_person(path))
    return Counter(w for name in names for w in name if w != "index" and not is_in("honorific", w))


class Survey:
    def __init__(self, world: World, since: dt.date | None = None) -> None:
        """With `since`, only the news from that day on is read."""
        self._world = world
        self._encoded = 0
        vault, first = world.vault, world.today - _LOOK_BACK
        paths = vault.paths()
        days = (p for p in paths if layout.within(p, layout.LOGS) and (day_in(p) or first) > first)
        logs = read_logs(vault.documents(list(days)))
        notes = vault.documents([path for path in paths if is_read(path)])
        self._lines = [line for note in notes for line in lines_of(note, logs.orders)]
        # "Cancel the gym" is something to do, and no news until it is ticked.
        to_do = {line.entry.id for line in self._lines if line.box == " "}
        said = (
            line
            for line in logs.said
            if not (line.moment and to_do.issuperset(logs.filed_as.get(line.moment, [""])))
        )
        dated = [*self._lines, *said, *sensed_lines(world, first)]
        dated = [
            line for line in dated if line.is_stamped and line.day and line.day >= (since or first)
        ]
        latest = sorted(dated, key=lambda line: line.day or first)[-_MOST_NEWS:]
        known = names_in(paths)
        self._claims = [claim for line in self._lines for claim in claims_in(line, known)]
        self._news: list[News] = [news for line in latest for news in news_in(line, known)]

    @cached_property
    def pairs(self) -> list[Pair]:
        return list(likely_pairs(self._claims, self._news, self._world.today))

    def findings(self) -> list[Finding]:
        today = self._world.today
        resting = {
            line.path for line in self._lines if _AT_REST.match(line.markdown.replace("*", ""))
        }
        planned = [
            terms_in(line.markdown)
            for line in self._lines
            if line.box == " " and not line.is_lasting
        ]
        aged = [passed_date(claim, today) for claim in self._claims]
        steps = (
            step_left(claim, today) for claim in self._claims if claim.line.path not in resting
        )
        aged += [step for step in steps if step and not _is_among(step.claim, planned)]
        # A value in doubt may still be the latest, and then no earlier one is to be proposed.
        told = (
            one
            for one in findings_in(self.pairs)
            if one.confirms or one.check is Check.CONTRADICTION or not is_doubtful(one)
        )
        latest = standing([*told, *filter(None, aged)], self._is_borne_out)
        found = [one for one in latest if not is_doubtful(one)]
        order = list(Check)
        return sorted(
            found,
            key=lambda one: (
                order.index(one.check),
                one.claim.line.path,
                one.claim.line.entry.line,
            ),
        )

    def _is_borne_out(self, finding: Finding) -> bool:
        encoder = self._world.encoder
        if finding.news is None or not encoder.ready or self._encoded >= _MOST_ENCODED:
            return False
        self._encoded += 1
        old, new = encoder.encode([finding.claim.text, finding.news.text])
        return float(old @ new) >= _ALIKE


def _is_among(claim: Statement, tasks: list[Terms]) -> bool:
    """A step that is an open task is the briefing's business."""
    step = step_of(claim)
    return step is not None and any(step.share_in(task) > 0.6 for task in tasks)
