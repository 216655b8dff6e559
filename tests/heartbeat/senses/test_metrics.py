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
        "sep=~\nDate~Weight (kg)~Steps\n2027-01-04~72.5~8432\n",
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
        ("Avg Pace", "5:45", "pace 5.75 min/km"),
        ("Pace (min/mile)", "9'30\"", "pace 9.5 min/mi"),
        ("Max HR", "176", "max heart rate 176 bpm"),
        ("hr_min", "48", "min heart rate 48 bpm"),
        ("Heart rate (min)", "48", "min heart rate 48 bpm"),
        ("Min Elevation", "12", "min elevation 12"),
        ("Active Min", "12", "active 12 min"),
        ("sleep_hr", "7", "sleep 7 h"),
        ("Hydration (kg)", "30", "body water 30 kg"),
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


# The columns are those of each app's export, cut short; the figures are made up.
EXPORTS = {
    "auto-export": (
        "Date/Time,Heart Rate [Min] (count/min),Resting Heart Rate (count/min),Heart Rate [Avg]"
        " (count/min),Sleep Analysis [Asleep] (hr),Sleep Analysis [Core] (hr),Sleep Analysis [Deep]"
        " (hr),Weight & Body Mass (lb)\n2027-01-03 00:00:00,48,56,72,0,5,2,0.0",
        "min heart rate 48 bpm; resting heart rate 56 bpm; heart rate 72 bpm; core sleep 5 h;"
        " deep sleep 2 h; sleep 7 h",
    ),
    "garmin": (
        "Activity Type,Date,Title,Distance,Time,Avg HR,Avg Pace,Steps\n"
        'Trail Running,2027-01-03 17:06:03,Hills,5.48,00:31:24,153,5:45,"4,900"\n'
        "Yoga,2027-01-03 19:00:00,Mat,0.00,45:00,0,--,--",
        "17:06 run 5.48; 17:06 run 31.4 min; 17:06 run heart rate 153 bpm;"
        " 17:06 run pace 5.75 min/km; 17:06 run steps 4900; 19:00 yoga 45 min",
    ),
    "strava": (
        "Activity ID,Activity Date,Activity Name,Activity Type,Elapsed Time,Distance,Elapsed Time,"
        'Distance\n1,"Jan 2, 2027, 11:30:00 PM",Late,Run,1800,3.24,1800.0,5210.0',
        "00:30 run elapsed time 30 min; 00:30 run 5.21 km",
    ),
    "fitbit": (
        "Body\nDate,Weight,BMI\n03-01-2027,70.1,0\n\nActivities\nDate,Calories Burned,Steps,Floors"
        "\n02-01-2027,0,0,0\n03-01-2027,2310,900,0\n\nSleep\nStart Time,End Time,Minutes Asleep\n"
        "03-01-2027 2:10PM,03-01-2027 3:20PM,62\n02-01-2027 11:42PM,03-01-2027 7:11AM,390",
        "weight 70.1; calories burned 2310 kcal; steps 900; floors 0; 07:11 sleep 6.5 h;"
        " 14:10 nap 62 min",
    ),
    "oura": (
        "date,Total Sleep Duration,Deep Sleep Duration,Bedtime Start,Bedtime End,Temperature"
        " Deviation (°C)\n2027-01-03,27000,4980,2027-01-02T23:03:01Z,2027-01-03T07:37:05Z,0.0",
        "sleep 7.5 h; deep sleep 83 min; temperature deviation 0 °C",
    ),
    "whoop": (
        "Cycle start time,Sleep onset,Wake onset,Sleep performance %,Asleep duration (min),Nap\n"
        "2027-01-02 23:00:00,2027-01-03 19:00:00,2027-01-03 19:40:00,10,35,true\n"
        "2027-01-02 23:00:00,2027-01-02 23:00:00,2027-01-03 07:00:00,95,450,false",
        "07:00 sleep performance 95 %; 07:00 sleep 7.5 h; 19:00 nap 35 min",
    ),
    "withings-sleep": (
        'from,to,"light (s)","deep (s)"\n2027-01-02 23:04:00,2027-01-03 06:51:00,18000,7200',
        "06:51 light sleep 300 min; 06:51 deep sleep 120 min; 06:51 sleep 7 h",
    ),
    "com.samsung.shealth.step_daily_trend": (
        "com.samsung.shealth.step_daily_trend,7006003,6\n"
        "update_time,source_type,count,deviceuuid,day_time\n"
        "2027-01-04 01:19:00.290,0,2438,phone,1798934400000,\n"
        "2027-01-04 01:19:00.290,-2,6001,all,1798934400000,",
        "steps 6001",
    ),
    "google-fit": (
        "Date,Min heart rate (bpm),Average heart rate (bpm),Step count,Sleep duration (ms)\n"
        "2027-01-02,0,0,0,0\n2027-01-03,54,72,8400,25200000",
        "min heart rate 54 bpm; heart rate 72 bpm; steps 8400; sleep 7 h",
    ),
    "by-hand": (
        "Date,Sleep,Nap,Alcohol,Steps,Temp,BP\n2027-01-03,4.5,yes,0,0,0,120/80",
        "sleep 4.5 h; alcohol 0; steps 0; blood pressure 120 mmHg; diastolic 80 mmHg",
    ),
    "hourly": (
        "Date,Steps,Pulse\n2027-01-03 00:00,10,50\n2027-01-03 09:00,700,\n2027-01-03 18:00,90,70",
        "steps 800; heart rate 50 bpm; 18:00 heart rate 70 bpm",
    ),
    "log": (
        "Date,Activity,Duration,Distance\n2027-01-03,Run,30,5\n2027-01-03,Run,,3",
        "duration 30; run 8",
    ),
}


@pytest.mark.parametrize("app", EXPORTS)
async def test_an_export_gives_true_figures(read, app):
    text, expected = EXPORTS[app]
    assert await read(text, f"{app}.csv") == [f"03 Jan {one}" for one in expected.split("; ")]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1h 13min", "14min", "0"], ["73 min", "14 min", "0 min"]),
        (["1h 12m", "14m", "2h"], ["72 min", "14 min", "120 min"]),
        (["1:05:00", "45:30"], ["65 min", "45.5 min"]),
        (["800 m", "5 km"], ["0.8 km", "5 km"]),
    ],
)
async def test_one_column_is_one_series(read, cells, expected):
    rows = "".join(f"2027-01-0{day},{cell}\n" for day, cell in enumerate(cells, start=1))
    assert [one.partition(" gym ")[2] for one in await read(f"Date,Gym\n{rows}")] == expected


async def test_hours_join_the_rest_of_their_day_and_never_its_total(read):
    await read("Date,Steps\n2027-01-04 08:00,100\n2027-01-04 09:00,1\n2027-01-05 09:00,5", "a.csv")
    await read("Date,Steps\n2027-01-04 09:00,20\n2027-01-04 10:00,3", "b.csv")
    assert await read("Date,Steps\n2027-01-05,900", "c.csv") == [
        "04 Jan steps 123",
        "05 Jan steps 900",
    ]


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
