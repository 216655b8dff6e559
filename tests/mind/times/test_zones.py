import pytest

from mind.times.zones import zone_of


@pytest.mark.parametrize(
    ("place", "zone"),
    [
        ("Tokyo", "Asia/Tokyo"),
        ("Japan", "Asia/Tokyo"),
        ("new york", "America/New_York"),
        ("NYC", "America/New_York"),
        ("San Francisco", "America/Los_Angeles"),
        ("Austin, Texas", "America/Chicago"),
        ("Mumbai", "Asia/Kolkata"),
        ("Barcelona", "Europe/Madrid"),
        ("São Paulo", "America/Sao_Paulo"),
        ("the Netherlands", "Europe/Amsterdam"),
        ("europe/paris", "Europe/Paris"),
        ("Australia", None),
        ("bed", None),
        ("a meeting", None),
        ("charge", None),
        ("Christmas", None),
        ("", None),
    ],
)
def test_a_place_has_one_zone_or_none(place: str, zone: str | None) -> None:
    assert zone_of(place) == zone
