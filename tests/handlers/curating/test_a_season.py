"""The first two months of the year that `python -m benchmarks.year` rehearses."""

from benchmarks.year import rehearse, unanswered


async def test_no_line_of_the_desk_is_lost_and_every_fact_is_still_found(chat):
    year = await rehearse(chat, days=58)
    assert list(chat.vault.glob("logs/archive/2027-01/*.md"))
    assert list(chat.vault.glob("agent_brain/archive/people/*.md"))
    assert year.lines_lost == []
    assert len(year.facts) > 30
    assert await unanswered(chat, year) == []
