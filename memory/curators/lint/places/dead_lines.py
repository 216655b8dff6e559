"""Lines of an index whose file is gone."""

import posixpath
from collections.abc import Iterator

from memory.curators.lint.findings import about_line, from_each, opening_of
from memory.curators.lint.links.dead import repointed
from memory.curators.lint.links.listings import Listing
from memory.curators.lint.places.archives import across_the_archive
from memory.curators.lint.survey import Survey
from memory.proposals.proposal import Check, Proposal


def dead_index_lines(survey: Survey) -> Iterator[Proposal]:
    dead = (one for lines in survey.listings.values() for one in lines if one.link.path is None)
    return from_each(dead, lambda listing: _mended(listing, survey))


def _mended(listing: Listing, survey: Survey) -> Iterator[Proposal]:
    index, link = listing.index, listing.link
    if across_the_archive(listing, survey) or survey.awaits_a_move(link):
        return
    path = survey.targets.successor(link.target, index.path)
    if path and path not in survey.listed[index.path]:
        has_only_moved = path in survey.targets.called(posixpath.basename(link.target))
        yield about_line(
            Check.DEAD_INDEX_LINE,
            index,
            link.line,
            repointed(listing.line, link, path),
            also=opening_of(survey.notes[path]) if path in survey.notes else [],
            confidence="high" if has_only_moved else "medium",
            mechanical=has_only_moved,
        )
    else:
        # Words beside the link may be all that is left of the note.
        yield about_line(Check.DEAD_INDEX_LINE, index, link.line, "", mechanical=not listing.remark)
