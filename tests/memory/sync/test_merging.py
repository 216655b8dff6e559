"""One file that both sides changed."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from memory.merge.files import merge_file
from memory.proposals.docket import PROPOSALS
from memory.vault.markdown.document import Document


def merged(*versions, path="user/inbox.md"):
    """Lines are parted by bars. Gives the same, and the kinds of what the owner is told."""
    contents = (one and f"{one}|".replace("|", "\n").encode() for one in versions)
    content, clashes = merge_file(path, *contents)
    text = re.sub(r"\^[0-9a-f]{6}\b", "^new", content.decode())
    return text.replace("\n", "|").removesuffix("|"), [clash.kind for clash in clashes]


@pytest.mark.parametrize(
    ("base", "here", "there", "result"),
    [
        ("- tea|- rice", "- green tea|- rice", "- tea|- wild rice", "- green tea|- wild rice"),
        ("- a", "- a|- same|- b", "- a|- same", "- a|- same|- b"),
        ("- a|- x", "- a|- same", "- a|- x|- same", "- a|- same"),
        ("- secret|- a", "- a", "- secret|- a|- b", "- a|- b"),
        ("- met Sam ^s|- a", "- a", "- met [[Sam]] ^s|- a", "- a"),
        ("# T", "# T||## New||- a", "# T||## New||- b", "# T||## New||- b|- a"),
        ("- a", "- a|- b", "- a||## Later||- c", "- a|- b||## Later||- c"),
        ("- a", "- a|  - child", "- a|- b", "- a|  - child|- b"),
        ("a", "a|```|x||y|```", "a|```|z||y|```", "a|```|z||y|```|```|x||y|```"),
        (
            "- a|- b|# Done|- c",
            "- a|- b|- d|# Done|- c",
            "- a|# Done|- c|- b",
            "- a|- d|# Done|- c|- b",
        ),
        (
            "- [ ] a ^k",
            "- [x] a ✅ 2027-01-05 ^k",
            "- [x] a ✅ 2027-01-04 ^k",
            "- [x] a ✅ 2027-01-04 ^k",
        ),
        ("- Next: a ^now-1", "- Next: b ^now-1", "- Next: c ^now-1", "- Next: b ^now-1"),
        (
            "- Last contact: 2027-01-01",
            "- Last contact: 2027-01-02",
            "- Last contact: 2027-01-03",
            "- Last contact: 2027-01-03",
        ),
        (
            "---|tags:|- a|---",
            "---|tags:|- a|- b|---",
            "---|tags:|- c|x: 1|---",
            "---|tags:|- b|- c|x: 1|---",
        ),
    ],
)
def test_what_merges_without_a_word(base, here, there, result):
    assert merged(base, here, there) == (result, [])


def test_a_task_ticked_on_one_side_and_put_off_on_the_other_is_closed():
    assert merged(
        "- [ ] a 📅 2027-01-04 ^k", "- [ ] a 📅 2027-01-09 ^k", "- [x] a 📅 2027-01-04 ^k"
    ) == (
        "- [x] a 📅 2027-01-09 ^k|- [x] a 📅 2027-01-04 ^new",
        ["ticked"],
    )


@pytest.mark.parametrize("here", ["- [ ] {}11 ^k", "- [ ] {}13|- [x] {}04 ✅ 2027-01-06 ^k"])
@pytest.mark.parametrize("there", ["- [ ] {}18 ^k", "- [ ] {}11|- [x] {}04 ✅ 2027-01-04 ^k"])
def test_a_repeat_ticked_on_both_sides_goes_on_once(here, there):
    versions = ("- [ ] {}04 ^k", here, there)
    text, _ = merged(*(one.replace("{}", "Bins 🔁 every week 📅 2027-01-") for one in versions))
    assert (text.count("[ ]"), text.count("^k")) == (1, 1)


def test_a_task_typed_in_the_place_of_a_ticked_one_stays_open():
    text, _ = merged("- [ ] Call mum", "- [x] Call mum", "- [ ] Call dad")
    assert text == "- [x] Call mum|- [ ] Call dad"


def test_a_header_stays_valid_and_holds_both_values():
    text, told = merged(*(f"---|status: {word}|---|# T" for word in ("seed", "ready", "dropped")))
    assert (text, told) == ("---|status: ready|# status: dropped|---|# T", ["header"])
    assert Document("a.md", text.replace("|", "\n").encode()).header == {"status": "ready"}


def test_generated_files_stay_valid():
    lists = [json.dumps({"proposals": [{"key": k} for k in keys]}) for keys in ("ab", "bc", "abd")]
    text, told = merged(*lists, path=PROPOSALS)
    assert ([one["key"] for one in json.loads(text.replace("|", ""))["proposals"]], told) == (
        list("bcd"),
        [],
    )
    assert merged("a|b", "b|c", "a|b|d", path=".jotkeep-shipped") == ("b|c|d", [])
    days = ("# Logs|- [[2027-01-04]] tea", "# Logs|- [[2027-01-04]] rice")
    assert merged("# Logs", *days, path="logs/index.md") == (days[0], [])


def test_a_file_keeps_its_byte_order_mark_line_ends_and_stray_bytes():
    base = b"\xef\xbb\xbf- a\r\n- b"
    content, _ = merge_file("a.md", base, base + b"\r\n- c", base.replace(b"a", b"\xff a"))
    assert content == b"\xef\xbb\xbf- \xff a\r\n- b\r\n- c"
    # Also against a second home's file of the same name.
    assert merge_file("a.md", None, b"- b\n", b"- a\r\n")[0] == b"- a\r\n- b\r\n"


SHAPES = ["- {}", "- [ ] {}", "- {} ^id{}", "  - {}", "  {}", "## {}", "{}", "- 09:00 me: {}"]
EDITS = st.lists(
    st.tuples(
        st.sampled_from(["add", "gap", "change", "delete", "move"]),
        st.integers(0, 20),
        st.sampled_from(SHAPES),
    ),
    max_size=6,
)


def edited(lines, edits, side):
    lines = list(lines)
    for number, (what, place, shape) in enumerate(edits):
        word, at = f"{side}{number}w", place % (len(lines) or 1)
        if what in ("add", "gap") or not lines:
            lines.insert(place % (len(lines) + 1), shape.format(word, word) * (what != "gap"))
        elif what == "change":
            lines[at] = re.sub(r"\w+\dw", rf"\g<0> {word}", lines[at], count=1)
        else:
            line = lines.pop(at)
            lines[place // 3 : place // 3] = [line] * (what == "move")
    return lines


@given(
    st.lists(st.sampled_from(SHAPES), max_size=8), EDITS, EDITS, st.sampled_from(["logs", "user"])
)
def test_no_line_that_either_side_added_or_changed_is_lost(shapes, ours, theirs, folder):
    base = ["# T", *(shape.format(f"base{n}w", n) for n, shape in enumerate(shapes))]
    here, there = edited(base, ours, "here"), edited(base, theirs, "there")
    versions = ("".join(f"{line}\n" for line in one).encode() for one in (base, here, there))
    lines = merge_file(f"{folder}/a.md", *versions)[0].decode().splitlines()

    def words(some):
        return [line.partition(" ^")[0] for line in some if line]

    wanted = (set(words(here + there)) - set(words(base))) | (set(words(here)) & set(words(there)))
    assert sorted(words(lines)) == sorted(wanted)
    ids = re.findall(r"\^\w+", "\n".join(lines))
    assert len(ids) == len(set(ids))
