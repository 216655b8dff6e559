"""Settings: the environment, else config.toml in the home. None is required."""

import os
import re
import tomllib
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from memory.owner import Defaults, read_locale, read_zone
from memory.vault.encoding import read_text
from mind.encoder import DEFAULT_MODEL

_PREFIX = "JOTKEEP_"
# Local servers take keys such as "ollama", which are ordinary words and no secret.
_SHORTEST_SECRET = 8


class SettingsError(Exception):
    """The text names the setting and what is wrong with it, and never holds a secret."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_ignore_empty=True, str_strip_whitespace=True)

    home: Path = Field(Path("~/.jotkeep"), alias="JOTKEEP_HOME")
    vault: Path = Field(Path("vault"), alias="JOTKEEP_VAULT")
    timezone: str | None = Field(None, alias="JOTKEEP_TIMEZONE")
    locale: str | None = Field(None, alias="JOTKEEP_LOCALE")
    telegram_token: SecretStr | None = Field(None, alias="TELEGRAM_BOT_TOKEN")
    telegram_url: str | None = Field(None, alias="TELEGRAM_API_URL")
    telegram_owner: int | None = Field(None, alias="TELEGRAM_OWNER_ID", gt=0)
    model: str | None = Field(None, alias="JOTKEEP_MODEL")
    model_key: SecretStr | None = Field(None, alias="OPENAI_API_KEY")
    model_url: str | None = Field(None, alias="OPENAI_BASE_URL")
    model_timeout: float = Field(20, alias="JOTKEEP_MODEL_TIMEOUT", gt=0, le=3600)
    encoder: str = Field(DEFAULT_MODEL, alias="JOTKEEP_ENCODER")
    voice_model: str = Field("base", alias="JOTKEEP_VOICE_MODEL")
    transcription_model: str | None = Field(None, alias="JOTKEEP_TRANSCRIPTION_MODEL")
    daily_tokens: int = Field(300_000, alias="JOTKEEP_DAILY_TOKENS", ge=0)

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str | None) -> str | None:
        if name and read_zone(name) is None:
            raise ValueError(f"“{name}” is not a time zone; use a name such as Europe/Madrid")
        return name

    @field_validator("locale")
    @classmethod
    def _is_a_locale(cls, name: str | None) -> str | None:
        if name and read_locale(name) is None:
            raise ValueError(f"“{name}” is not a locale; use one such as en_GB or es_MX")
        return name

    @field_validator("telegram_token")
    @classmethod
    def _is_a_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(r"\d+:[\w-]+", token.get_secret_value(), re.ASCII):
            raise ValueError("it should look like 123456:ABC-def, as @BotFather gave it")
        return token

    @field_validator("telegram_url", "model_url")
    @classmethod
    def _is_a_url(cls, url: str | None) -> str | None:
        if url and not (url.startswith(("http://", "https://")) and urlsplit(url).hostname):
            raise ValueError("it should be an address that starts with http:// or https://")
        return url

    @property
    def defaults(self) -> Defaults:
        names = (os.environ.get(name) for name in ("LC_ALL", "LC_TIME", "LANG"))
        zone = read_zone(self.timezone) if self.timezone else None
        return Defaults(
            machine_zone=zone or _machine_zone(),
            machine_locale=read_locale(next(filter(None, names), "")) or "en",
            zone=zone,
            locale=read_locale(self.locale) if self.locale else None,
        )

    def without_secrets(self, text: str) -> str:
        secrets = [one.get_secret_value() for one in (self.telegram_token, self.model_key) if one]
        secrets += [
            urlsplit(url).password or "" for url in (self.telegram_url, self.model_url) if url
        ]
        for secret in secrets:
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "[secret]")
        return text


def load_settings() -> Settings:
    home = Path(os.environ.get("JOTKEEP_HOME") or "~/.jotkeep").expanduser().absolute()
    try:
        settings = Settings(**_read_config(home / "config.toml"))
    except ValidationError as error:
        problems = (
            f"{problem['loc'][0]}: {problem['msg'].removeprefix('Value error, ')}"
            for problem in error.errors()
        )
        raise SettingsError("\n".join(problems)) from None
    if settings.model and not (settings.model_key or settings.model_url):
        raise SettingsError("JOTKEEP_MODEL needs OPENAI_API_KEY, or OPENAI_BASE_URL if it is local")
    # A path in config.toml starts at the home, and one in the environment where the shell is.
    start = Path.cwd() if os.environ.get("JOTKEEP_VAULT") else home
    vault = start / settings.vault.expanduser()
    for name, folder in (("JOTKEEP_HOME", home), ("JOTKEEP_VAULT", vault)):
        if folder.exists() and not folder.is_dir():
            raise SettingsError(f"{name}: {folder} is a file, and should be a folder")
    return settings.model_copy(update={"home": home, "vault": vault})


def _read_config(path: Path) -> dict[str, Any]:
    """Keys are the variables' names in any letter case, and may leave out JOTKEEP_."""
    try:
        # A line pasted from a web page often has no-break spaces in it.
        lines = read_text(path.read_bytes()).replace("\xa0", " ").splitlines()
        table = tomllib.loads("\n".join(lines))
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from None
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f'{path}: {error}. A line should read: name = "value"') from None
    known = {
        field.alias.removeprefix(_PREFIX): field.alias
        for field in Settings.model_fields.values()
        if field.alias and field.alias != "JOTKEEP_HOME"
    }
    values = {}
    for key, value in _flattened(table):
        name = key.upper().replace("-", "_").removeprefix(_PREFIX)
        if name not in known:
            hints = (f" Did you mean {near.lower()}?" for near in get_close_matches(name, known, 1))
            raise SettingsError(f"{path}: there is no setting “{key}”.{''.join(hints)}")
        if value != "":
            values[known[name]] = value
    return values


def _flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}_")
        else:
            yield f"{prefix}{key}", value


def _machine_zone() -> ZoneInfo:
    from tzlocal import get_localzone_name

    try:
        return ZoneInfo(get_localzone_name() or "UTC")
    except (LookupError, ValueError, OSError):
        return ZoneInfo("UTC")
