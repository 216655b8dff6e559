import subprocess
import sys

import pytest

from mind.embedded.mind import EmbeddedMind
from mind.encoder import Encoder
from mind.rules.likeness import Example, Habit, Likeness


def taught(read_as, *texts, **fields):
    return Habit(examples=tuple(Example(text, read_as) for text in texts), **fields)


def by_words():
    unloaded = Encoder()
    return Likeness(unloaded, EmbeddedMind(unloaded).sort_of)


NOVELS = taught("note", "Dune by Frank Herbert", "Emma by Jane Austen", place="reading")
POSTS = taught("task", "blog post about remote work", "write a post on code review", kind="idea")
HARDWARE = taught("item", "need wood screws", "out of sandpaper", place="hardware")
HABITS = [NOVELS, POSTS, HARDWARE]
BOOKS = Habit(topic="books", place="reading")


@pytest.fixture(scope="module")
def likeness(loaded_encoder):
    return Likeness(loaded_encoder, EmbeddedMind(loaded_encoder).sort_of)


@pytest.fixture(params=["with the encoder", "on words alone"])
def either(request, likeness):
    return likeness if request.param == "with the encoder" else by_words()


@pytest.mark.parametrize(
    ("text", "read_as", "habit"),
    [
        ("Beloved by Toni Morrison", "note", NOVELS),
        ("Circe by Madeline Miller", "person", NOVELS),
        ("blog post about sourdough", "idea", POSTS),
        ("write an article about sleep", "task", POSTS),
        ("out of wood glue", "item", HARDWARE),
        ("need some nails", "item", HARDWARE),
    ],
)
def test_two_examples_teach_a_plain_habit(likeness, text, read_as, habit):
    assert likeness.fitting(Example(text, read_as), HABITS) == HABITS.index(habit)


@pytest.mark.parametrize(
    ("text", "read_as"),
    [
        ("need milk", "item"),
        ("out of coffee", "item"),
        ("post the parcel", "task"),
        ("finish the report by Friday", "task"),
        ("return the library books", "task"),
        ("Frank is allergic to nuts", "person"),
        ("boiler code is 4471", "note"),
        ("", "note"),
        ("🙂", ""),
    ],
)
def test_everyday_messages_stay_put(either, text, read_as):
    assert either.fitting(Example(text, read_as), HABITS) is None


def test_nothing_fits_where_nothing_was_taught(either):
    assert either.fitting(Example("milk", "item"), []) is None
    assert either.fitting(Example("milk", "item"), [Habit(place="milk")]) is None


def test_shared_words_do_without_the_encoder():
    assert by_words().fitting(Example("write a blog post on sleep", "task"), HABITS) == 1


def test_a_stated_topic_fits_its_word_but_not_the_verb(either):
    assert either.fitting(Example("a book about whales", "idea"), [BOOKS]) == 0
    assert either.fitting(Example("book the dentist", "task"), [BOOKS]) is None


@pytest.mark.parametrize(
    ("topic", "text"),
    [("movies", "a movie"), ("stories", "a story"), ("boxes", "a box"), ("classes", "a class")],
)
def test_a_topic_fits_its_singular(topic, text):
    assert by_words().fitting(Example(text), [Habit(topic=topic)]) == 0


def test_a_stated_topic_fits_a_plain_instance(likeness):
    tools = Habit(topic="tools", place="hardware")
    assert likeness.fitting(Example("need a screwdriver", "item"), [BOOKS, tools]) == 1
    assert likeness.fitting(Example("need eggs", "item"), [BOOKS, tools]) is None


def test_a_rule_worded_by_its_list_does_not_take_every_use_of_the_name(either):
    films = taught("note", "Casablanca", "the new Bond", "Alien", topic="watch", place="watch")
    assert either.fitting(Example("watch the kids on Friday", "task"), [films]) is None


def test_an_exception_holds_back_only_its_like(either):
    books = Habit(topic="books", exceptions=(Example("return the library books", "task"),))
    assert either.fitting(Example("return library books today", "task"), [books]) is None
    assert either.fitting(Example("a book about whales", "idea"), [books]) == 0


def test_only_the_same_sort_of_correction_belongs(either):
    post = taught("task", "blog post about cats", kind="idea")
    code = taught("note", "boiler code is 4471", kind="idea")
    assert either.belongs(Example("write a post on taxes", "task"), post)
    assert not either.belongs(Example("maybe I should run in the mornings", "note"), code)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("be less formal", "don't sound so stiff", True),
        ("be more casual", "too formal", True),
        ("stop apologising", "don't say sorry so much", True),
        ("use British spelling", "British spelling please", True),
        ("be less formal", "be more formal", False),
        ("be less formal", "be less wordy", False),
        ("use tabs", "run the tests first", False),
    ],
)
def test_wishes(either, one, other, same):
    assert either.is_same_wish(one, other) is same


def test_the_most_typical_is_not_the_odd_one_out(either):
    assert "post" in either.most_typical(["boiler code", "blog post on cats", "a post on dogs"])


def test_importing_does_not_bring_numpy():
    code = "import sys, mind.rules.likeness; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
