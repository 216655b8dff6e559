"""The language of rules. A rule is a sentence; where code can check it, it is also a demand."""
