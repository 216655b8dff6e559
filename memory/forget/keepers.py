"""What keeps history from being rewritten: a remote, or something that the owner built on it."""

import os
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from memory.forget.past import Step
from memory.sync.objects import PUSHED, Objects

Kind = Literal["remote", "branch", "tag", "stash", "worktree", "ref", "repository"]

_KINDS: dict[str, Kind] = {"heads": "branch", "tags": "tag", "stash": "stash"}


class Keeper(NamedTuple):
    kind: Kind
    name: str = ""


def keepers(objects: Objects) -> dict[str, set[Keeper]]:
    """By the commit that they point at."""
    own = objects.line("symbolic-ref", "--quiet", "HEAD", may_fail=True)
    refs = objects.line("for-each-ref", "--format=%(refname)").split()
    named = [(ref, _keeper(ref)) for ref in refs if ref != own]
    if "refs/stash" in refs:
        stashes = objects.line("rev-list", "--walk-reflogs", "refs/stash").split()
        named += [(commit, Keeper("stash")) for commit in stashes]
    with suppress(FileNotFoundError):  # what was pulled from an address, and so has no ref
        fetched = objects.path_of("FETCH_HEAD").read_text(errors="replace").splitlines()
        named += [(line.partition("\t")[0], Keeper("remote")) for line in fetched]
    for worktree in objects.line("worktree", "list", "--porcelain").split("\n\n"):
        facts = dict(line.partition(" ")[::2] for line in worktree.split("\n"))
        is_own = Path(facts["worktree"]).resolve() in (objects.root.resolve(), objects.path_of("."))
        if "HEAD" in facts and not is_own:
            named.append((facts["HEAD"], Keeper("worktree", facts["worktree"])))
    asked = os.fsencode("".join(f"{name}^{{commit}}\n" for name, _ in named))
    answers = objects.git("cat-file", "--batch-check=%(objectname)", feed=asked).splitlines()
    found: dict[str, set[Keeper]] = {}
    for (_, keeper), commit in zip(named, answers, strict=True):
        if commit.isalnum():
            found.setdefault(commit.decode(), set()).add(keeper)
    return found


def with_descendants(past: Sequence[Step], commits: Collection[str]) -> set[str]:
    found: set[str] = set()
    for step in past:
        if step.commit in commits or not found.isdisjoint(step.parents):
            found.add(step.commit)
    return found


def with_ancestors(past: Sequence[Step], commits: Iterable[str]) -> set[str]:
    found = set(commits)
    for step in reversed(past):
        if step.commit in found:
            found.update(step.parents)
    return found


def _keeper(ref: str) -> Keeper:
    group, _, name = ref.removeprefix("refs/").partition("/")
    if group == "remotes" or ref.startswith(PUSHED):
        return Keeper("remote", name.partition("/")[0] if group == "remotes" else "")
    return Keeper(_KINDS[group], name) if group in _KINDS else Keeper("ref", ref)
