"""`jotkeep voice` on a 20,000-message mbox: its time and its peak memory.

    python -m benchmarks.voice

It is the hard case: every mail is the owner's, who has to be found first. The mail is generated
from model-written sentences, with quotes, HTML copies and attachments.
"""

import base64
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from memory.mail.letters import read_letter
from tests import writers
from tests.process import JOTKEEP

MESSAGES, PEOPLE = 20_000, 1_500
MOST_SECONDS, MOST_MEGABYTES = 120, 300
MAIL = """\
From 1@xxx Tue Sep 01 09:00:00 +0000 2026
X-Gmail-Labels: Sent
From: {writer}
To: Robin Vale <robin{person}@firm{firm}.example>
Subject: Re: Catching up
Date: {day} Sep 2026 09:{minute:02}:00 +0000
Message-ID: <{number}@benchmark.example>
Content-Type: multipart/mixed; boundary=outer

--outer
Content-Type: multipart/alternative; boundary=inner

--inner
Content-Type: text/plain; charset=utf-8

Hi Robin,

{body}

Best,
Dani

On Tue, 1 Sep 2026 at 08:00, Robin Vale wrote:
{quoted}
--inner
Content-Type: text/html; charset=utf-8

<div>{body}</div><blockquote>{quoted}</blockquote>
--inner--
--outer
Content-Type: application/pdf; name=scan.pdf
Content-Transfer-Encoding: base64

"""


def write_mbox(path):
    chance = random.Random(1)
    letters = (read_letter(raw, []) for raw in writers.margaret_mails() + writers.dani_mails())
    texts = [one for letter in letters for one in re.findall(".{40,}", letter.text)]
    line = base64.encodebytes(chance.randbytes(57))
    with path.open("wb") as file:
        for number in range(MESSAGES):
            person = int(PEOPLE * chance.random() ** 3)
            mail = MAIL.format(
                writer=writers.DANI,
                person=person,
                firm=person % 200,
                day=1 + number % 28,
                minute=number % 60,
                number=number,
                body="\n\n".join(chance.choices(texts, k=chance.randint(1, 12))),
                quoted="\n".join(f"> {one}" for one in chance.choices(texts, k=20)),
            )
            lines = 300_000 if number % 5_000 == 0 else 4_000 if number % 20 == 0 else 1
            file.write(mail.encode())
            file.writelines(line for _ in range(lines))
            file.write(b"--outer--\n\n")


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "All mail.mbox")
        write_mbox(path)
        plain = {name: value for name, value in os.environ.items() if "JOTKEEP_" not in name}
        started = time.monotonic()
        subprocess.run([JOTKEEP, "voice", path], env=plain | {"JOTKEEP_HOME": folder}, check=True)
        seconds, size = time.monotonic() - started, path.stat().st_size / 1e6
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"{MESSAGES:,} mails, {size:.0f} MB: {seconds:.0f} s, {megabytes:.0f} MB at the peak")
    if seconds > MOST_SECONDS or megabytes > MOST_MEGABYTES:
        sys.exit(f"That is over {MOST_SECONDS} s or {MOST_MEGABYTES} MB.")


if __name__ == "__main__":
    main()
