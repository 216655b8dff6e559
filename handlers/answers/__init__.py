"""Answers to questions: lists, quotes, totals, free time, people and projects. Also Forget."""
