import asyncio
import datetime as dt
import logging
import os
import re
import socket
import traceback
from zoneinfo import ZoneInfo

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from heartbeat.senses.calendar.sense import Calendar
from heartbeat.senses.sense import SenseError
from tests.saving import WAYS
from tests.standins.files import calendar as ics
from tests.standins.radicale import free_port, running_radicale

NOW = dt.datetime(2027, 1, 4, 8, 30, tzinfo=ZoneInfo("Europe/London"))


def event(title, *lines, uid=None):
    return "\n".join(
        ["BEGIN:VEVENT", f"UID:{uid or title}", f"SUMMARY:{title}", *lines, "END:VEVENT"]
    )


def shown(changes):
    return [f"{e.start:%d %b %H:%M}-{e.end:%d %H:%M} {e.title}" for e in changes.items]


LUNCH = event("Café", "DTSTART:20270105T120000Z", "DURATION:PT1H")
LUNCH_SHOWN = "05 Jan 12:00-05 13:00 Café"
WEEKLY = event(
    "Sync",
    "DTSTART;TZID=Europe/Berlin:20270104T100000",
    "DTEND;TZID=Europe/Berlin:20270104T103000",
    "RRULE:FREQ=WEEKLY;COUNT=4",
    "EXDATE;TZID=Europe/Berlin:20270111T100000",
)
MOVED = event("Sync", "RECURRENCE-ID:20270118T090000Z", "DTSTART:20270119T150000Z")


@pytest.fixture
def read(tmp_path):
    async def read(content, cursor=None, now=NOW):
        path = tmp_path / "calendar.ics"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return await Calendar("calendar", str(path), ["Me@example.org"]).changes(cursor, now)

    return read


@pytest.fixture
async def serve():
    servers = []

    async def serve(handler):
        servers.append(RawTestServer(handler))
        await servers[-1].start_server(access_log=None)
        return f"http://me:s3cret@127.0.0.1:{servers[-1].port}/s3cret.ics"

    yield serve
    for server in servers:
        await server.close()


@pytest.fixture(scope="module")
def radicale(tmp_path_factory):
    with running_radicale(tmp_path_factory.mktemp("radicale")) as server:
        server.put("/alex/work/", ics(WEEKLY, MOVED))
        server.put("/alex/home/", ics(LUNCH))
        yield server


async def failure(source):
    with pytest.raises(SenseError) as caught:
        await Calendar("calendar", source).changes(None, NOW)
    assert "s3cret" not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


async def test_repeats_with_skipped_moved_and_cancelled_occurrences(read):
    cancelled = event("Sync", "RECURRENCE-ID:20270125T090000Z", "STATUS:CANCELLED")
    before, after = await read(ics(WEEKLY)), await read(ics(WEEKLY, MOVED, cancelled))
    assert shown(after) == ["04 Jan 09:00-04 09:30 Sync", "19 Jan 15:00-19 15:00 Sync"]
    assert [e.key for e in after.items] == [e.key for e in before.items[:2]]
    assert all(e.repeats for e in after.items)
    assert after.problem is None


@pytest.mark.parametrize(
    ("lines", "spans"),
    [
        ("DTSTART;VALUE=DATE:20270401", ["01 Apr 00:00-02 00:00"]),
        ("DTSTART;VALUE=DATE:20261201\nDTEND;VALUE=DATE:20270107", ["01 Dec 00:00-07 00:00"]),
        ("DTSTART:20270401T090000", ["01 Apr 09:00-01 09:00"]),
        ("DTSTART;TZID=Pacific Standard Time:20270105T090000", ["05 Jan 17:00-05 17:00"]),
        ("DTSTART;VALUE=DATE:16040301\nRRULE:FREQ=YEARLY", ["01 Mar 00:00-02 00:00"]),
        (
            "DTSTART;TZID=America/New_York:20270308T090000\nRRULE:FREQ=WEEKLY;UNTIL=20270315;",
            ["08 Mar 14:00-08 14:00", "15 Mar 13:00-15 13:00"],
        ),
        ("DTSTART:20261220T230000Z", []),
        ("DTSTART;VALUE=DATE:20270505", []),
    ],
)
async def test_times_are_the_owners(read, lines, spans):
    changes = await read(ics(event("x", lines)))
    assert (shown(changes), changes.problem) == ([f"{span} x" for span in spans], None)
    assert [f"{t:%F %R}" for t in changes.replacing] == ["2026-12-21 00:00", "2027-05-05 00:00"]


async def test_two_zones_of_one_name_stay_apart(read):
    for offset, hour in (("+0300", 9), ("+0500", 7)):
        zone = (
            "BEGIN:VTIMEZONE\nTZID:Customized Time Zone\nBEGIN:STANDARD\nDTSTART:16010101T000000\n"
            f"TZOFFSETFROM:{offset}\nTZOFFSETTO:{offset}\nEND:STANDARD\nEND:VTIMEZONE"
        )
        changes = await read(
            ics(event("x", "DTSTART;TZID=Customized Time Zone:20270105T120000"), zone)
        )
        assert changes.items[0].start.hour == hour


async def test_people_and_strangers_text(read):
    start, me = "DTSTART:20270105T120000Z", "ATTENDEE;PARTSTAT={}:MAILTO:me@Example.org"
    people = ("ORGANIZER;CN=Sam:mailto:sam@example.org", "ATTENDEE:mailto:sam@example.org")
    alarm = "BEGIN:VALARM\nATTENDEE:mailto:alarm@example.org\nEND:VALARM"
    going = event(
        "a\\nb" + "c" * 300, start, me.format("ACCEPTED"), *people, alarm, "TRANSP:TRANSPARENT"
    )
    [found] = (await read(ics(going, event("no", start, me.format("DECLINED"))))).items
    assert [(a.name, a.email) for a in found.attendees] == [("Sam", "sam@example.org")]
    assert (found.title[:4], len(found.title), found.busy) == ("a bc", 200, False)


@pytest.mark.parametrize("uid", ["UID:\n", "", "UID:all\n"])
@pytest.mark.parametrize("title", ["Sync", "Late sync"])
async def test_a_moved_occurrence_finds_its_series_without_a_uid_of_its_own(read, uid, title):
    other = event("Sync", "DTSTART:20270106T090000Z", "RRULE:FREQ=WEEKLY;INTERVAL=2;COUNT=2")
    cancelled = event("Sync", "RECURRENCE-ID:20270125T090000Z", "STATUS:CANCELLED")
    feed = ics(MOVED.replace("Y:Sync", f"Y:{title}"), other, WEEKLY, cancelled, LUNCH)
    changes = await read(re.sub("UID:.*\n", uid, feed))
    assert [f"{e.start:%d} {e.title}" for e in changes.items] == [
        *("04 Sync", "05 Café", "06 Sync", f"19 {title}", "20 Sync")
    ]


def meeting(title, answer="ACCEPTED", other="sam"):
    people = f"ORGANIZER:mailto:{other}@x.org\nATTENDEE;PARTSTAT={answer}:mailto:me@example.org"
    return event(title, "DTSTART:20270105T120000Z", people)


@pytest.mark.parametrize(
    ("path", "parts", "titles"),
    [
        ("ical/me%40example.org/basic.ics", [], []),
        ("a.ics", ["X-WR-CALNAME:Me@example.org"], []),
        ("a.ics", ['X-OWNER;CN="Me":mailto:me@example.org'], []),
        ("a.ics", [meeting("a", other="jo"), meeting("b", other="lee")], ["a", "b"]),
        ("a.ics", [meeting("a"), meeting("b")], ["a", "b", "no"]),  # it could be Sam's
    ],
)
async def test_without_mail_settings_the_calendar_shows_who_declined(serve, path, parts, titles):
    async def handler(request):
        return web.Response(text=ics(*parts, meeting("no", "DECLINED")))

    link = (await serve(handler)).replace("s3cret.ics", path)
    changes = await Calendar("calendar", link).changes(None, NOW)
    assert sorted(e.title for e in changes.items) == titles


async def test_events_that_share_a_uid_are_all_kept(read):
    assert len((await read(ics(LUNCH, event("b", "DTSTART:20270106", uid="Café")))).items) == 2


@pytest.mark.parametrize(
    "lines",
    [
        "DTSTART:soon",
        "LOCATION:no start",
        "DTSTART;TZID=Atlantis:20270106T090000",
        *(
            f"DTSTART:20270106T090000Z\nRRULE:FREQ={rule}"
            for rule in (
                "SECONDLY",
                "MINUTELY",
                "OFTEN",
                "DAILY;INTERVAL=0",
                "DAILY;BYMONTH=2;BYMONTHDAY=30",
            )
        ),
    ],
)
async def test_a_broken_event_hides_no_other_and_stays_reported(read, lines):
    content = ics(event("broken", lines), LUNCH)
    changes = await read(content)
    assert shown(changes)[0] == LUNCH_SHOWN
    assert len(changes.items) <= 2
    assert changes.problem
    assert (await read(content, changes.cursor)).problem == changes.problem


@pytest.mark.parametrize(
    "content",
    [
        *(save(ics(LUNCH)) for save in WAYS.values()),
        ics(LUNCH).encode().replace(b"\xc3", b"\xc3\r\n "),
        ics().encode("utf-8-sig") + ics(LUNCH).encode("utf-8-sig") + ics(LUNCH).encode(),
    ],
    ids=[*WAYS, "folded", "joined"],
)
async def test_files_as_people_have_them(read, content):
    changes = await read(content)
    assert (shown(changes), changes.problem) == ([LUNCH_SHOWN], None)


@pytest.mark.parametrize(
    "indented", [ics(LUNCH.replace("\n", "\n  ")), ics(LUNCH).replace("\n", "\n\t")]
)
async def test_indented_lines_are_named(read, indented):
    assert "indented" in (await read(indented)).problem


async def test_only_new_content_a_new_day_or_a_new_zone_is_a_change(tmp_path):
    path = tmp_path / "calendar.ics"
    path.write_text(ics(LUNCH))
    os.utime(path, (0, 0))
    calendar = Calendar("calendar", str(path))
    cursor = (await calendar.changes("not a cursor", NOW)).cursor
    same = await calendar.changes(cursor, NOW)
    assert (same.items, same.replacing, same.cursor) == ((), None, cursor)
    for now in (NOW + dt.timedelta(days=1), NOW.astimezone(ZoneInfo("Asia/Tokyo"))):
        assert (await calendar.changes(cursor, now)).items
    path.write_text(ics())
    assert (await calendar.changes(cursor, NOW)).replacing


@pytest.mark.parametrize("path", ["/", "/alex/"])
async def test_calendars_are_discovered_and_match_a_file(radicale, read, path):
    calendar = Calendar("calendar", radicale.url(path))
    changes = await calendar.changes(None, NOW)
    assert changes.items == (await read(ics(WEEKLY, MOVED, LUNCH))).items
    assert (await calendar.changes(changes.cursor, NOW)).replacing is None


async def test_a_collection_is_followed_as_it_changes(radicale):
    calendar = Calendar("calendar", radicale.url("/alex/home/"))
    radicale.put("/alex/home/new.ics", ics(event("New", "DTSTART:20270106T090000Z")))
    before = await calendar.changes(None, NOW)
    radicale.delete("/alex/home/new.ics")
    assert len(before.items) == 2
    assert shown(await calendar.changes(before.cursor, NOW)) == [LUNCH_SHOWN]


async def test_failures_name_their_cause(radicale, tmp_path):
    assert "password was refused" in await failure(radicale.url("/", password="s3cret"))
    assert "404" in await failure(radicale.url("/alex/s3cret/"))
    assert "missing" in await failure(str(tmp_path / "s3cret.ics"))
    assert "refused" in await failure(f"webcal://127.0.0.1:{free_port()}/s3cret")
    assert "not a valid" in await failure("http://127.0.0.1:s3cret/")


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"text": "<!DOCTYPE html><title>Sign in</title>"}, "web page"),
        ({"status": 503}, "503"),
        ({"status": 302, "headers": {"Location": "/s3cret"}}, "redirects"),
        ({"text": " " * 21 * 1024 * 1024}, "20 MB"),
    ],
)
async def test_a_link_that_gives_no_calendar(serve, answer, cause):
    async def handler(request):
        return web.Response(**answer)

    assert cause in await failure(await serve(handler))


async def test_a_slow_server_is_given_up_on(serve, monkeypatch):
    monkeypatch.setattr("heartbeat.senses.calendar.server.SECONDS_IN_ALL", 0.1)
    assert "too long" in await failure(
        await serve(lambda request: asyncio.sleep(0.3, web.Response()))
    )


async def test_a_redirect_and_the_log_learn_no_secret(serve, caplog):
    caplog.set_level(logging.DEBUG)
    asked = []

    async def elsewhere(request):
        asked.append([request.headers.get(h) for h in ("Authorization", "If-None-Match")])
        if asked[-1][1]:
            return web.Response(status=304)
        return web.Response(text=ics(LUNCH), headers={"ETag": '"1"'})

    target = (await serve(elsewhere)).replace("me:s3cret@", "")

    async def front(request):
        if not request.headers.get("Authorization", "").startswith("Digest"):
            challenge = 'Digest realm="r", nonce="n", qop="auth"'
            return web.Response(status=401, headers={"WWW-Authenticate": challenge})
        return web.Response(status=302, headers={"Location": target})

    calendar = Calendar("calendar", await serve(front))
    changes = await calendar.changes(None, NOW)
    assert shown(changes) == [LUNCH_SHOWN]
    assert (await calendar.changes(changes.cursor, NOW)).replacing is None
    assert asked == [[None, None], [None, '"1"']]
    assert "s3cret" not in caplog.text


async def test_a_link_that_answers_only_browsers_is_read(serve):
    async def office_365(request):
        is_browser = re.match(r"Mozilla/5.0 \(.*Chrome/\d", request.headers["User-Agent"])
        return web.Response(text=ics(LUNCH)) if is_browser else web.Response(status=500)

    changes = await Calendar("calendar", await serve(office_365)).changes(None, NOW)
    assert shown(changes) == [LUNCH_SHOWN]


@pytest.mark.parametrize(
    ("typed", "home", "is_related"),
    [
        ("caldav.icloud.test", "p42-caldav.icloud.test", True),
        ("host.test", "dav.host.test", True),
        ("caldav.icloud.test", "caldav.icloud.test.other.test", False),
        ("icloud.test", "p42-icloud.test", False),
        ("127.0.0.1", "localhost", False),
    ],
)
async def test_the_password_follows_caldav_only_within_its_domain(
    serve, monkeypatch, typed, home, is_related
):
    """As iCloud answers: the principal names a home on another host, and the owner's addresses."""
    look_up, given_to = socket.getaddrinfo, set()
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: look_up("127.0.0.1", *a, **k))
    monkeypatch.setenv("no_proxy", "*")

    async def icloud(request):
        if "Authorization" not in request.headers:
            return web.Response(status=401)
        given_to.add(request.url.host)
        at_home = f"http://{home}:{request.url.port}/1/calendars/"
        found = {
            "/": "<current-user-principal><href>/1/principal/</href></current-user-principal>",
            "/1/principal/": f"<c:calendar-home-set><href>{at_home}</href></c:calendar-home-set>"
            "<c:calendar-user-address-set><href>mailto:me@example.org</href>"
            "</c:calendar-user-address-set>",
            "/1/calendars/": "<resourcetype><collection/><c:calendar/></resourcetype>",
        }[request.path]
        if request.method == "REPORT":
            found = f"<c:calendar-data>{ics(LUNCH, meeting('no', 'DECLINED'))}</c:calendar-data>"
        return web.Response(
            status=400 if request.method == "GET" else 207,
            text='<multistatus xmlns="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"><response>'
            f"<href>{request.path}</href><propstat><prop>{found}</prop></propstat>"
            "</response></multistatus>",
        )

    address = (await serve(icloud)).replace("127.0.0.1", typed).removesuffix("s3cret.ics")
    address = address.replace("//me:", "//id@icloud.test:")
    if is_related:
        assert shown(await Calendar("calendar", address).changes(None, NOW)) == [LUNCH_SHOWN]
    else:
        assert "not given the password" in await failure(address)
    assert given_to == ({typed, home} if is_related else {typed})
