import re

import pytest

from bot.settings import load_settings
from tests.standins.openai import DISCONNECT, HANG, NO_CREDIT, Answer, Failure, repeats_passwords


async def test_secrets_come_from_the_environment_a_file_and_a_pipe(
    command, telegram, ollama, mail, tmp_path, monkeypatch
):
    smtp, imap = mail
    monkeypatch.setenv("MY_TOKEN", telegram.token)
    (tmp_path / "password").write_text(f"{smtp.password}\r\n", encoding="utf-8-sig")
    done = await command(
        *("setup", "--telegram-token", "env:MY_TOKEN", "--model", "llama", "--model-key", "-"),
        *("--model-url", ollama.url, "--mail-from", smtp.user, "--smtp-url", smtp.url),
        *("--imap-url", imap.url, "--mail-password", f"file:{tmp_path / 'password'}"),
        stdin="key-SECRET\n",
    )
    assert (done.exit_code, done.output.count("✓")) == (0, 4)
    assert "SECRET" not in done.output
    settings = load_settings()
    assert (settings.endpoint.api_key, settings.mail_account.password) == (
        "key-SECRET",
        smtp.password,
    )
    link = re.search(r"https://t.me/\S+start=\S+", done.output)[0]
    assert link in (await command("setup")).output
    assert not telegram.calls_to("getUpdates")


async def test_a_failed_check_writes_nothing_unless_checks_are_skipped(command, telegram, config):
    done = await command("setup", "--telegram-token", "1:wrong")
    assert (done.exit_code, config.exists()) == (1, False)
    assert "rejects the token" in done.output
    done = await command("setup", "--telegram-token", telegram.token, "--no-check")
    assert (done.exit_code, config.exists(), telegram.calls) == (0, True, [])


async def test_matrix_is_pointed_to_and_once_set_is_the_next_step(command, monkeypatch):
    assert "Matrix     off (set by hand: see docs/matrix.md)" in (await command("setup")).output
    monkeypatch.setenv("MATRIX_HOMESERVER", "http://127.0.0.1")
    monkeypatch.setenv("MATRIX_USER_ID", "@bot:localhost")
    monkeypatch.setenv("MATRIX_PASSWORD", "a-long-secret")
    monkeypatch.setenv("MATRIX_OWNER_ID", "@alex:localhost")
    said = (await command("setup", "--no-check")).output
    assert "1. Start the bot" in said
    assert "2. On Matrix, as @alex:localhost, accept" in said


def uncounted(request):
    return Answer(str(repeats_passwords(request)), with_usage=False)


@pytest.mark.parametrize(
    ("context", "steps", "status", "said"),
    [
        (4096, [], 0, "reads a long prompt whole"),
        (2048, [], 1, "it read only 2,048 tokens"),
        (2048, [uncounted], 1, "it read only the end"),
        (None, ["I am a teapot"], 0, "could not repeat"),
        (None, [Failure(400, "exceeds the available context size")], 1, "too small a context"),
        (None, [Failure(404), Failure(404)], 1, "a model of that very name"),
        (None, [NO_CREDIT], 1, "out of credit"),
        (None, [HANG], 1, "did not answer in time"),
    ],
)
async def test_the_check_of_a_model(command, ollama, monkeypatch, context, steps, status, said):
    monkeypatch.setenv("JOTKEEP_MODEL_TIMEOUT", "0.1" if HANG in steps else "60")
    ollama.context = context
    ollama.will(*steps)
    done = await command("setup", "--model", "llama", "--model-url", ollama.url)
    assert (done.exit_code, said in done.output, ollama.broken_rules) == (status, True, [])


async def test_in_docker_localhost_is_not_this_machine(command, ollama, monkeypatch):
    monkeypatch.setenv("JOTKEEP_DOCKER_HOST", "host.docker.internal")
    ollama.will(DISCONNECT)
    done = await command("setup", "--model", "llama", "--model-url", ollama.url)
    assert "localhost is the container: write host.docker.internal" in done.output
    await command("setup", "--no-check", "--provider", "ollama", "--model", "llama")
    assert load_settings().model_url == "http://host.docker.internal:11434/v1"


async def test_presets_fill_in_the_addresses(command):
    await command("setup", "--no-check", "--provider", "openai", "--model-key", "sk-first")
    assert (load_settings().model, load_settings().model_url) == ("gpt-6-luna", None)
    await command(
        *("setup", "--no-check", "--provider", "Ollama", "--model", "llama"),
        *("--mail-from", "Al <al@Fastmail.com>", "--mail-password", "p"),
    )
    settings = load_settings()
    assert (settings.model_url, settings.model_key) == ("http://localhost:11434/v1", None)
    assert settings.imap_url == "imaps://imap.fastmail.com"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--telegram-token half-a-secret", "should look like"),
        ("--telegram-token env:NOT_SET", "is not set"),
        ("--telegram-token=", "use --off"),
        ("--mail-password file:/no/such", "cannot read /no/such"),
        ("--provider skynet", "one of: openai"),
        ("--provider ollama", "--model"),
        ("--provider anthropic --model m", "needs a key"),
        ("--mail-from a@example.org --mail-password half-a-secret", "no preset"),
        ("--mail-from a@example.org --smtp-url smtps://a:half-a-secret@h", "holds a password"),
        ("--off model --model m --model-key k", "contradicts"),
        ("--vault Zo\udceb", "not text in this shell's encoding"),
        ("--off lights", "one of: telegram"),
        ("--vault ~nobody-here/notes", "no user's home"),
    ],
)
async def test_wrong_usage_is_named_and_writes_nothing(command, home, flags, cause):
    done = await command("setup", "--no-check", *flags.split())
    assert (done.exit_code, cause in done.stderr, home.exists()) == (2, True, False)
    assert "half-a-secret" not in done.output


async def test_comments_spelling_line_ends_and_a_link_are_kept(command, config, tmp_path):
    mine = '# mine\r\nJOTKEEP_LOCALE = "es"\r\n\r\n[telegram]\r\nbot-token = "1:a"  # from May\r\n'
    config.symlink_to(tmp_path / "dotfile")
    config.write_bytes(mine.encode())
    await command("setup", "--no-check", "--telegram-token", "2:b", "--calendar", "https://h/a,b")
    added = 'calendars = "https://h/a%2Cb"\r\n'
    assert config.read_bytes().decode().replace(added, "") == mine.replace("1:a", "2:b")
    assert (config.is_symlink(), config.stat().st_mode & 0o777) == (True, 0o600)
    assert load_settings().calendar_sources == ["https://h/a%2Cb"]


async def test_it_says_when_the_environment_overrides_it(command, monkeypatch):
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", "1:outside")
    for flags in (["--telegram-token", "2:inside"], ["--off", "telegram"]):
        done = await command("setup", "--no-check", *flags)
        assert "TELEGRAM_BOT_TOKEN is set in the environment, and overrides" in done.output


@pytest.mark.parametrize(
    ("broken", "field", "value", "kept"),
    [
        ("voice_model = small  # quick", "voice_model", "small", "# quick"),
        ("export JOTKEEP_VOICE_MODEL=“small”", "voice_model", "small", ""),
        ('voice_model = "small', "voice_model", "small", ""),
        ('voice_modle = "small"', "voice_model", "small", ""),
        ("voice_model = 3", "voice_model", "3", ""),
        ('voice_model = "a"\nvoice_model = "b"', "voice_model", "a", 'voice_model = "b"'),
        ('calendars = [\n"a.ics",', "calendars", None, "a.ics"),
        ('colour.of.sky = "blue" # why', "model", None, '"blue" # why'),
        ("daily_tokens = -1", "daily_tokens", 300_000, "daily_tokens = -1"),
        ('model = "m"', "model", None, 'model = "m"'),
        ('smtp_url = "smtps://h"', "smtp_url", None, "smtps://h"),
        ('voice_model = "a"\nvoice-modle = "b"', "voice_model", "a", 'voice-modle = "b"'),
        ('calendar = [\n"/a.ics",\n]', "calendar_sources", ["/a.ics"], "calendars = ["),
        ('matrix_homeserver = "https://h"\nplatform = "matrix"', "platforms", [], "https://h"),
        ('"voice model" = "a"', "voice_model", "a", 'voice_model = "a"'),
        ('old = """\ntelegram_owner_id = 1\n"""', "telegram_owner", None, "telegram_owner_id = 1"),
        # Left on, it would send that key to OpenAI.
        ('model = "m"\nopenai_api_key = "k"\nopenai_base_url = "nas:80"', "model", None, "nas:80"),
    ],
)
async def test_a_config_that_does_not_load_is_mended(command, config, broken, field, value, kept):
    config.write_text(f'# mine\n{broken}\nlocale = "es"\n')
    assert (await command("setup", "--no-check", "--timezone", "UTC")).exit_code == 2
    assert (await command("setup", "--no-check", "--mend")).exit_code == 0
    settings = load_settings()
    assert (getattr(settings, field), settings.locale) == (value, "es")
    assert config.read_text().startswith("# mine\n")
    assert kept in config.read_text()


async def test_a_mended_table_keeps_its_keys_and_shows_no_secret(command, config):
    config.write_text('[telegram]\nbot_tokn = "1:SECRET"\nowner_id = "me"\n')
    done = await command("setup", "--no-check", "--mend")
    assert "rename “bot_tokn” to bot_token" in done.output
    assert "Set line 3 aside: TELEGRAM_OWNER_ID" in done.output
    assert "SECRET" not in done.output
    assert load_settings().telegram_token.get_secret_value() == "1:SECRET"


async def test_a_token_is_picked_out_of_what_was_pasted_with_it(command):
    token = "123456789:AAE-abcdefghijklmnopqrstuvwxyz_0123"
    pasted = f"Use this token to access the HTTP API:\n{token}\nKeep your token secure"
    await command("setup", "--no-check", "--telegram-token", pasted)
    assert load_settings().telegram_token.get_secret_value() == token


async def test_another_vault_says_where_the_notes_stay(chat, command, tmp_path):
    done = await command("setup", "--no-check", "--vault", str(tmp_path / "Nots"))
    assert f"There is no folder {tmp_path / 'Nots'} yet" in done.output
    assert f"stay in {chat.vault}" in done.output


@pytest.mark.parametrize(
    "broken",
    [
        "[telegran]\nowner_id = 2\n",
        "[telegran]\nowner_id = 1\n[telegram]\nowner_id = 2\n",
        "telegram_owner_id = 2\n[telegran]\nowner_id = 1\n",
    ],
)
async def test_a_misspelt_table_is_renamed_unless_that_overrides_a_setting(command, config, broken):
    config.write_text(broken)
    assert (await command("setup", "--no-check", "--mend")).exit_code == 0
    assert load_settings().telegram_owner == 2
