"""Sentences, words, numbers and units, which every part of the program reads the same way."""

import pytest

from mind.text.numbers import count_of
from mind.text.sentences import sentences_in
from mind.text.units import converted, quantity_of, unit_of
from mind.text.words import tokens


@pytest.mark.parametrize(
    "sentences",
    [
        ["Ask Dr. Lee first.", "Then book it!"],
        ["It opens at 5 p.m. on Friday.", "Come early."],
        ["Bring cups, plates etc.", "We have the rest."],
        ['She said "no."', "why not?"],
        ["I'll send it… tomorrow."],
        ["Well done! 🎉"],
    ],
)
def test_text_is_split_where_a_sentence_ends(sentences):
    assert sentences_in(" ".join(sentences)) == sentences


def test_a_line_break_and_a_chinese_full_stop_end_a_sentence():
    assert sentences_in("milk\n\n钥匙在桌上。门没锁。") == ["milk", "钥匙在桌上。", "门没锁。"]


def test_tokens_are_base_forms_without_accents_or_possessives():
    assert tokens("Zoë's children bought it") == ["zoe", "child", "buy", "it"]


@pytest.mark.parametrize(
    ("words", "count"), [("14", 14), ("Twelve", 12), ("an", 1), ("a couple of", 2), ("a few", 3)]
)
def test_a_count_is_read_in_digits_or_words(words, count):
    assert count_of(words) == count


def test_units_of_one_quantity_convert_however_they_are_spelled():
    assert converted(5, unit_of("Miles"), unit_of("kilometre")) == pytest.approx(8.04672)
    assert quantity_of("kg") == quantity_of("st") != quantity_of("km")
    assert (unit_of("apples"), quantity_of("mmHg")) == ("", "")
