import pytest

from bot.settings import SettingsError, load_settings
from tests.saving import WAYS

CONFIG = 'locale = "es_MX"\nvault = "notas"\ntelegram_owner_id = 7\n'


def configure(home, content):
    home.mkdir()
    (home / "config.toml").write_bytes(content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize(
    "content",
    [
        *(save(f"# café\n{CONFIG}") for save in WAYS.values()),
        CONFIG.replace(" ", "\t"),
        CONFIG.replace(" ", "\xa0").replace("\n", "\r"),
        'JOTKEEP_LOCALE = "es-mx"\nVault = " notas "\nmodel = ""\n[telegram]\nowner-id = "7"\n',
    ],
)
def test_config_toml_is_read_however_it_was_saved(home, content):
    configure(home, content)
    settings = load_settings()
    assert (settings.defaults.locale, settings.telegram_owner) == ("es_MX", 7)
    assert (settings.vault, settings.model) == (home / "notas", None)


def test_the_environment_wins(home, monkeypatch):
    configure(home, CONFIG)
    monkeypatch.setenv("TELEGRAM_OWNER_ID", "8")
    assert load_settings().telegram_owner == 8


def test_a_key_that_merely_lies_in_the_environment_turns_nothing_on(home, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-something-else")
    monkeypatch.setenv("MODEL", "gpt")
    assert load_settings().model is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('timezon = "UTC"', "no setting “timezon”. Did you mean timezone?"),
        ("locale = es", "line 1"),
        ('locale = "klingon"', "JOTKEEP_LOCALE: “klingon” is not a locale"),
        ('telegram_owner_id = "@me"', "TELEGRAM_OWNER_ID: Input should be a valid integer"),
        ('telegram_bot_token = "half-a-secret"', "TELEGRAM_BOT_TOKEN: it should look like"),
        ('openai_base_url = "localhost:11434"', "OPENAI_BASE_URL: it should be an address"),
        ('model = "gpt-6-luna"', "JOTKEEP_MODEL needs OPENAI_API_KEY"),
        ("daily_tokens = -1", "JOTKEEP_DAILY_TOKENS"),
        ('vault = "config.toml"', "is a file, and should be a folder"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is_shown(home, content, cause):
    configure(home, content)
    with pytest.raises(SettingsError) as refusal:
        load_settings()
    assert cause in str(refusal.value)
    assert "half-a-secret" not in str(refusal.value)
