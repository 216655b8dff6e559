"""The settings, of which none is required. They come from the environment, else config.toml."""

import os
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from bot.home import CONFIG
from memory.mail.account import Account, check_url, read_address
from memory.owner import Defaults, read_locale, read_zone
from memory.state.dispatches import Way
from memory.state.sensed import Attendee
from memory.sync import address as remotes
from memory.vault.markdown.encoding import read_text
from mind.encoder import DEFAULT_MODEL
from mind.endpoint.provider import Endpoint

HOME = "JOTKEEP_HOME"
PLATFORMS = "TELEGRAM_BOT_TOKEN or MATRIX_HOMESERVER"
# Local servers take keys such as "ollama", which are ordinary words and no secret.
_SHORTEST_SECRET = 8

_PREFIX = "JOTKEEP_"


class SettingsError(Exception):
    """The text names the setting and what is wrong with it, and never holds a secret."""

    def __init__(self, text: str, *culprits: str) -> None:
        super().__init__(text)
        self.culprits = culprits  # the settings without which the others would load


class Settings(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True, validate_default=True)

    home: Path = Field(Path("~/.jotkeep"), alias="JOTKEEP_HOME")
    vault: Path = Field(Path("vault"), alias="JOTKEEP_VAULT")
    timezone: str | None = Field(None, alias="JOTKEEP_TIMEZONE")
    locale: str | None = Field(None, alias="JOTKEEP_LOCALE")
    telegram_token: SecretStr | None = Field(None, alias="TELEGRAM_BOT_TOKEN")
    telegram_url: str | None = Field(None, alias="TELEGRAM_API_URL")
    telegram_files: str | None = Field(None, alias="TELEGRAM_FILES_DIR")
    telegram_owner: int | None = Field(None, alias="TELEGRAM_OWNER_ID", gt=0)
    matrix_url: str | None = Field(None, alias="MATRIX_HOMESERVER")
    matrix_user: str | None = Field(None, alias="MATRIX_USER_ID")
    matrix_password: SecretStr | None = Field(None, alias="MATRIX_PASSWORD")
    matrix_token: SecretStr | None = Field(None, alias="MATRIX_ACCESS_TOKEN")
    matrix_owner: str | None = Field(None, alias="MATRIX_OWNER_ID")
    platform: Literal["telegram", "matrix"] | None = Field(None, alias="JOTKEEP_PLATFORM")
    remote: SecretStr | None = Field(None, alias="JOTKEEP_REMOTE")
    model: str | None = Field(None, alias="JOTKEEP_MODEL")
    model_key: SecretStr | None = Field(None, alias="OPENAI_API_KEY")
    model_url: str | None = Field(None, alias="OPENAI_BASE_URL")
    model_timeout: float = Field(20, alias="JOTKEEP_MODEL_TIMEOUT", gt=0, le=3600)
    encoder: str = Field(DEFAULT_MODEL, alias="JOTKEEP_ENCODER")
    voice_model: str = Field("base", alias="JOTKEEP_VOICE_MODEL")
    transcription_model: str | None = Field(None, alias="JOTKEEP_TRANSCRIPTION_MODEL")
    daily_tokens: int = Field(300_000, alias="JOTKEEP_DAILY_TOKENS", ge=0)
    calendars: SecretStr | None = Field(None, alias="JOTKEEP_CALENDARS")
    repositories: str = Field("", alias="JOTKEEP_REPOSITORIES")
    screenpipe_url: str | None = Field(None, alias="SCREENPIPE_URL")
    screenpipe_token: SecretStr | None = Field(None, alias="SCREENPIPE_TOKEN")
    screenpipe_exclude: str = Field("", alias="SCREENPIPE_EXCLUDE")
    screenpipe_text: bool = Field(False, alias="SCREENPIPE_KEEP_TEXT")
    mail_from: str | None = Field(None, alias="JOTKEEP_MAIL_FROM")
    mail_aliases: str = Field("", alias="JOTKEEP_MAIL_ALIASES")
    smtp_url: str | None = Field(None, alias="JOTKEEP_SMTP_URL")
    imap_url: str | None = Field(None, alias="JOTKEEP_IMAP_URL")
    mail_password: SecretStr | None = Field(None, alias="JOTKEEP_MAIL_PASSWORD")
    on_approve: Literal["send", "save"] = Field("send", alias="JOTKEEP_ON_APPROVE")

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str | None) -> str | None:
        if name and read_zone(name) is None:
            raise ValueError(f"“{name}” is not a time zone; use a name such as Europe/Madrid")
        return name

    @field_validator("vault")
    @classmethod
    def _is_a_path(cls, path: Path) -> Path:
        if re.search(r"[\x00-\x1f]", str(path)):
            raise ValueError("it holds a control character; in config.toml a backslash makes one")
        return path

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

    @field_validator("telegram_url", "matrix_url", "model_url", "screenpipe_url")
    @classmethod
    def _is_a_url(cls, url: str | None) -> str | None:
        if url and not (url.startswith(("http://", "https://")) and urlsplit(url).hostname):
            raise ValueError("it should be an address that starts with http:// or https://")
        return url

    @field_validator("matrix_user", "matrix_owner")
    @classmethod
    def _is_a_matrix_id(cls, user: str | None) -> str | None:
        if user and not re.fullmatch(r"@[!-9;-~]+:[\w.:\[\]-]+", user, re.ASCII):
            raise ValueError("it should be a whole Matrix id, like @alex:example.org")
        return user

    @field_validator("matrix_url")
    @classmethod
    def _is_a_homeserver(cls, url: str | None) -> str | None:
        if url and re.search(r"[\s?#@]|/_matrix", url):
            raise ValueError("it should be the server alone, like https://matrix.example.org")
        return url

    @field_validator("matrix_token")
    @classmethod
    def _is_an_access_token(cls, token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(r"[!-~]+", token.get_secret_value()):
            raise ValueError("it should be the token alone, with no space in it")
        return token

    @field_validator("mail_from")
    @classmethod
    def _is_an_address(cls, address: str | None) -> str | None:
        if address and read_address(address) is None:
            raise ValueError("it should be like alex@example.org, or Alex Kim <alex@example.org>")
        return address

    @field_validator("smtp_url", "imap_url")
    @classmethod
    def _is_a_mail_server(cls, url: str | None, info: ValidationInfo) -> str | None:
        if url:
            check_url(url, "smtp" if info.field_name == "smtp_url" else "imap")
        return url

    @field_validator("remote")
    @classmethod
    def _is_a_remote(cls, remote: SecretStr | None) -> SecretStr | None:
        if typed := remote.get_secret_value().strip() if remote else "":
            remotes.read_address(typed)
        return SecretStr(typed) if typed else None

    @field_validator("platform", mode="before")
    @classmethod
    def _in_any_case(cls, name: object) -> object:
        return name.strip().lower() if isinstance(name, str) else name

    @property
    def platforms(self) -> list[str]:
        """Those that are on. The bot speaks first on the first."""
        keys = {"telegram": self.telegram_token, "matrix": self.matrix_url}
        return sorted((name for name in keys if keys[name]), key=lambda name: name != self.platform)

    @property
    def remote_address(self) -> remotes.Address | None:
        # As with the vault, a path in config.toml starts at the home.
        start = Path() if os.environ.get("JOTKEEP_REMOTE") else self.home
        return remotes.read_address(self.remote.get_secret_value(), start) if self.remote else None

    @property
    def endpoint(self) -> Endpoint | None:
        if not self.model:
            return None
        return Endpoint(
            self.model, self.model_url, secret_value(self.model_key), self.model_timeout
        )

    @property
    def mail_account(self) -> Account | None:
        sender = read_address(self.mail_from or "")
        password = secret_value(self.mail_password)
        return Account(sender, self.smtp_url, self.imap_url, password) if sender else None

    @property
    def mail_way(self) -> Way:
        """What approving a draft does."""
        if self.smtp_url and self.on_approve == "send":
            return "send"
        return "save" if self.imap_url else "hand"

    @property
    def mail_identities(self) -> list[Attendee]:
        return list(
            filter(None, map(read_address, (self.mail_from or "", *listed(self.mail_aliases))))
        )

    @property
    def own_addresses(self) -> list[str]:
        return [one.email.lower() for one in self.mail_identities]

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

    @property
    def calendar_sources(self) -> list[str]:
        sources = listed(self.calendars.get_secret_value()) if self.calendars else []
        return [one if "://" in one else str(self.path_of(one)) for one in sources]

    def path_of(self, typed: str) -> Path:
        """A relative one is looked for where the shell is, and then in the home."""
        path = Path(os.path.expanduser(typed))  # noqa: PTH111 (it never raises)
        return path.absolute() if path.exists() else self.home / path

    def without_secrets(self, text: str) -> str:
        keys = (
            *(self.telegram_token, self.matrix_token, self.matrix_password),
            *(self.model_key, self.screenpipe_token, self.mail_password),
        )
        # A calendar's private link is itself the key to it.
        links = [source for source in self.calendar_sources if "://" in source]
        secrets = links + [one.get_secret_value() for one in keys if one]
        for url in filter(None, (self.telegram_url, self.model_url, *links)):
            with suppress(ValueError):
                secrets += [urlsplit(url).password or "", unquote(urlsplit(url).password or "")]
        secrets += remote.secrets if (remote := self.remote_address) else ()
        for secret in secrets:
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "[secret]")
        return text


# Every setting that config.toml can hold, by the name of its variable.
NAMES = [
    field.alias for field in Settings.model_fields.values() if field.alias and field.alias != HOME
]


def secret_value(setting: SecretStr | None) -> str | None:
    return setting.get_secret_value() if setting else None


def listed(setting: str) -> list[str]:
    return [one.strip() for one in re.split(r"[,\n]", setting) if one.strip()]


def _machine_zone() -> ZoneInfo:
    from tzlocal import get_localzone_name

    try:
        return ZoneInfo(get_localzone_name() or "UTC")
    except (LookupError, ValueError, OSError):
        return ZoneInfo("UTC")


def find_home() -> Path:
    return _expanded(HOME, Path(os.environ.get(HOME) or "~/.jotkeep")).absolute()


def load_settings() -> Settings:
    home = find_home()
    path = home / CONFIG
    return settings_from(config_values(config_text(path), path) | in_environment(), home)


def in_environment() -> dict[str, str]:
    named = {name.upper(): value for name, value in os.environ.items() if value}
    return {name: named[name] for name in NAMES if name in named}


def faults_in(values: Mapping[str, Any]) -> dict[str, str]:
    """What is wrong with each value, taken by itself."""
    try:
        Settings(**values)
    except ValidationError as error:
        return {
            str(fault["loc"][0]): fault["msg"].removeprefix("Value error, ")
            for fault in error.errors()
        }
    return {}


def settings_from(values: Mapping[str, Any], home: Path) -> Settings:
    if faults := faults_in(values):
        raise SettingsError("\n".join(f"{name}: {fault}" for name, fault in faults.items()))
    settings = Settings(**values)
    if settings.model and not (settings.model_key or settings.model_url):
        raise SettingsError(
            "JOTKEEP_MODEL needs OPENAI_API_KEY, or OPENAI_BASE_URL if it is local", "JOTKEEP_MODEL"
        )
    if (settings.smtp_url or settings.imap_url) and not settings.mail_from:
        raise SettingsError(
            "A mail server needs JOTKEEP_MAIL_FROM, which is your own address",
            "JOTKEEP_SMTP_URL",
            "JOTKEEP_IMAP_URL",
        )
    if settings.matrix_url and (fault := _matrix_fault(settings)):
        raise SettingsError(fault, "MATRIX_HOMESERVER")
    if settings.platform and settings.platform not in settings.platforms:
        raise SettingsError(
            f"JOTKEEP_PLATFORM: {settings.platform} is not set up", "JOTKEEP_PLATFORM"
        )
    # A path in config.toml starts at the home, and one in the environment where the shell is.
    start = Path.cwd() if os.environ.get("JOTKEEP_VAULT") else home
    vault = start / _expanded("JOTKEEP_VAULT", settings.vault)
    for name, folder in ((HOME, home), ("JOTKEEP_VAULT", vault)):
        if os.path.exists(folder) and not os.path.isdir(folder):  # noqa: PTH110, PTH112 (no raise)
            raise SettingsError(f"{name}: {folder} is a file, and should be a folder", name)
    return settings.model_copy(update={"home": home, "vault": vault})


def _matrix_fault(settings: Settings) -> str | None:
    needed = {
        "MATRIX_USER_ID, the bot's own account": settings.matrix_user,
        "MATRIX_PASSWORD or MATRIX_ACCESS_TOKEN": settings.matrix_password or settings.matrix_token,
        "MATRIX_OWNER_ID, your account": settings.matrix_owner,
    }
    if missing := [name for name, value in needed.items() if not value]:
        return f"MATRIX_HOMESERVER needs {'; '.join(missing)}"
    if settings.matrix_password and settings.matrix_token:
        return "Set only one of MATRIX_PASSWORD and MATRIX_ACCESS_TOKEN"
    if settings.matrix_user == settings.matrix_owner:
        return "MATRIX_USER_ID: the bot needs an account of its own, not the owner's"
    return None


def _expanded(name: str, path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise SettingsError(
            f"{name}: {path} names no user's home; did you mean ~/?", name
        ) from None


def config_text(path: Path) -> str:
    """With plain line ends, and empty if there is no such file."""
    try:
        # A line pasted from a web page often has no-break spaces in it.
        lines = read_text(path.read_bytes()).replace("\xa0", " ").splitlines()
    except (FileNotFoundError, NotADirectoryError):
        return ""
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from None
    return "".join(f"{line}\n" for line in lines)


def config_values(text: str, path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f'{path}: {error}. A line should read: name = "value"') from None
    values = {}
    for key, holder, last in keys_in(table):
        if (name := name_of(key)) is None:
            near = get_close_matches(key_of(key), map(key_of, NAMES), 1)
            hint = f" Did you mean {near[0]}?" if near else ""
            raise SettingsError(f"{path}: there is no setting “{key}”.{hint}")
        if (value := holder[last]) != "":
            values[name] = ",".join(map(str, value)) if isinstance(value, list) else value
    return values


def keys_in(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, Any], str]]:
    """Each key with its tables' names before it, the table that holds it, and its name there."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from keys_in(value, f"{prefix}{key}_")
        else:
            yield f"{prefix}{key}", table, key


def key_of(name: str) -> str:
    """Keys are the variables' names in any letter case, and may leave out JOTKEEP_."""
    return name.upper().replace("-", "_").removeprefix(_PREFIX).lower()


def name_of(key: str) -> str | None:
    return next((name for name in NAMES if key_of(name) == key_of(key)), None)
