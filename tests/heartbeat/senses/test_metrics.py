import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from heartbeat.senses.metrics.sense import MetricFiles
from heartbeat.senses.sense import ALL_TIME
from tests.saving import every_way

NOW = dt.datetime(2027, 1, 20, 12, tzinfo=ZoneInfo("Europe/Madrid"))


def shown(changes):
    return [
        f"{m.start:%d %b %H:%M} {m.name} {m.value:g} {m.unit}".replace(" 00:00", "").strip()
        for m in changes.items
    ]


@pytest.fixture
def read(tmp_path):
    async def read(text, name="export.csv", save=str.encode, day_first=True):
        (tmp_path / name).write_bytes(save(text))
        changes = await MetricFiles(tmp_path, lambda: day_first).changes(None, NOW)
        assert changes.problem is None
        return shown(changes)

    return read


@pytest.mark.parametrize(
    "text",
    [
        'Date,Weight (kg),Steps\n2027-01-04,72.5,"8,432"\n',
        "sep=;\r\nDatum;Gewicht [kg];Schritte\r\n04.01.2027;72,5;8.432\r\n",
        "My health\nExported,2027-01-19\n\nDay,weight_kg,Steps\n4 Jan 2027,72.5,8432\nTotal,1,2\n",
        "Date\tWeight\tStep count\tNotes\nMon, Jan 4, 2027\t72,5 kg\t8 432\tfine\n5/1/27\t-\t\t\n",
        "date,type,value,unit\n4/1/27,Weight,72.5,kg\n4/1/27,HKQuantityTypeIdentifierStepCount,8432,",
        "# My log\n#,Date,Weight (kg),Steps\n1,2027-01-04,72.5,8432\n",
        "Date,Weight,Steps\n,kg,\n46391,72.5,8432\n",
        "Body\nDate,Weight (kg)\n04-01-2027,72.5\n\nActivities\nDate,Steps\n04-01-2027,8432\n",
    ],
)
async def test_layouts(read, text):
    assert await read(text) == ["04 Jan weight 72.5 kg", "04 Jan steps 8432"]


@every_way
@pytest.mark.parametrize("mark", [";", "\t", ","])
async def test_a_table_is_read_however_it_was_saved(read, save, mark):
    text = 'Mi salud\nFECHA;Sueño\n4/1/27;"7,5"\n5-Jan-2027;8\n'.replace(";", mark)
    assert await read(text, save=save) == ["04 Jan sleep 7.5 h", "05 Jan sleep 8 h"]


@pytest.mark.parametrize(
    ("heading", "cell", "expected"),
    [
        ("Sleep", "7:30", "sleep 7.5 h"),
        ("Sleep duration", "7h 30m", "sleep 7.5 h"),
        ("Minutes Asleep", "450", "sleep 7.5 h"),
        ("Deep sleep (min)", "80", "deep sleep 80 min"),
        ("Resting Heart Rate", "58", "heart rate 58 bpm"),
        ("BP", "120/80", "blood pressure 120 mmHg"),
        ("Run", "25:30", "run 25.5 min"),
        ("Weight", "12 st 7", "weight 12.5 st"),
        ("Screen time", "2:15", "screen time 2.25 h"),
    ],
)
async def test_names_and_units_agree_with_chat(read, heading, cell, expected):
    assert await read(f"Date,{heading}\n2027-01-04,{cell}\n") == [f"04 Jan {expected}"]


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-04T06:30:00Z,72\n",
        "date,value\n2027-01-04 01:30:00 -0500,72\n",
        "timestamp,value\n1799044200000,72\n",
        "Date,Time,Value\n04/01/2027,7:30 AM,72\n",
    ],
)
async def test_times_are_the_owners_and_a_bare_file_is_named_by_its_name(read, text):
    assert await read(text, name="Weight 2027.csv") == ["04 Jan 07:30 weight 72"]


async def test_a_workout_is_named_by_its_sport_and_its_id_is_no_date(read):
    text = "Activity ID,Activity Date,Activity Type,Distance (km)\n1234567890,2027-01-04,Ride,20\n"
    assert await read(text) == ["04 Jan cycling 20 km"]


async def test_a_night_belongs_to_its_morning(read):
    text = "Start Time,End Time,Minutes Asleep\n2027-01-03 11:10PM,2027-01-04 7:00AM,420\n"
    assert await read(text) == ["04 Jan 07:00 sleep 7 h"]


async def test_the_whole_column_settles_day_and_month_before_the_setting_does(read):
    assert await read("1/4/27,3\n1/13/27,4\n", "mood.csv") == ["04 Jan mood 3", "13 Jan mood 4"]
    assert await read("1/4/27,3\n", "mood.csv", day_first=False) == ["04 Jan mood 3"]


async def test_overlapping_exports_count_once_and_old_rows_not_at_all(read):
    await read("Date,Steps\n2025-01-04,1\n2027-01-04,100\n", "a.csv")
    assert await read("Date,Steps\n2027-01-04,9000\n", "b.csv") == ["04 Jan steps 9000"]


async def test_an_unchanged_folder_gives_nothing_and_a_removed_file_takes_its_rows(tmp_path):
    sense = MetricFiles(tmp_path, lambda: True)
    (tmp_path / "mood.csv").write_text("2027-01-04,3\n")
    first = await sense.changes(None, NOW)
    assert first.items[0].end - first.items[0].start == dt.timedelta(days=1)
    idle = await sense.changes(first.cursor, NOW)
    assert (idle.items, idle.replacing) == ((), None)
    assert (await sense.changes(first.cursor, NOW.astimezone(dt.UTC))).items
    (tmp_path / "mood.csv").unlink()
    tmp_path.rmdir()
    gone = await sense.changes(idle.cursor, NOW)
    assert (gone.items, gone.replacing, gone.problem) == ([], ALL_TIME, None)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"PK\3\4\0\0\1", "not a text file", id="workbook"),
        pytest.param(b"name,age\nSam,40\n", "no column of dates", id="undated"),
        pytest.param(b"date,steps\n2027-02-31,5\n", "line 2 has no date", id="impossible"),
        pytest.param(b" " * 10_000_001, "larger than 10 MB", id="large"),
    ],
)
async def test_an_unreadable_file_is_named_and_the_others_count(tmp_path, content, cause):
    (tmp_path / "bad.csv").write_bytes(content)
    (tmp_path / "mood.csv").write_text("2027-01-04,3\n")
    sense = MetricFiles(tmp_path, lambda: True)
    changes = await sense.changes(None, NOW)
    assert shown(changes) == ["04 Jan mood 3"]
    assert changes.problem.startswith(f"bad.csv: {cause}")
    assert (await sense.changes(changes.cursor, NOW)).problem == changes.problem
