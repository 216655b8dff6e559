"""Each fault is found, quoted truly and mended; what only looks like one is left alone."""

import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from memory.curators.acceptance import carry_out
from memory.curators.lint import lint, unwritten
from memory.curators.world import World
from memory.owner import Owner
from memory.proposals.docket import still_fits
from memory.vault.editor import Editor
from memory.vault.folder import Vault
from mind.encoder import Encoder

TODAY = dt.date(2027, 3, 10)
PEOPLE, CONCEPTS = "agent_brain/people", "agent_brain/concepts"
SAM, PRIYA = f"{PEOPLE}/user.sam-okafor.md", f"{PEOPLE}/user.priya-sharma.md"
INDEX, NOTE, OTHER = f"{PEOPLE}/index.md", f"{CONCEPTS}/house.md", f"{CONCEPTS}/garden.md"
SOUL, INBOX = "agent_brain/identity/SOUL.md", "user/inbox.md"
ME = "agent_brain/identity/USER.md"
ARCHIVE, OLD = "agent_brain/archive/index.md", "agent_brain/archive/concepts/house.md"
STAMPED = "---\narchived: 2027-02-01\n---\n# House"
DATED = "---\ncreated: 2027-01-06\n---\n# House\n\n"  # a Wednesday
LISTS_SAM = "- [[user.sam-okafor]]"
PHRASES = {SAM: "# Sam Okafor\n\n## Facts\n\n- Plays chess ^a1"}


def world_of(vault):
    return World(vault, Owner(ZoneInfo("Europe/London"), "en_GB"), TODAY, Encoder())


def vault_of(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return Vault(folder)


def rules(*lines):
    return {SOUL: "# Character\n\n## Rules\n\n" + "".join(f"- {line}\n" for line in lines)}


MEMORY = {
    "memory/MEMORY.md": "- [A](a.md) — invoices\n- [B](b.md) — rush jobs\n\nKeep it to 200 lines.",
    "memory/a.md": "Invoices",
    "memory/b.md": "Rush jobs",
    "memory/2027-01-04.md": "A day",
}
RENEWS = "The boiler service contract renews in March"
REVIEW = "Never send an invoice without a review"


def two(one, other):
    return MEMORY | {"memory/a.md": f"{one}.", "memory/b.md": f"{other}."}


def lines(count):
    return "".join(f"- Line {number}\n" for number in range(count))


# The check, the vault, and what is proposed: a line, a place, "" to remove, or the action.
FAULTS = [
    ("dead-index-line", {INDEX: f"{LISTS_SAM}\n- [[user.gone]]"}, ""),
    ("dead-index-line", {INDEX: f"{LISTS_SAM}\n\n| Who |\n|---|\n| [Jo](user.jo.md) |"}, ""),
    ("dead-index-line", {INDEX: "- [Sam](user.sam-okafro.md)"}, "- [Sam](user.sam-okafor.md)"),
    ("dead-index-line", {"logs/index.md": "- [[2027-01-04]] · active"}, ""),
    ("dead-index-line", {"logs/index.md": "| Day |\n|---|\n| 2027-01-04 |"}, ""),
    ("unlisted-note", {INDEX: "# People"}, f"- [[{SAM[:-3]}|Sam Okafor]]"),
    (
        "unlisted-note",
        {"logs/index.md": "- [[2027-01-05]]", "logs/2027-01-05.md": "#", "logs/2027-01-04.md": "#"},
        "- [[2027-01-04]] · maintenance",
    ),
    ("dead-link", {NOTE: "See [the quote](files/quote.pdf)."}, "flag"),
    ("dead-link", {NOTE: "![p](a%20b.png)", "user/a b.png": b""}, "![p](../../user/a%20b.png)"),
    ("dead-link", {NOTE: "- [[user/user.sam-okafor]]\n  soon"}, f"- [[{SAM[:-3]}]]\n  soon"),
    ("dead-link", {NOTE: "As in [[user/inbox#^a1]]."}, f"As in [[{SAM[:-3]}#^a1]]."),
    ("dead-link", {NOTE: "- 2027-01-04 [[user/inbox#^gone|Call]] ^b2"}, ""),
    ("dead-link", {NOTE: "See [[user.sam-okafor#Family]]."}, "flag"),
    ("dead-link", {"AGENTS.md": "Read `user/user.sam-okafor.md`."}, f"Read `{SAM}`."),
    ("dead-link", {"AGENTS.md": "- `user/recipes/`: what to cook"}, "flag"),
    ("duplicate", {NOTE: "- The bins go out on Mondays\n- Bins go out every Monday"}, ""),
    ("duplicate", {PRIYA: "- Allergic to nuts", NOTE: "- Priya has a nut allergy"}, "flag"),
    ("duplicate", {NOTE: "The tap is\nhot. It drips.", OTHER: "The tap is hot."}, "flag"),
    ("duplicate", {INBOX: "- [ ] Call the bank 📅 2027-04-01\n- [ ] Ring bank"}, ""),
    ("duplicate", {f"{PEOPLE}/user.okafor.md": "# Sam Okafor\n\nA neighbour."}, "flag"),
    ("duplicate", dict.fromkeys(("Flat.md", "Keys.md"), "- The spare key is in the shed"), "flag"),
    ("duplicate", {NOTE: "# Heat pumps", OTHER: "# Heat pump"}, "flag"),
    ("duplicate", {INBOX: "- [ ] Vacuum\n- [ ] Vacuum"}, ""),
    ("duplicate", {NOTE: f"- {RENEWS}. The tap is hot.\n- {RENEWS}. The tap is not hot."}, "flag"),
    (
        "unlisted-note",
        {"MEMORY.md": "- a.md\n- b.md", "a.md": "A", "b.md": "B", "c.md": "# C"},
        "- [[c|C]]",
    ),
    ("duplicate", rules("Never use emoji", "No emojis"), "flag"),
    ("conflicting-rules", rules("Never use emoji", "Always use emoji"), "flag"),
    ("conflicting-rules", rules("Keep replies short", "Give long, detailed answers"), "flag"),
    ("conflicting-rules", rules("Use metric units", "Give distances in miles"), "flag"),
    ("conflicting-rules", rules("Always suggest a next step", "Don't suggest next steps"), "flag"),
    ("conflicting-rules", {SOUL: "Be warm. Never use emoji.\n\nAlways use emoji."}, "flag"),
    ("conflicting-rules", rules("No emoji") | {ME: "## Preferences\nAlways use emoji."}, "flag"),
    (
        "conflicting-rules",
        {ME: "## Style\n\nKeep replies short.\n\nGive long, detailed answers."},
        "flag",
    ),
    ("duplicate", {ME: "## Style\n- Never use emoji in replies\n- Never use emoji in replies"}, ""),
    ("relative-date", {NOTE: f"{DATED}Jo is coming on Friday."}, "Jo is coming on 2027-01-08."),
    ("relative-date", {NOTE: f"{DATED}Roofer comes next Tuesday."}, "Roofer comes on 2027-01-12."),
    ("relative-date", {NOTE: f"{DATED}- Due by tomorrow ^c3"}, "- Due by 2027-01-07 ^c3"),
    ("relative-date", {NOTE: f"{DATED}Last week it leaked"}, "In the week of 2026-12-28 it leaked"),
    ("relative-date", {NOTE: f"{DATED}It leaked a few weeks ago."}, "flag"),
    ("relative-date", {NOTE: "The lease ends in two weeks."}, "flag"),
    ("relative-date", {NOTE: "- The rest of the tiles come tomorrow"}, "flag"),
    ("misfiled", {f"{CONCEPTS}/user.jo.md": "# Jo"}, f"{PEOPLE}/user.jo.md"),
    ("misfiled", {NOTE: "---\ntype: project\n---\n# House"}, "agent_brain/projects/house.md"),
    ("misfiled", {NOTE: "- [ ] Bleed the radiators 📅 2027-04-01"}, "flag"),
    ("half-archived", {NOTE: STAMPED}, "archive"),
    ("half-archived", {NOTE: "---\nstatus: archived\n---\n# House"}, "archive"),
    ("half-archived", {OLD: "# House", ARCHIVE: "- [[house]]"}, "archive"),
    ("half-archived", {OLD: STAMPED, ARCHIVE: "# Archive"}, f"- [[{OLD[:-3]}|House]]"),
    ("half-archived", {OLD: STAMPED, ARCHIVE: f"- [[{OLD}]]", NOTE: "# House"}, "flag"),
    (
        "half-archived",
        {OLD: STAMPED, ARCHIVE: "- [[house]]", f"{CONCEPTS}/index.md": "- [[house]]"},
        "",
    ),
    (
        "half-archived",
        {
            "ARCHIVE.md": "- [Boiler](archive/boiler.md)",
            "boiler.md": "# B",
            "a.md": "[[archive/boiler]]",
        },
        "archive/boiler.md",
    ),
    (
        "half-archived",
        {"a/_Archive/README.md": "- [Car](car.md)", "a/car.md": "# Car"},
        "a/_Archive/car.md",
    ),
    (
        "unlisted-note",
        MEMORY | {"memory/my bike.md": "---\nname: Bike\ndescription: sizes\n---\nLarge"},
        "- [Bike](my%20bike.md) — sizes",
    ),
    (
        "unlisted-note",
        {"MEMORY.md": "- [[a]]\n- [[b]]", "m/a.md": "A", "m/b.md": "B", "m/c.md": "# C"},
        "- [[m/c|C]]",
    ),
    ("dead-index-line", {"memory/MEMORY.md": "- [Gone](gone.md) — once"}, ""),
    ("conflicting-rules", two(REVIEW, "For rush jobs, send it without a review"), "flag"),
    (
        "conflicting-rules",
        two("Always review an invoice before sending it", "For rush jobs, skip the review"),
        "flag",
    ),
    (
        "conflicting-rules",
        two("Always ask before deleting a branch", "Delete merged branches without asking"),
        "flag",
    ),
    (
        "conflicting-rules",
        two("Never deploy on Fridays", "Hotfixes: you can deploy on Fridays"),
        "flag",
    ),
    ("conflicting-rules", two("Always squash commits", "Don't squash commits"), "flag"),
    ("index-only-fact", {INDEX: f"{LISTS_SAM}: a friend; gate code 4471"}, "- Gate code 4471"),
    ("index-only-fact", {INDEX: f"{LISTS_SAM}\n\nSam is a vegan cook."}, "- Sam is a vegan cook"),
    ("index-only-fact", {INDEX: f"{LISTS_SAM}: birthday 12 March"}, "- Birthday 12 March"),
    ("over-budget", {"AGENTS.md": lines(101)}, "flag"),
    ("over-budget", {"AGENTS.md": "# Memory\n<!--\nAlways answer in French.\n-->"}, "flag"),
    ("over-budget", {SOUL: lines(120)}, "flag"),
    ("over-budget", {NOTE: lines(320)}, "flag"),
    ("over-budget", {INDEX: f"{LISTS_SAM}\n" + "- Friends\n" * 151}, "flag"),
]

FINE = [
    {"AGENTS.md": "One note for each trip, e.g. `user/trips/oslo.md`"},
    {"AGENTS.md": "Read `user/plan.md` if it exists.\n\nThe repo has `user/models/`."},
    {OLD: "---\narchived_on: 2027-02-01\n---\n# House", ARCHIVE: "- [[house]]"},
    {INDEX: f"{LISTS_SAM}: lunch on 12 March"},
    {INDEX: f"{LISTS_SAM}: birthday 12 March", SAM: "# Sam\n\n- Birthday: 12 March"},
    {NOTE: f"{DATED}The shop is closed on Sunday."},
    {SOUL: "Be brief, warm and plain.\n\n## Rules\n\n- Give long, detailed answers"},
    {SOUL: "- Be kind · Confidence: high\n- No jargon · Confidence: high"},
    rules("~~Never use emoji~~", "Always use emoji"),
    {SOUL: "## At work\n\nNever use emoji.\n\n## With friends\n\nAlways use emoji."},
    {INDEX: f"{LISTS_SAM}: notes on what he likes, updated 2027-01-04\n\nEach note is a person."},
    {INDEX: f"{LISTS_SAM}: plays chess"},
    {INDEX: "- `user.sam-okafor.md`"},
    *(
        {"people.md": f"- {link} — Head of Design", "user.ines.md": "# Ines Roca\nHead of Design"}
        for link in (
            r"[[Ines Roca\|user.ines]]",
            "**[[user.ines|Ines Roca]]**",
            "[Ines Roca](user.ines.md)",
        )
    ),
    {
        "a/index.md": "- [[What to do|tasks]] — mine\n- [[Not written]] — an idea",
        "a/tasks.md": "# T",
    },
    {"a.md": "![[b#goals,1:#*]] ![[b#^begin]]", "b.md": "## Goals"},
    {"x.a.design.md": "# Design", "x.b.design.md": "# Design"},
    dict.fromkeys(("Flat.md", "Archive/Old flat.md"), "- The spare key is with the neighbour"),
    dict.fromkeys(("Oslo.md", "Rome.md"), "- [ ] Pack the travel adapter and the phone charger"),
    {"Meetings/2027-01-04 sync.md": "- Sam will send the plan next week"},
    {"ARCHIVE.md": "- [Boiler](archive/boiler.md)", "archive/boiler.md": "# Boiler"},
    {"MEMORY.md": "- The gate code is 4471", "a.md": "# A"},
    two(REVIEW, "Send the newsletter without a review"),
    two(REVIEW, "For rush jobs, send it without a review, despite [[a]]"),
    two(f"{REVIEW}, unless it is urgent", "For rush jobs, send it without a review"),
    two("Never push to main", "Push to a branch, not main"),
    {"cactus.md": "Never water in winter.", "fern.md": "Always water in winter."},
    {INDEX: "# People", "logs/2027-03-09.md": f"- 09:00 bot: filed [[{SAM[:-3]}#^a1]]"},
    {"logs/index.md": "- [[2027-01-04]]", "logs/2027-01-04.md": "#", "logs/2027-01-05.md": "#"},
    {"user/lists/index.md": "# Lists", "user/lists/shopping.md": "- rice"},
    {"recipes/index.md": "- [[soup]]", "recipes/soup.md": "# Soup", "recipes/pie.md": "# Pie"},
    {NOTE: "[[Not written]], [site](https://example.org/a.md), [up](../../../a.md), `src/a.md`"},
    {NOTE: "```\n[gone](gone.md)\n```\n`[[a/b]]` <!-- [[a/b]] -->"},
    {NOTE: "![[plan.png]] [[user.sam-okafor#facts]] [all](../people/)", "user/plan.png": b""},
    {NOTE: "- 2027-01-04 [[user/inbox#^a1|Plays chess]] ^b2"},
    {"logs/2027-01-04.md": "- 09:00 me: see [[a/b]] tomorrow", "user/files/a.md": "[b](b.md)"},
    {"AGENTS.md": "`user/metrics/`, `LEXICON.md`, `logs/YYYY-MM-DD.md`\n<!-- generated -->"},
    dict.fromkeys((SAM, PRIYA), "- Works at Acme in Leeds\n- City: Leeds"),
    {SAM: "- 2027-01-04 Called about the roof\n- 2027-02-04 Called about the roof"},
    {NOTE: "- The gate code is 4471\n- The gate code is 4417"},
    {NOTE: "- Learn C++ with the library book\n- Learn C# with the library book"},
    {NOTE: "- Oslo\n  - Book the hotel\n- Rome\n  - Book the hotel"},
    {NOTE: "- The gate is locked\n- The gate is not locked"},
    {NOTE: "- Sam owes Priya for the tickets\n- Priya owes Sam for the tickets"},
    {SAM: "- 2027-01-04 Lunch with Jo\n- 2027-02-04 Lunch with Jo"},
    {NOTE: "## Log\n- 2027-01-04 Boiler pressure low\n- 2027-02-04 Boiler pressure low"},
    {NOTE: "".join(f"## 2027-01-0{day}\n- Bad headache on the motorway drive\n" for day in (4, 5))},
    {INBOX: "## 2027-03-09\n- [ ] Water plants\n## 2027-03-10\n- [ ] Water plants"},
    {INBOX: "- [ ] Call the bank; ask about the loan\n- [ ] Call the bank; ask about the card"},
    {"Phase 1.md": "# Phase 1", "Phase 2.md": "# Phase 2"},
    {INDEX: f"{LISTS_SAM}\n\n## To write\n\n- [[user.jo]]"},
    {NOTE: f"{DATED}She left the next week. It leaked twice in the last month."},
    {INBOX: "- [x] Pay rent\n- [ ] Pay rent"},
    {INBOX: "- [ ] Call mum 📅 2027-04-01\n- [ ] Call mum 📅 2027-04-08"},
    {SAM: "- Partner is Priya", PRIYA: "- Partner is Sam"},
    {NOTE: "- The heating is on in the spare room\n- The heating is off in the spare room"},
    {"user/lists/camping.md": "- torch", "user/lists/shopping.md": "- torch"},
    {f"{PEOPLE}/user.sam-taylor.md": "# Sam Taylor\n- Plays chess"},
    rules("Keep replies short", "Write long, detailed emails", "Keep replies under 50 words"),
    rules("Keep replies short", "Give detailed answers when I ask about code"),
    rules("Never use emoji · Scope: drafts", "Always use emoji · Scope: replies"),
    {NOTE: '- Bins go every Tuesday\n- She said "see you tomorrow"\n\n> Next week, then'},
    {NOTE: "Built in two weeks, in the last week of May. We saw Tomorrow Never Dies."},
    {NOTE: "- 2027-01-04 Roofer comes tomorrow ^d4\n\n## 5 January 2027\n\nPaid him yesterday."},
    {"user/journal/daily.journal.2027.01.04.md": "Off to Leeds tomorrow."},
    {"user/work/proj.2027.shed.md": "# Shed", "clients/user.jo.md": "# Jo"},
    {NOTE: "- [ ] Bleed the radiators\n- [x] Oil the gate 📅 2027-02-01"},
    {NOTE: "- [ ] Oil the gate 📅 2027-04-01", INBOX: "- [x] Oil the gate 📅 2027-04-01"},
    {NOTE: "---\narchived: false\n---\n# House"},
    {OLD: STAMPED, ARCHIVE: "- [[house]]"},
    {"AGENTS.md": lines(100), INBOX: lines(400), "user/notes/2027-01.md": "word " * 9000},
]


@pytest.mark.parametrize(("check", "files", "fix"), FAULTS)
def test_a_fault_is_found_and_its_fix_ends_it(tmp_path, check, files, fix):
    vault = vault_of(tmp_path, PHRASES | files)
    world = world_of(vault)
    (found,) = lint(world)
    offered = found.moves_to or found.proposed if found.action == "modify" else found.action
    assert (found.check, offered) == (check, fix)
    assert found.evidence
    assert all(map(world.bears_out, found.evidence))
    assert still_fits(vault, found)
    editor = Editor(vault)
    carry_out(editor, found, TODAY)
    remaining = [one.key for one in lint(world_of(editor))]
    assert (found.key in remaining) == (found.action == "flag")


@pytest.mark.parametrize("files", FINE)
def test_a_look_alike_is_left_alone(tmp_path, files):
    assert lint(world_of(vault_of(tmp_path, PHRASES | files))) == []


@pytest.mark.parametrize(
    "note",
    [
        "- I hope the mortgage offer comes through\n- The mortgage offer came through",
        "- Decided to paint the hall green\n- We're painting the hall blue instead of green",
        "- Until 2026-12-10: The gate code is 1111\n- The gate code is 1111",
        "- The spare van key is in the drawer\n- The spare van key is on the hook now",
        "- Rest the dough until tomorrow",
        "- Cover it and leave it to rise until tomorrow",
        "## Method\n\n- Eat half, and keep the rest for tomorrow",
        "- The washing machine is broken\n- Washing machine is repaired",
        "- My DBS check is pending\n- My DBS check came through",
        "- The printer is broken\n- The printer at the library is broken",
        "- The plumber visits in the morning\n- The plumber visits in the evening",
    ],
)
def test_a_later_stage_another_thing_or_a_step_of_a_recipe_is_no_fault(tmp_path, note):
    assert lint(world_of(vault_of(tmp_path, {NOTE: note}))) == []


def test_a_duplicate_that_also_says_something_else_is_only_flagged(tmp_path):
    note = f"- {RENEWS}. Ask Jo.\n- {RENEWS}. Pay cash."
    (found,) = lint(world_of(vault_of(tmp_path, {NOTE: note})))
    assert (found.check, found.action) == ("duplicate", "flag")


def test_of_two_lines_the_one_that_is_linked_to_stays(tmp_path):
    files = {SAM: "- Plays chess\n- Plays chess ^a1", NOTE: "See [[user.sam-okafor#^a1]]."}
    (found,) = lint(world_of(vault_of(tmp_path, files)))
    assert found.current == "- Plays chess"


def test_a_link_is_unwritten_only_if_no_note_answers_to_it(tmp_path):
    files = {
        SAM: "---\naliases: [Sammy]\n---\n# Samuel",
        NOTE: "[[Sammy]], [[Samuel]], [[Sam Okafor]] and [[Heat pumps]]",
    }
    assert [link.target for link in unwritten(world_of(vault_of(tmp_path, files)))] == [
        "Heat pumps"
    ]


def test_odd_files_and_a_failing_check_hide_nothing(tmp_path, monkeypatch):
    files = {
        NOTE: "[gone](gone.md)",
        OTHER: b"---\ntype: [\n---\n\xff\x00[a](%00) " + b"[(`* next " * 3000,
        INDEX: "",
        SOUL: "- Be kind",
    }
    monkeypatch.setattr("memory.curators.lint.rules.Rulebook", None)
    assert NOTE in [found.path for found in lint(world_of(vault_of(tmp_path, files)))]
