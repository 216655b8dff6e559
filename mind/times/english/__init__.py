"""The English grammar: a clause becomes words, the words phrases, the phrases one TimeParts."""
