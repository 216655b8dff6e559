"""The first five weeks of the year that `python -m benchmarks.year` rehearses."""

from benchmarks.year import rehearse, unanswered


async def test_no_line_of_the_desk_is_lost_and_every_fact_is_still_found(chat):
    chat.write("agent_brain/concepts/kilns.md", "# Kilns\n\n- 2026-06-01 The kiln fires at 1240\n")
    year = await rehearse(chat, days=38)
    await chat.say("/monthly")
    assert list(chat.vault.glob("logs/archive/2027-01/*.md"))
    assert list(chat.vault.glob("agent_brain/archive/concepts/kilns.md"))
    year.facts.append(("what does the kiln fire at?", "1240"))
    assert year.lines_lost == []
    assert len(year.facts) > 20
    assert await unanswered(chat, year) == []
