"""Whether JOTKEEP_REMOTE answers. Nothing is fetched or pushed."""

from functools import partial

from bot.doctor.finding import Finding
from bot.doctor.runner import Check
from bot.settings import Settings
from memory.sync.address import Address


def remote_checks(settings: Settings) -> list[Check]:
    address = settings.remote_address
    return [Check("remote", partial(_remote, settings, address))] if address else []


async def _remote(settings: Settings, address: Address) -> list[Finding]:
    from handlers.status.sync import word_cause
    from memory.state.sync_status import SyncError
    from memory.sync.remote import Remote

    try:
        tip = await Remote(address, settings.vault).tip("main")
    except SyncError as error:
        text = f"{address.url}: {word_cause(error.cause, error.detail)}"
        if error.cause.passes:
            return [
                Finding("remote", "note", text, "If this machine is online, check the address.")
            ]
        return [Finding("remote", "problem", text, "Mend that, then run `jotkeep sync`.")]
    holds = f"its branch is {tip.branch}" if tip.commit else "it is empty"
    return [Finding("remote", "ok", f"{address.url} can be read, and {holds}.")]
