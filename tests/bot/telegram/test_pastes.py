import pytest

PASTE = "".join(f"{number:05}," for number in range(1700))  # two and a half messages
PATIENT = 60


async def texts(home):
    return [message.text for message in await home.catch_up()]


@pytest.mark.pitfall("Each piece of a long paste is taken for a message.")
async def test_a_paste_is_rejoined_as_its_parts_trickle_in(home, telegram, owner):
    async with home.listening(paste_gap=PATIENT):
        for start in range(0, len(PASTE), 4096):
            assert await home.stored() == []
            owner.says(PASTE[start : start + 4096])
            if start < 8192:
                await home.polls(3)
        [message] = await home.settled()
    assert (message.text, message.platform_id) == (PASTE, "424242:1")


async def test_a_stop_in_mid_paste_loses_nothing(home, telegram, owner):
    owner.says("before")
    owner.says(PASTE[:4096])
    async with home.listening(paste_gap=PATIENT):
        await home.polls(3)
    assert len(telegram.pending) == 1
    owner.pastes(PASTE[4096:])
    assert await texts(home) == ["before", PASTE]


async def test_a_paste_that_straddles_two_batches_of_a_backlog(home, telegram, owner):
    for _ in range(99):
        telegram.stranger().says("noise")
    owner.pastes(PASTE)
    owner.says("after")
    assert [message.text for message in await home.catch_up(paste_gap=PATIENT)] == [PASTE, "after"]


async def test_a_long_message_that_nothing_follows_is_stored(home, owner):
    owner.says("x" * 4096)
    assert await texts(home) == ["x" * 4096]


async def test_white_space_trimmed_at_the_cut_is_put_back(home, owner):
    lines, words = "a line\n" * 550 + "last", "word " * 770 + "last"
    for first in (lines, words):
        owner.says(first)
        owner.says("more " * 60 + "end")
    rest = "more " * 60 + "end"
    assert await texts(home) == [f"{lines}\n{rest}", f"{words} {rest}"]


async def test_neighbours_that_are_not_a_paste_stay_apart(home, owner):
    full = "x" * 4096
    owner.says(full, date=1000)
    owner.says("a minute later", date=1060)
    owner.says(full)
    owner.forwards("someone else's words")
    owner.says(full)
    owner.says("/undo")
    owner.says("x" * 2500)
    owner.says("would have fitted")
    assert len(await texts(home)) == 8


async def test_editing_one_part_never_replaces_the_whole_paste(home, owner):
    first, *_ = owner.pastes(PASTE)
    owner.edits(first, "mended")
    paste, edit = await home.catch_up()
    assert edit.text == "mended"
    assert edit.platform_id != paste.platform_id
