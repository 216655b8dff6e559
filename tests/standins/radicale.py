"""A real Radicale on a free loopback port, with one account."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import httpx

USER, PASSWORD = "alex", "p@ss/w0rd"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@dataclass(frozen=True)
class Radicale:
    port: int
    client: httpx.Client

    def url(self, path: str = "/", password: str = PASSWORD) -> str:
        return f"http://{USER}:{quote(password, safe='')}@127.0.0.1:{self.port}{path}"

    def put(self, path: str, ics: str) -> None:
        """A path that ends in a slash is a whole calendar."""
        headers = {"Content-Type": "text/calendar"}
        self.client.put(self.url(path), content=ics, headers=headers).raise_for_status()

    def delete(self, path: str) -> None:
        self.client.delete(self.url(path)).raise_for_status()


@contextmanager
def running_radicale(folder: Path) -> Iterator[Radicale]:
    port = free_port()
    (folder / "users").write_text(f"{USER}:{PASSWORD}\n")
    (folder / "config").write_text(
        f"[server]\nhosts = 127.0.0.1:{port}\n"
        f"[auth]\ntype = htpasswd\nhtpasswd_filename = {folder / 'users'}\n"
        "htpasswd_encryption = plain\ndelay = 0\n"
        f"[storage]\nfilesystem_folder = {folder / 'collections'}\n"
        "[logging]\nlevel = error\n"
    )
    process = subprocess.Popen([sys.executable, "-m", "radicale", "--config", folder / "config"])
    try:
        with httpx.Client(trust_env=False) as client:
            server = Radicale(port, client)
            _wait_for(server, process)
            yield server
    finally:
        process.kill()
        process.wait()


def _wait_for(server: Radicale, process: subprocess.Popen[bytes]) -> None:
    deadline = time.monotonic() + 30
    while process.poll() is None and time.monotonic() < deadline:
        try:
            server.client.request("PROPFIND", server.url())  # which also makes the account's home
        except httpx.ConnectError:
            time.sleep(0.05)
        else:
            return
    raise RuntimeError("Radicale did not start.")
