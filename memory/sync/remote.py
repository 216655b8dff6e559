"""git over the network. It never prompts, has a time limit, and leaves the notes alone."""

import asyncio
import os
import re
import signal
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from memory.state.sync_status import Cause, SyncError
from memory.sync.address import SCHEMES, Address
from memory.writer.history import OPTIONS, git_environment

ANSWER_SECONDS = 30.0
TRANSFER_SECONDS = 600.0

# With no terminal and none of these, neither git nor ssh has a way to ask.
_NEVER_ASKING = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_ASKPASS": "",
    "SSH_ASKPASS": "false",
    "SSH_ASKPASS_REQUIRE": "never",
    "GCM_INTERACTIVE": "never",
    "GIT_ALLOW_PROTOCOL": ":".join(SCHEMES),
    "GIT_HTTP_LOW_SPEED_LIMIT": "1",
    "GIT_HTTP_LOW_SPEED_TIME": "60",
}
# Credentials go by the environment, which `ps` does not show, and no helper gets to store them.
# A user without a password is looked up in the owner's own helpers, and else is a token.
_HELPER = (
    '!f() { test "$1" = get || return 0; unset GIT_CONFIG_PARAMETERS; test -z "$SYNC_PASSWORD" && '
    '{ cat; printf "username=%s\\n" "$SYNC_USER"; } | git credential fill 2>/dev/null || '
    'printf "username=%s\\npassword=%s\\n" "$SYNC_USER" "$SYNC_PASSWORD"; }; f'
)
_SIGNS = {  # the first that fits
    Cause.CHECKED_OUT: r"currently checked out|Working directory has|Could not update working",
    Cause.RACE: r"\(fetch first\)|non-fast-forward\)|but expected|reference already exists"
    r"|incorrect old value",
    Cause.DECLINED: r"remote rejected",
    Cause.HOST_KEY: r"Host key verification failed",
    Cause.KEY: r"Permission denied \(|Permission to .* denied|Authentication failed"
    r"|could not read (Username|Password)|error: 40[13]|Access denied",
    Cause.NO_REPOSITORY: r"not appear to be a git repos|repository.* (not found|not exist)"
    r"|not exported|error: 404",
    Cause.OFFLINE: r"not resolve|n't resolve|unable to look up|timed out|unreachable|No route to"
    r"|(Failed|unable|n't|not) (to )?connect|Connection (refused|reset|closed)|Network is down"
    r"|error: (5\d\d|429|408)|response 5\d\d|too slow|Empty reply|early EOF|hung up|Recv failure"
    r"|non-properly terminated|SSL_ERROR_SYSCALL|Broken pipe",
}


class Tip(NamedTuple):
    branch: str
    commit: str | None  # None while the remote is empty


class Remote:
    def __init__(self, address: Address, vault: Path) -> None:
        self._address = address
        self._vault = vault

    async def tip(self, own_branch: str) -> Tip:
        """Of its default branch, whatever that is called here."""
        url = self._address.url
        if url.startswith("/") and self._vault.resolve() in (
            Path(url.removesuffix("/.git")).resolve(),
            *Path(url).resolve().parents,
        ):
            raise SyncError(Cause.NO_REPOSITORY, "that is the vault itself, or lies in it")
        listed = await self._git("ls-remote", "--symref", "--", url, "HEAD", "refs/heads/*")
        heads = {name: id_ for id_, name in re.findall(r"(?m)^(\w+)\trefs/heads/(.+)$", listed)}
        if not heads:
            return Tip(await self._unborn_branch(own_branch), None)
        default = re.findall(r"(?m)^ref: refs/heads/(.+)\tHEAD$", listed)
        branch = next(n for n in (*default, own_branch, "main", "master", *heads) if n in heads)
        return Tip(branch, heads[branch])

    async def fetch(self, branch: str) -> None:
        """Into no ref, so that a kill leaves no lock behind."""
        options = ("--quiet", "--no-tags", "--no-recurse-submodules")
        source = (self._address.url, f"refs/heads/{branch}")
        await self._git("fetch", *options, "--", *source, seconds=TRANSFER_SECONDS)

    async def push(self, commit: str, branch: str) -> None:
        options = ("--no-follow-tags", "--no-signed", "--recurse-submodules=no")
        target = (self._address.url, f"{commit}:refs/heads/{branch}")
        await self._git("push", *options, "--", *target, seconds=TRANSFER_SECONDS)

    async def _unborn_branch(self, own_branch: str) -> str:
        """An empty remote's default branch. Pushing another would leave later clones empty."""
        with tempfile.TemporaryDirectory() as folder:
            clone = ("clone", "--quiet", "--bare", "--", self._address.url, folder)
            await self._git("-c", f"init.defaultBranch={own_branch}", *clone)
            return (await self._git("--git-dir", folder, "symbolic-ref", "--short", "HEAD")).strip()

    async def _git(self, *arguments: str, seconds: float | None = None) -> str:
        address = self._address
        options = ["-c", "gc.auto=0", "-c", "advice.pushUpdateRejected=false"]
        environment = git_environment() | _NEVER_ASKING
        if address.user or address.password:
            helper = f"credential.{address.server}.helper={_HELPER}"
            options += ["-c", "credential.helper=", "-c", helper]
            environment |= {"SYNC_USER": address.user, "SYNC_PASSWORD": address.password}
        try:
            process = await asyncio.create_subprocess_exec(
                *("git", *OPTIONS, *options, *arguments),
                cwd=self._vault if self._vault.is_dir() else None,
                env=environment,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise SyncError(Cause.FAILED, f"git cannot be started: {error.strerror}") from None
        try:
            async with asyncio.timeout(seconds or ANSWER_SECONDS):
                output, errors = await process.communicate()
        except BaseException as error:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)  # with its ssh
            await process.wait()
            if isinstance(error, TimeoutError):
                raise SyncError(Cause.OFFLINE, "it did not answer in time") from None
            raise
        if process.returncode:
            raise self._failure(errors.decode(errors="replace"))
        return os.fsdecode(output)

    def _failure(self, said: str) -> SyncError:
        for secret in self._address.secrets:
            said = said.replace(secret, "[secret]") if secret else said
        lines = [
            re.sub(r"^(remote: |fatal: |error: | ! )+", "", line).strip()
            for line in said.splitlines()
            if not line.startswith(("To ", "hint:", "Warning:", "warning:"))
        ]
        lines = list(filter(None, lines))
        for cause, sign in _SIGNS.items():
            if line := next((one for one in lines if re.search(sign, one, re.IGNORECASE)), None):
                # A server gives its reason before git says that it declined.
                return SyncError(cause, lines[0] if cause is Cause.DECLINED else line)
        return SyncError(Cause.FAILED, lines[0] if lines else "git failed")
