"""Folders as Obsidian, Dendron and Agentic Buddy leave them."""

import json

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))

OBSIDIAN = {
    ".obsidian/app.json": json.dumps({"attachmentFolderPath": "Attachments"}),
    ".trash/Old.md": "Thrown away\n",
    "Home.md": (
        "# Home\n\nAsk [[Priya Sharma]] about [[Kitchen#Budget|the budget]].\n"
        "See [the day](Daily/2026-03-02.md) and [[Sourdough]].\n\n`[[Priya Sharma]]`\n"
    ),
    "People/Priya Sharma.md": (
        "---\ntype: person\naliases: [Pri]\n---\n\n"
        "- Phone: 0161 496 0123\n- Runs the finance team\n"
    ),
    "Projects/Kitchen.md": (
        "---\r\ntype: project\r\nstatus: active\r\ncreated: 2025-01-05\r\n---\r\n# Kitchen\r\n\r\n"
        "## Budget\r\n\r\n- The worktop is oak\r\n- [ ] Get quotes 📅 2026-02-01\r\n\r\n"
        "![plan](../Attachments/floor%20plan.png)\r\n\r\n## Rules\r\n\r\n- Never order on credit"
    ),
    "Daily/2026-03-02.md": (
        "- [ ] Renew the passport ⏰ 2026-03-03 09:00 📅 2026-03-03 ^old123\n"
        "- [ ] Oil the gate\n- Saw a heron with [[Priya Sharma]]\n"
    ),
    "Recipes/Sourdough.md": "The starter is fed with rye flour.\n\n![[loaf.png|300]]\n",
    "Templates/Person.md": "---\ntype: person\n---\n# {{title}}\n",
    "Attachments/floor plan.png": PNG,
    "Attachments/loaf.png": PNG + b"loaf",
    "Attachments/unused.png": PNG + b"unused",
}


def _dendron(title, body):
    times = "updated: 1767225600000\ncreated: 1735689600000"
    return f"---\nid: x7{len(body)}\ntitle: {title}\ndesc: ''\n{times}\n---\n\n{body}\n"


DENDRON = {
    "dendron.yml": "version: 5\nworkspace:\n  vaults:\n    - fsPath: .\n",
    "notes/root.schema.yml": "version: 1\nschemas:\n  - id: root\n",
    "notes/root.md": _dendron("root", "Start at [[the kitchen|proj.kitchen]]."),
    "notes/user.md": _dendron("User", "Everyone."),
    "notes/user.priya-sharma.md": _dendron("Priya Sharma", "- Runs the finance team"),
    "notes/proj.kitchen.md": _dendron(
        "Kitchen", "- The worktop is oak\n\n![](/assets/images/plan.png)"
    ),
    "notes/daily.journal.2026.03.02.md": _dendron("2026-03-02", "- [ ] Oil the gate"),
    "notes/food.sourdough.md": _dendron("Sourdough", "The starter is fed with rye flour."),
    "notes/assets/images/plan.png": PNG,
}

_COUNTED = "---\nlast_accessed: 2026-03-01\naccess_count: 2\ncreated: 2026-01-10\n---\n\n"
BUDDY = {
    ".cursor/commands/daily.md": "Run the daily skill.\n",
    "README.md": "# My buddy\n",
    "AGENTS.md": "# Buddy\n\n## Active context\n\n- [Kitchen](agent_brain/projects/kitchen.md)\n",
    "CLAUDE.md": "@AGENTS.md\n",
    "agent_brain/identity/SOUL.md": "# Soul\n\n## Character\n\nDry and to the point.\n",
    "agent_brain/identity/USER.md": "# Profile\n\n- **Name:** Ana\n- **Job:** <!-- later -->\n",
    "agent_brain/observations.md": f"{_COUNTED}# Observations\n\n- **2026-03-01:** likes maps\n",
    "agent_brain/projects/kitchen.md": f"{_COUNTED}# Kitchen\n\n- The worktop is oak\n",
    "agent_brain/people/priya-sharma.md": f"{_COUNTED}# Priya Sharma\n\n- Runs the finance team\n",
    "agent_brain/concepts/sourdough.md": (
        f"{_COUNTED}# Sourdough\n\nThe starter is fed with rye flour.\n"
    ),
    "agent_brain/ideas/_scratchpad.md": "# Scratchpad\n\n- A map of benches\n",
    "agent_brain/skills/tidy-up.md": f"{_COUNTED}# Skill: Tidy up\n\n## Procedure\n\n1. Look\n",
    "logs/index.md": "# Sessions\n\n- 2026-03-01: active - kitchen\n",
    "logs/2026-03-01.md": "---\ndate: 2026-03-01\n---\n# Log\n\n## Decisions\n\n- Oak it is\n",
    "user/BOARD.md": "# Board\n\n## Doing\n\n- [ ] Oil the gate\n- [ ] Renew it 📅 2026-03-03\n",
    "user/metrics/sleep.csv": "date,hours\n2026-03-01,7\n",
}


def lay_out(folder, files):
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def contents(folder):
    files = (file for file in folder.rglob("*") if file.is_file() and ".git" not in file.parts)
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}
