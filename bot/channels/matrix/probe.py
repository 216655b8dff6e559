"""Trying the account. It never syncs, which would take a running bot's keys."""

import secrets
from dataclasses import dataclass

from bot.channel import ChannelError
from bot.channels.health import RATE_LIMITED
from bot.channels.matrix.api import NOT_MATRIX, Api, MatrixError, diagnose, path
from bot.channels.matrix.keys import FOREIGN_DEVICE, is_signed, published_keys
from bot.channels.matrix.session import (
    Account,
    device_of,
    keys_file,
    log_in,
    saved_session,
    signed_out,
)
from bot.channels.text import object_at
from bot.channels.timings import Timings

_PROFILE_SECONDS = 3


@dataclass(frozen=True)
class Unsigned:
    device: str
    fingerprint: str


@dataclass(frozen=True)
class Tried:
    is_owner_unknown: bool
    unsigned: Unsigned | None = None  # the bot's device, if its account has not signed it


async def try_account(account: Account) -> Tried:
    """Raises ChannelError."""
    api = Api(account.url, Timings())
    try:
        return await _try(api, account)
    except (MatrixError, TimeoutError, KeyError, TypeError) as error:
        if isinstance(error, MatrixError) and error.code == "M_UNKNOWN_TOKEN":
            raise signed_out(account) from None
        text = "The homeserver cannot be reached. Check MATRIX_HOMESERVER, and the network."
        if diagnose(error) == RATE_LIMITED:
            text = "The homeserver allows no more logins for now. Try again in some minutes."
        raise ChannelError(NOT_MATRIX.problem if diagnose(error) == NOT_MATRIX else text) from None
    finally:
        await api.close()


async def _try(api: Api, account: Account) -> Tried:
    saved = saved_session(account)
    if not (token := account.token or (saved.token if saved else None)):
        await log_in(api, account, f"CHECK{secrets.token_hex(4)}")
        tried = Tried(await _is_unknown(api, account.owner))
        await api.call("POST", path("logout"), {})
        return tried
    device = await device_of(api, account, token)
    published = await published_keys(api, account.user)
    keys = object_at(published, "device_keys", account.user, device, "keys")
    if keys and account.token and not keys_file(account, device).exists():
        raise ChannelError(FOREIGN_DEVICE)
    unsigned = None
    if keys and not is_signed(published, account.user, device):
        unsigned = Unsigned(device, keys[f"ed25519:{device}"])
    return Tried(await _is_unknown(api, account.owner), unsigned)


async def _is_unknown(api: Api, user: str) -> bool:
    """An invitation to a misspelt id succeeds. A hidden profile, or a slow one, proves nothing."""
    try:
        await api.get(path("profile", user), seconds=_PROFILE_SECONDS)
    except (MatrixError, TimeoutError) as error:
        return isinstance(error, MatrixError) and error.status == 404
    return False
