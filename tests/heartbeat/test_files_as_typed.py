"""Each file that people keep by hand, in each way that they save and type it."""

import datetime as dt
import re
from zoneinfo import ZoneInfo

import pytest

from heartbeat.hours import read_hours
from memory.owner import Defaults, read_owner
from memory.rules.rulebook import Rulebook
from memory.tasks.lookup import every_task
from memory.vault import layout
from memory.vault.folder import Vault
from mind.rules.checks import Lapse, read_check
from mind.rules.demands import Avoid, FileAt, Place, Show, Subject
from tests.saving import every_way

FILES = {
    layout.INBOX: "# Inbox\n\n- [ ] Café run\n- [x] Pay rent\n",
    "user/lists/shopping.md": "# Shopping\n\n- [x] rice\n- crème fraîche\n",
    layout.HEARTBEAT: "# When to speak\n\n- Morning: 07:00\n- Quiet hours: 21:30-06:30\n"
    "- Weekly review: Sunday 10:00\n- Quiet until: 2027-01-15 09:00\n\n## Muted\n\n- cafés\n\n"
    "## Checks\n\n- Tell me if I haven't run in 4 days\n",
    layout.SOUL: "# Character\n\nBe brief.\n\n## Rules\n\n"
    '- 2027-01-14 Put books on the reading list · Count: 3\n- Never say "voilà"\n',
    layout.OWNER: "# About me\n\n- Name: Zoë\n- Time zone: America/New_York\n- Locale: en_GB\n"
    "- Away: Asia/Tokyo from 2027-01-15 until 2027-01-20\n",
}
MEANT = {
    "tasks": [("café run", True), ("crème fraîche", True), ("pay rent", False), ("rice", False)],
    "hours": ("07:00:00", "21:30:00", "06:30:00", "10:00 Sun", "2027-01-15 09:00:00"),
    "checks": [Lapse("run", 4)],
    "rules": {
        (Show("cafés", wanted=False), 1, None),
        (FileAt(Subject("books"), Place(list="reading")), 3, dt.date(2027, 1, 14)),
        (Avoid("voilà"), 1, None),
    },
    "owner": ("America/New_York", "en_GB", ["Asia/Tokyo 2027-01-15 2027-01-20"]),
    "named": [],
}
_FIELD, _DAY = r"^- ([A-Z][a-z ]+): (.*)", r"2027-01-(\d\d)"
TYPED = {
    "stars": ("^- ", "* "),
    "numbers": ("^- ", "1. "),
    "tabs": ("^- ", "\t-\t"),
    "a word processor's bullets": ("^- ", "•\t"),
    "dashes": ("^- ", "– "),
    "no space after the bullet": ("^- ", "-"),
    "no-break spaces": (" ", "\xa0"),
    "double spaces": (" ", "  "),
    "capital X": (r"\[x\]", "[X]"),
    "a roomy box": (r"\[x\]", "[ x ]"),
    "a callout": (r"^- \[", "> - ["),
    "small letters": ("(?s).+", lambda text: text[0].lower()),
    "capital names": (r"^#.*|^- [\w ]+:| from | until ", lambda name: name[0].upper()),
    "closed headings": ("^## .*", r"\g<0> ##"),
    "underlined headings": ("^## (.*)", r"\1\n-----"),
    "bold headings": ("^## (.*)", r"## **\1**"),
    "tight headings": ("^## ", "##"),
    "indented headings": ("^## ", " ## "),
    "bold names": (_FIELD, r"- **\1:** \2"),
    "names with underscores": (_FIELD, lambda f: f"- {f[1].replace(' ', '_')}: {f[2]}"),
    "no space after the colon": (_FIELD, r"\1:\2"),
    "equals signs": (_FIELD, r'\1 = "\2"'),
    "dataview's fields": (_FIELD, r"\1:: `\2`"),
    "full stops": (_FIELD, r"- \1: **\2**."),
    "remarks": (_FIELD, r"- \1: \2 <!-- for now -->"),
    "slashes": (_DAY, r"2027/1/\1"),
    "days first": (_DAY, r"\1.01.2027"),
    "months first": (_DAY, r"1/\1/2027"),
    "named months": (_DAY, r"January \1, 2027"),
    "a phone's am": (r"0([679]:\d\d)", "\\1\u202fAM"),
}


def read(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    vault = Vault(folder)
    hours, book = read_hours(vault), Rulebook(vault)
    owner = read_owner(vault, Defaults(ZoneInfo("UTC")))
    times = (hours.morning, hours.quiet.first, hours.quiet.last, hours.review, hours.quiet_until)
    stays = [f"{stay.zone} {stay.since} {stay.until}" for stay in owner.stays]
    named = (*hours.unreadable, *owner.unreadable, *(line.entry for line in book.malformed))
    return {
        "tasks": sorted((task.text.lower(), task.is_open) for task in every_task(vault)),
        "hours": tuple(map(str, times)),
        "checks": [read_check(check.text) for check in hours.checks],
        "rules": {(rule.demand, rule.count, rule.since) for rule in book.rules},
        "owner": (owner.home.key, owner.locale, stays),
        "named": [entry.text for entry in named],
    }


@every_way
def test_every_file_means_the_same_however_it_was_saved(tmp_path, save):
    assert read(tmp_path, {path: save(text) for path, text in FILES.items()}) == MEANT


@pytest.mark.parametrize(("usual", "typed"), TYPED.values(), ids=TYPED)
def test_every_file_means_the_same_however_it_was_typed(tmp_path, usual, typed):
    files = {path: re.sub(usual, typed, text, flags=re.MULTILINE) for path, text in FILES.items()}
    assert files != FILES
    assert read(tmp_path, {path: text.encode() for path, text in files.items()}) == MEANT


def test_a_setting_in_a_comment_sets_nothing(tmp_path):
    old = "\n<!--\n- Morning: 05:00\n- Locale: fr\n-->\n"
    files = FILES | {path: FILES[path] + old for path in (layout.HEARTBEAT, layout.OWNER)}
    assert read(tmp_path, {path: text.encode() for path, text in files.items()}) == MEANT


@pytest.mark.parametrize(
    ("path", "text", "named"),
    [
        (layout.HEARTBEAT, "- Quite hours: 21:00-07:00", ["Quite hours: 21:00-07:00"]),
        (layout.HEARTBEAT, "- Briefing - 07:00", ["Briefing - 07:00"]),
        (layout.HEARTBEAT, "- Briefing 07:00", ["Briefing 07:00"]),
        (layout.HEARTBEAT, "- Quiet until: 4/3/2027", ["Quiet until: 4/3/2027"]),
        (layout.HEARTBEAT, "## Muted\n- Mornings - all of them", []),
        (layout.OWNER, "---\ntimezone: Asia/Tokyo\n---", ["timezone: Asia/Tokyo"]),
        (layout.OWNER, "- Time zome: Asia/Tokyo", ["Time zome: Asia/Tokyo"]),
        (layout.OWNER, "- Time zone:\n- **Locale:**\n- Always: tea\n- Location: Leeds", []),
        (layout.SOUL, "## Rules\n- 4/3/2027 Be kind · Count: 2", ["4/3/2027 Be kind · Count: 2"]),
    ],
)
def test_a_line_that_is_meant_to_set_something_and_does_not_is_named(tmp_path, path, text, named):
    assert read(tmp_path, {path: text.encode()})["named"] == named


@pytest.mark.parametrize("heading", ["## My checks", "**Checks**", "Checks:", ""])
def test_a_check_is_one_under_any_heading(tmp_path, heading):
    check = "Warn me if my weight goes over 90"
    (tmp_path / layout.HEARTBEAT).write_text(f"# When to speak\n\n{heading}\n\n- {check}\n")
    hours = read_hours(Vault(tmp_path))
    assert ([one.text for one in hours.checks], hours.unreadable) == ([check], ())
