"""Reading a note's links and outline, and a log's lines."""

import pytest

from memory.log import Deed, bots_words, read_deed
from memory.notes.graph import Graph
from memory.vault.markdown.document import Document
from memory.vault.markdown.links import file_links, links_in, note_links


@pytest.mark.parametrize(
    ("markdown", "target", "fragment", "label"),
    [
        ("[[people/sam#^abc123|Sam]]", "people/sam", "^abc123", "Sam"),
        ("[[Sam|user.sam#Facts]]", "user.sam", "Facts", "Sam"),
        (r"| [[people/sam\|Sam]] |", "people/sam", "", "Sam"),
        ("[notes](C%23%20notes.md#Set%20up)", "C# notes.md", "Set up", "notes"),
    ],
)
def test_a_link_is_read_in_each_of_its_forms(markdown, target, fragment, label):
    [link] = links_in(markdown)
    assert (link.target, link.fragment, link.label) == (target, fragment, label)


def test_code_holds_no_links_and_pictures_count_only_as_files():
    text = b'---\nup: "[[home]]"\n---\n`[[code]]` [[sam]] ![](cat.png) [site](https://a.example)\n'
    note = Document("note.md", text)
    assert [link.target for link in note_links(note)] == ["sam"]
    assert [link.target for link in file_links(note)] == ["home", "sam", "cat.png"]


def test_a_line_stands_under_each_heading_that_is_still_open():
    note = Document("note.md", b"# Title\n- a\n## Car\n### Tyres\n- b\n## House\n- c\n")
    above = [note.headings_above(entry.line) for entry in note.entries]
    assert above == [(), ("Car", "Tyres"), ("House",)]


def test_only_the_bots_own_line_tells_of_a_deed():
    assert bots_words("09:00 me: bot: filed nothing") is None
    words = bots_words("9:00 bot: filed [[user/tasks#^abc123|Call Sam]]")
    assert read_deed(words) == Deed("filed", "user/tasks", "abc123")


@pytest.mark.parametrize(
    ("link", "path"),
    [
        ("[[tea]]", "user/a/tea.md"),
        ("[[b/Tea]]", "user/b/tea.md"),
        ("[it](../b/tea.md)", "user/b/tea.md"),
        ("[it](user/b/tea.md)", "user/b/tea.md"),
        ("[it](b/tea.md)", None),
        ("[[caf\u00e9]]", "user/b/cafe\u0301.md"),  # as a Mac spells a file's name
    ],
)
async def test_a_link_leads_to_the_nearest_note_of_its_name(chat, link, path):
    for note in ("user/a/tea.md", "user/b/tea.md", "user/b/cafe\u0301.md"):
        chat.write(note, "A note.\n")
    chat.write("user/a/source.md", f"{link}\n")
    graph = Graph(chat.bot.vault)
    assert [one.path for one in graph.links_in(graph.notes["user/a/source.md"])] == [path]
