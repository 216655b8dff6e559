"""What the owner is told about syncing: what both sides changed, and why it is held up."""

from collections.abc import Sequence

from handlers.conversation.reply import Reply, notice
from handlers.status.troubles import MERGING
from handlers.wording.entries import short
from handlers.wording.language import _, later
from memory.state.sync_status import Cause, Clash
from memory.vault.markdown.entry import Entry

_MOST_CLASHES = 10
_CLASHES = {
    "line": later("Both sides changed a line in {path}. I kept both."),
    "ticked": later(
        "A task in {path} was closed on one side and changed on the other. "
        "I kept both lines, closed."
    ),
    "repeat": later(
        "Both sides changed a repeating task in {path}. "
        "The later one goes on, and the other is cancelled."
    ),
    "header": later("Both sides changed the header of {path}. The other side's is now a comment."),
    "deleted": later(
        "Something in {path} was deleted on one side and edited on the other. I kept the edit."
    ),
    "file": later("Both sides changed {path}. The second version is {copy}."),
    "unwritten": later(
        "I did not write the remote's {path}: it is a link or a submodule, "
        "or you have your own here. It is in git."
    ),
}
_CAUSES = {
    Cause.OFFLINE: later("The remote cannot be reached."),
    Cause.RACE: later("Others kept pushing first."),
    Cause.KEY: later("The remote does not accept the key, password or token."),
    Cause.HOST_KEY: later("ssh does not trust the host's key. Connect once with ssh to check it."),
    Cause.NO_REPOSITORY: later(
        "There is no such repository. Check JOTKEEP_REMOTE, or create an empty one there."
    ),
    Cause.CHECKED_OUT: later(
        "The remote has that branch checked out. Use a bare repository, or commit there and run "
        "`git config receive.denyCurrentBranch updateInstead`."
    ),
    Cause.DECLINED: later("The remote declined the push. Is the branch protected?"),
    Cause.FORMAT: later(
        "A newer jotkeep wrote the remote's vault (.jotkeep-format). Upgrade this one."
    ),
    Cause.UNSAFE_PATH: later("The remote holds a path that is not safe to write. Remove it there."),
    Cause.IN_THE_WAY: later("A file or folder here is in the way of the remote's. Move it."),
    Cause.MERGING: MERGING,
    Cause.FAILED: later("Something failed."),
}


def word_cause(cause: Cause, detail: str) -> str:
    return f"{_(_CAUSES[cause])} ({detail})" if detail else _(_CAUSES[cause])


def word_refusal(cause: Cause, detail: str) -> Reply:
    saved = _("I can't sync. Your notes are safe here, and I will keep trying.")
    return notice(f"{saved} {word_cause(cause, detail)}")


def word_clashes(clashes: Sequence[Clash]) -> Reply:
    parts = [word_clash(clash) for clash in clashes[:_MOST_CLASHES]]
    if rest := clashes[_MOST_CLASHES:]:
        paths = short(", ".join(dict.fromkeys(clash.path for clash in rest)), 600)
        parts.append(_("And {count} more, in {paths}").format(count=len(rest), paths=paths))
    return notice("\n\n".join(parts))


def word_clash(clash: Clash) -> str:
    lines = [_(_CLASHES[clash.kind]).format(path=clash.path, copy=clash.there)]
    for side, line in ((_("Here: {line}"), clash.here), (_("Remote: {line}"), clash.there)):
        if line and clash.kind != "file":
            lines.append(side.format(line=short(Entry(clash.path, line).body, 300)))
    return "\n".join(lines)
