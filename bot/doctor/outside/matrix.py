"""The Matrix account, tried as the bot would use it."""

from functools import partial

from bot.channel import ChannelError
from bot.channels.matrix.marks import NO_EXTRA, has_extra
from bot.doctor.finding import Finding
from bot.doctor.outside.connections import SECONDS
from bot.doctor.runner import Check
from bot.settings import Settings

_finding = partial(Finding, "matrix")


def matrix_checks(settings: Settings) -> list[Check]:
    return [Check("matrix", partial(_look, settings), SECONDS)] if settings.matrix_url else []


async def _look(settings: Settings) -> list[Finding]:
    if not has_extra():
        return [_problem(NO_EXTRA)]
    from bot.channels.matrix.probe import try_account
    from bot.channels.matrix.session import Account

    try:
        tried = await try_account(Account.of(settings))
    except ChannelError as error:
        return [_problem(str(error))]
    findings = [_finding("ok", f"The homeserver lets {settings.matrix_user} in.")]
    if tried.is_owner_unknown:
        text = f"It finds no profile for {settings.matrix_owner}, whom the bot would wait for."
        findings.append(_finding("note", text, "Copy MATRIX_OWNER_ID from your own profile."))
    if unsigned := tried.unsigned:
        text = "The bot's session is not verified, so some clients will not encrypt for it."
        command = f"/verify {unsigned.device} {unsigned.fingerprint}"
        advice = f"Sign in to Element Web as the bot, and in any room type: {command}"
        findings.append(_finding("note", text, advice))
    return findings


def _problem(sentences: str) -> Finding:
    text, _, advice = sentences.partition(". ")
    return _finding("problem", f"{text}.", advice)
