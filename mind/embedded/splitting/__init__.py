"""Cuts a line into the things that it says.

Sentences are apart unless one only remarks on the last. Within a sentence it is the other way
round: clauses stay together unless each is clearly a thing of its own.
"""
