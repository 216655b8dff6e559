"""How hard the hypothesis tests try: briefly and always alike, or at length in `make test-long`."""

from hypothesis import settings

BRIEF = "seeded"
_USUAL = 100

settings.register_profile(
    BRIEF, derandomize=True, deadline=None, database=None, max_examples=_USUAL
)
settings.register_profile(
    "long", settings.get_profile(BRIEF), derandomize=False, max_examples=20 * _USUAL
)


def examples(usually):
    """A test's own number of examples, grown as the profile's is."""
    return usually * settings().max_examples // _USUAL
