import pytest

from mind.embedded.kinds.rules import RULES, rule_for


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: ascii(rule.example))
def test_a_rule_is_the_first_to_match_its_example(rule):
    first = rule_for(rule.example)
    assert (first and first.example) == rule.example
