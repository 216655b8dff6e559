import pytest

from memory.rules.rulebook import Rulebook


@pytest.fixture
def rules(chat):
    """Each rule's sentence, confidence, count and file, as they stand."""
    return lambda: [
        (rule.text, rule.confidence.name.lower(), rule.count, rule.entry.path.rpartition("/")[2])
        for rule in Rulebook(chat.bot.vault).rules
    ]
