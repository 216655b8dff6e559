"""`jotkeep sync`."""

from bot.channels.terminal.lines import write_json
from bot.cli import AsJson
from bot.console import CommandError, printable
from bot.jobs.sync import sync_now
from bot.settings import Settings
from bot.wiring import open_bot
from handlers.status.sync import word_cause, word_clash
from memory.plurals import counted
from memory.sync.exchange import Outcome
from memory.vault.markdown.encoding import readable


async def sync(settings: Settings, as_json: AsJson = False) -> None:
    outcome, state = Outcome(), "off"
    if address := settings.remote_address:
        async with open_bot(settings) as bot:
            outcome, state = await sync_now(bot, address), "synced"
    problem = None
    if error := outcome.error:
        state = "offline" if error.cause.passes else "refused"
        problem = word_cause(error.cause, error.detail)
    if as_json:
        write_json(
            {
                "state": state,
                "pulled": [readable(path) for path in outcome.pulled],
                "pushed": outcome.pushed,
                "conflicts": [clash.model_dump() for clash in outcome.clashes],
                "cause": error and error.cause.value,
                "problem": problem,
            }
        )
    else:
        for clash in outcome.clashes:
            print("\n  ".join(map(printable, word_clash(clash).split("\n"))))
        if line := _summary(outcome, state, problem):
            print(line)
    if state == "refused":
        raise CommandError(f"Not synced. {problem}")


def _summary(outcome: Outcome, state: str, problem: str | None) -> str:
    if state == "off":
        return "Sync is off. Set JOTKEEP_REMOTE to a git URL or path to turn it on."
    parts = [f"Pulled {counted(len(outcome.pulled), 'file')}."] * bool(outcome.pulled)
    parts += [f"Pushed {counted(outcome.pushed, 'commit')}."] * bool(outcome.pushed)
    if state == "offline":
        parts.append(f"Offline, so your changes wait for the next sync. {problem}")
    return " ".join(parts) or ("Already in sync." if state == "synced" else "")
