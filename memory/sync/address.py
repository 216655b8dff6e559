"""JOTKEEP_REMOTE, parted into what may be shown and what is secret."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

SCHEMES = ("https", "http", "ssh", "git", "file")

_URL = re.compile(r"([\w+.-]+)://(?:([^/]*)@)?([^/]*)(.*)")
_HOST = re.compile(r"(?:\[[\w:.%]+\]|\w[\w.-]*)(?::\d+)?")
_SSH_SHORT_FORM = re.compile(r"[^/]+:")  # git@host:vault.git
_SHORTEST_TOKEN = 12
_STOCK_USERS = ("x-access-token", "x-token-auth", "gitlab-ci-token")


@dataclass(frozen=True)
class Address:
    url: str  # without credentials
    user: str = field(default="", repr=False)
    password: str = field(default="", repr=False)
    secrets: tuple[str, ...] = field(default=(), repr=False)

    @property
    def server(self) -> str:
        return "/".join(self.url.split("/")[:3])


def read_address(typed: str, start: Path = Path()) -> Address:
    """A relative path begins at `start`. A ValueError says what is wrong, and quotes nothing."""
    if re.search(r"[\x00-\x1f\x7f]", unquote(typed)):
        raise ValueError("it holds a control character")
    if re.match(r"-|[^/:]*@-|[^/\[]*:-", typed):
        raise ValueError("git would take it for an option; write a path as ./-name")
    if re.match(r"[\w+.-]*::", typed):
        raise ValueError("git would run it as a command; give a URL or a path")
    if url := _URL.fullmatch(typed):
        return _read_url(url[1].lower(), url[2] or "", url[3], url[4])
    if re.match(r"[^/@\[]*:[^/]*@", typed):
        raise ValueError("a password belongs in a URL that starts with https://")
    if _SSH_SHORT_FORM.match(typed):
        return Address(typed)
    # Absolute, so that git never takes it for the name of one of the vault's own remotes.
    return Address(str((start / os.path.expanduser(typed)).absolute()))  # noqa: PTH111 (no raise)


def _read_url(scheme: str, login: str, host: str, path: str) -> Address:
    if scheme not in SCHEMES:
        raise ValueError("it should be a path, user@host:path, or an https:// or ssh:// URL")
    user, _, password = login.partition(":")
    is_web = scheme.startswith("http")
    if scheme != "file" and (not _HOST.fullmatch(host) or (is_web and "@" in path)):
        raise ValueError("its host cannot be read; in a password, write / as %2F and @ as %40")
    secrets = [password, f"{login}@" if is_web else ""]
    if not is_web:
        if unquote(user).startswith("-"):
            raise ValueError("git would take its user for an option")
        return Address(f"{scheme}://{user}{'@' * bool(user)}{host}{path}", secrets=(password,))
    # A token may stand in the user's place. A short name is none, and may well occur in notes.
    if len(user) >= _SHORTEST_TOKEN and "@" not in unquote(user) and user not in _STOCK_USERS:
        secrets.append(user)
    spellings = {one for secret in secrets if secret for one in (secret, unquote(secret))}
    longest_first = tuple(sorted(spellings, key=len, reverse=True))
    return Address(f"{scheme}://{host}{path}", unquote(user), unquote(password), longest_first)
