"""The bot's device. It outlives the process, since keys and transaction ids belong to it."""

import hashlib
import os
import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from pydantic import BaseModel, ValidationError

from bot.channel import ChannelError
from bot.channels.matrix.api import Api, MatrixError, path
from bot.channels.matrix.marks import FOLDER
from bot.settings import Settings
from memory.errors import StorageError


@dataclass(frozen=True)
class Account:
    url: str
    user: str
    owner: str
    folder: Path
    password: str | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)

    @classmethod
    def of(cls, settings: Settings) -> Self:
        url, user, owner = settings.matrix_url, settings.matrix_user, settings.matrix_owner
        assert url
        assert user
        assert owner
        keys = (settings.matrix_password, settings.matrix_token)
        password, token = (key.get_secret_value() if key else None for key in keys)
        return cls(url, user, owner, settings.home / FOLDER, password, token)


class Saved(BaseModel):
    user: str
    device: str
    url: str = ""  # the only server that the token is shown to
    token: str | None = None


def saved_session(account: Account) -> Saved | None:
    file = _file(account)
    try:
        saved = Saved.model_validate_json(file.read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
    except OSError as error:
        raise StorageError.of(file, error) from error
    if saved.url != account.url:
        saved.token = None
    return saved if saved.user == account.user else None


async def sign_in(api: Api, account: Account) -> str:
    """Gives the device's id. The password is used only when no saved session will do."""
    if account.token:
        return await device_of(api, account, account.token)
    saved = saved_session(account)
    if saved and not keys_file(account, saved.device).exists():
        saved = None  # nobody would trust new keys under the old name
    if saved and saved.token:
        try:
            return await device_of(api, account, saved.token)
        except MatrixError as error:
            if error.code != "M_UNKNOWN_TOKEN":
                raise
            saved = saved if error.has_expired else None
    saved = saved or Saved(user=account.user, device=f"JOTKEEP{secrets.token_hex(4).upper()}")
    # First, so that a kill leaves no stray device, and a full disk does not log in again and again.
    _save(account, saved)
    saved.url, saved.token = account.url, await log_in(api, account, saved.device)
    _save(account, saved)
    return saved.device


async def device_of(api: Api, account: Account, token: str) -> str:
    api.token = token
    answer = await api.get(path("account", "whoami"))
    if answer["user_id"] != account.user:
        raise ChannelError(
            f"The access token is not that of {account.user}. Check MATRIX_USER_ID and"
            " MATRIX_ACCESS_TOKEN."
        )
    if not answer.get("device_id"):
        raise ChannelError("MATRIX_ACCESS_TOKEN belongs to no device. Set MATRIX_PASSWORD instead.")
    return str(answer["device_id"])


async def log_in(api: Api, account: Account, device: str) -> str:
    api.token = None
    request = {
        "type": "m.login.password",
        "identifier": {"type": "m.id.user", "user": account.user},
        "password": account.password,
        "device_id": device,
        "initial_device_display_name": "jotkeep",
    }
    try:
        answer = await api.call("POST", path("login"), request)
    except MatrixError as error:
        if error.code and error.status in (401, 403):
            raise ChannelError(
                f"The homeserver rejects the password of {account.user}."
                " Check MATRIX_USER_ID and MATRIX_PASSWORD."
            ) from None
        if error.code and error.status == 400:
            raise ChannelError(
                "The homeserver takes no login by password. Set MATRIX_ACCESS_TOKEN instead."
            ) from None
        raise
    api.token = str(answer["access_token"])
    if answer["user_id"] != account.user:
        raise ChannelError(
            "The homeserver spells the bot's id differently. Copy MATRIX_USER_ID from its profile."
        )
    return api.token


def signed_out(account: Account) -> ChannelError:
    if account.token:
        return ChannelError(
            "The homeserver rejects the token in MATRIX_ACCESS_TOKEN."
            " Make a new one, or set MATRIX_PASSWORD instead."
        )
    return ChannelError(
        "The bot's Matrix session was signed out. The next start logs in with MATRIX_PASSWORD."
    )


def keys_file(account: Account, device: str) -> Path:
    digest = hashlib.sha256(f"{account.user} {device}".encode()).hexdigest()
    return account.folder / f"keys-{digest[:16]}.db"


def make_private(file: Path) -> None:
    file.parent.mkdir(mode=0o700, exist_ok=True)
    file.touch(mode=0o600)


def _file(account: Account) -> Path:
    return account.folder / "session.json"


def _save(account: Account, saved: Saved) -> None:
    staged = _file(account).with_suffix(".new")
    try:
        make_private(keys_file(account, saved.device))
        make_private(staged)
        with staged.open("w", encoding="utf-8") as file:
            file.write(saved.model_dump_json())
            file.flush()
            os.fsync(file.fileno())
        staged.replace(_file(account))
    except OSError as error:
        raise StorageError.of(account.folder, error) from error
