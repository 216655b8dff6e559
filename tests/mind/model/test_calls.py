"""Providers, failures of the service, the daily cap and backing off."""

import asyncio
import datetime as dt
import json
import logging
import subprocess
import sys

import pytest

from mind.endpoint.provider import Endpoint, Provider
from mind.interface import Trouble, Understanding
from mind.plan import Item
from mind.query import Fit, Found, Query
from tests.mind.model.bench import MONDAY, Bench, Shelf, claim, kept, reply, wired
from tests.standins import openai as standin
from tests.standins.openai import Answer, Failure, OpenAIStandIn

MILK = reply(claim("item", "buy milk", "milk"))
MILK_JSON = json.dumps(MILK)
READ = [Item(text="milk", said="buy milk")]
FALLEN_BACK = [kept("buy milk")]


@pytest.mark.parametrize(
    ("url", "provider"),
    [
        (None, Provider.OPENAI),
        ("http://localhost:11434/v1", Provider.OLLAMA),
        ("http://127.0.0.1:8080/v1", Provider.LLAMA_CPP),
        ("https://api.anthropic.com/v1/", Provider.ANTHROPIC),
        ("https://generativelanguage.googleapis.com/v1beta/openai/", Provider.GEMINI),
        ("https://openrouter.ai/api/v1", Provider.OPENROUTER),
        ("http://127.0.0.1:1234/v1", Provider.UNKNOWN),
        ("https://EU.api.openai.com:443/v1/", Provider.OPENAI),
        ("https://api.groq.com/openai/v1", Provider.UNKNOWN),
        ("https://acme.openai.azure.com/openai/v1", Provider.UNKNOWN),
        ("https://api.openai.com.example.org/v1", Provider.UNKNOWN),
        ("https://example.org/api.openai.com/v1", Provider.UNKNOWN),
    ],
)
def test_the_url_tells_the_provider(url: str | None, provider: Provider) -> None:
    assert Endpoint("any", url).provider is provider
    assert bool(Endpoint("gpt-6-luna", url).usual_transcriber) == (provider is Provider.OPENAI)


@pytest.mark.parametrize(
    ("provider", "model"),
    [
        ("openai", "gpt-6-luna"),
        ("openai", "gpt-6.2-sol"),
        ("openai", "gpt-4.1-mini"),
        ("ollama", "qwen3"),
        ("llama.cpp", "smol"),
        ("openrouter", "openai/gpt-6-luna"),
        ("anthropic", "claude"),
        ("gemini", "gemini-flash"),
    ],
)
async def test_each_provider_takes_the_first_request(
    provider: standin.Provider, model: str
) -> None:
    async with wired(OpenAIStandIn(provider, model)) as bench:
        bench.model.will(MILK)
        assert await bench.say("buy milk") == Understanding(READ, model_calls=1)
        assert bench.model.broken_rules == []


async def test_an_endpoint_that_refuses_options_is_asked_without_them_from_then_on() -> None:
    async with wired(OpenAIStandIn("strict")) as bench:
        bench.model.otherwise = MILK
        assert await bench.say("buy milk") == Understanding(READ, model_calls=2)
        assert await bench.say("buy milk") == Understanding(READ, model_calls=1)


@pytest.mark.parametrize(
    ("provider", "model", "first_calls", "tokens_thought"),
    [
        ("ollama", "qwen3", 1, 0),
        ("ollama", "gpt-oss:20b", 1, 3_000),
        ("llama.cpp", "qwen3", 1, 0),
        ("gemini", "gemini-2.5-flash", 1, 0),
        ("gemini", "gemini-2.5-pro", 1, 3_000),
        ("gemini", "gemini-3-flash", 1, 3_000),
        ("openai", "gpt-6.2-sol", 1, 3_000),
        ("openrouter", "deepseek/r1", 2, 3_000),
    ],
)
async def test_thinking_is_switched_off_or_given_room_and_paid_for(
    provider: standin.Provider, model: str, first_calls: int, tokens_thought: int
) -> None:
    async with wired(OpenAIStandIn(provider, model)) as bench:
        bench.model.otherwise, bench.model.thinks = MILK, 3_000
        assert await bench.say("buy milk") == Understanding(READ, first_calls)
        assert await bench.say("buy milk") == Understanding(READ, 1)
        assert round(bench.account.calls[-1][1], -3) == tokens_thought
        assert bench.model.broken_rules == []


@pytest.mark.parametrize("cut", ["", MILK_JSON[:-2], f"<think>Perhaps {MILK_JSON} or"])
async def test_an_answer_that_never_gets_finished_is_named_so(bench: Bench, cut: str) -> None:
    bench.model.otherwise = Answer(cut, finish_reason="length")
    assert await bench.say("buy milk") == Understanding(FALLEN_BACK, 2, Trouble.UNFINISHED)


async def test_a_model_with_no_thinking_to_switch_keeps_the_other_options() -> None:
    async with wired(OpenAIStandIn("gemini", "gemma-3")) as bench:
        bench.model.otherwise = MILK
        assert await bench.say("buy milk") == Understanding(READ, model_calls=2)
        assert await bench.say("buy milk") == Understanding(READ, model_calls=1)
        assert "response_format" in bench.model.requests[-1].body


async def test_a_key_in_the_environment_is_not_sent(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-something-else")
    async with wired(OpenAIStandIn("ollama")) as bench:
        await bench.say("buy milk")
        assert bench.model.requests[0].key == "none"


@pytest.mark.parametrize(
    ("step", "trouble"),
    [
        (standin.SERVER_ERROR, Trouble.SERVER),
        (standin.RATE_LIMIT, Trouble.RATE_LIMIT),
        (standin.NO_CREDIT, Trouble.NO_CREDIT),
        (standin.DISCONNECT, Trouble.UNREACHABLE),
        (Failure(402, "Payment required"), Trouble.NO_CREDIT),
        (Failure(400, "Your credit balance is too low"), Trouble.NO_CREDIT),
        (Failure(400, "API key not valid"), Trouble.BAD_KEY),
        (Failure(400, "The request exceeds the available context size"), Trouble.REFUSED),
        (Failure(429, inside_200=True), Trouble.RATE_LIMIT),
        (Failure(502, inside_200=True), Trouble.SERVER),
        (Answer(None, refusal="I can't help with that."), Trouble.NONSENSE),
        (Answer(MILK_JSON[:-2] + " " * 3_000, finish_reason="length"), Trouble.UNFINISHED),
        (Failure(403, "Project `p` does not have access to model `m`"), Trouble.NO_ACCESS),
        (Failure(403, "Country, region, or territory not supported"), Trouble.FORBIDDEN),
        (Failure(403, "This model requires moderation", inside_200=True), Trouble.FORBIDDEN),
        (Failure(403, "Sorry, you have been blocked"), Trouble.FORBIDDEN),
        (Failure(403, "Key limit exceeded"), Trouble.NO_CREDIT),
        (Failure(403, "Your API key was reported as leaked."), Trouble.BAD_KEY),
    ],
)
async def test_the_fallback_takes_the_turn(
    bench: Bench, step: standin.Step, trouble: Trouble
) -> None:
    bench.model.will(step)
    assert await bench.say("buy milk") == Understanding(FALLEN_BACK, 1, trouble)
    assert len(bench.model.requests) == 1


@pytest.mark.parametrize(
    ("setting", "trouble"),
    [
        ({"api_key": "sk-wrong"}, Trouble.BAD_KEY),
        ({"api_key": "sk-wrong…"}, Trouble.BAD_KEY),
        ({"model": "no-such-model"}, Trouble.REFUSED),
        ({"base_url": "http://127.0.0.1:port/v1"}, Trouble.UNREACHABLE),
    ],
)
async def test_a_wrong_setting_is_named_and_not_logged(
    setting: dict[str, str], trouble: Trouble, caplog: pytest.LogCaptureFixture
) -> None:
    caplog.set_level(logging.DEBUG)
    async with wired(**setting) as bench:
        understanding = await bench.say("buy milk")
    assert (understanding.plan, understanding.trouble) == (FALLEN_BACK, trouble)
    for secret in ("sk-", "Incorrect API key", "does not exist", "milk"):
        assert secret not in caplog.text


def test_the_key_is_not_in_the_endpoints_repr() -> None:
    assert "sk-" not in repr(Endpoint("any", api_key="sk-secret"))


async def test_a_hung_model_times_out_and_is_paid_for() -> None:
    async with wired(timeout=0.2) as bench:
        bench.model.will(standin.HANG)
        assert await bench.say("buy milk") == Understanding(FALLEN_BACK, 1, Trouble.TIMEOUT)
        assert len(bench.account.calls) == 1


async def test_the_time_limit_covers_look_ups() -> None:
    class Stuck(Shelf):
        async def run(self, query: Query, fit: Fit = "near") -> Found:
            return await (asyncio.Future() if query.words == "cheese" else super().run(query))

    async with wired(timeout=1) as bench:
        bench.model.will({"look": [{"words": "cheese"}]})
        understanding = await bench.say("buy milk", memory=Stuck())
    assert understanding == Understanding(FALLEN_BACK, 1, Trouble.TIMEOUT)


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{MILK_JSON}\n```",
        f'<think>Perhaps {{"plan": []}}?</think>{MILK_JSON}',
        f'Perhaps {{"plan": []}}?</think>{MILK_JSON}',
        f"Here it is {{as asked}}: {MILK_JSON} Anything else?",
        json.dumps(MILK["plan"]),
        json.dumps(MILK["plan"][0]),
        json.dumps(reply(claim("item", "buy milk", "milk", list=None, when={"hour": None}))),
    ],
)
async def test_json_is_found_in_its_wrapping(bench: Bench, content: str) -> None:
    bench.model.will(content)
    assert await bench.say("buy milk") == Understanding(READ, model_calls=1)


@pytest.mark.parametrize(
    "bad",
    [
        "Sure!",
        Answer(None),
        MILK_JSON[:-2],
        '{"plan":' * 5_000,
        reply(),
        {"plan": "milk"},
        reply(claim("groceries", "buy milk")),
        reply({"kind": "item", "said": "buy milk", "text": {"name": "milk"}}),
    ],
    ids=lambda bad: str(bad)[:30],
)
async def test_there_is_one_try_at_a_repair(bench: Bench, bad: standin.Step) -> None:
    bench.model.will(bad, MILK, bad, bad)
    assert await bench.say("buy milk") == Understanding(READ, model_calls=2)
    assert "cannot be used" in bench.model.requests[1].texts[-1]
    assert await bench.say("buy milk") == Understanding(FALLEN_BACK, 2, Trouble.NONSENSE)


async def test_tokens_are_recorded_as_reported_or_estimated(bench: Bench) -> None:
    bench.model.will(MILK, Answer(MILK_JSON, with_usage=False))
    await bench.say("buy milk")
    await bench.say("buy milk")
    reported, estimated = bench.account.calls
    assert reported[0] == bench.model.requests[0].tokens
    assert reported[0] / 2 < estimated[0] < reported[0] * 2
    assert estimated[1] > 0


async def test_the_cap_is_checked_before_every_call(bench: Bench) -> None:
    bench.account.cap = 100
    bench.model.will("not JSON", MILK)
    assert await bench.say("buy milk") == Understanding(FALLEN_BACK, 1, Trouble.CAP)
    assert await bench.say("buy milk") == Understanding(FALLEN_BACK, 0, Trouble.CAP)
    bench.account.calls.clear()
    assert await bench.say("buy milk") == Understanding(READ, model_calls=1)


async def test_a_failing_service_is_left_alone_for_longer_each_time(bench: Bench) -> None:
    tried_at = []
    for seconds in range(0, 1_200, 10):
        understanding = await bench.say("buy milk", now=MONDAY + dt.timedelta(seconds=seconds))
        assert understanding.trouble is Trouble.SERVER
        tried_at += [seconds] * understanding.model_calls
    assert tried_at == [0, 30, 90, 210, 450, 750, 1050]


async def test_one_good_answer_ends_the_backing_off(bench: Bench) -> None:
    bench.model.will(standin.SERVER_ERROR, MILK, standin.SERVER_ERROR, MILK)
    for seconds in (0, 30, 31, 61):
        await bench.say("buy milk", now=MONDAY + dt.timedelta(seconds=seconds))
    assert len(bench.model.requests) == 4


async def test_warming_up_makes_no_call(bench: Bench) -> None:
    await bench.mind.warm_up()
    assert bench.model.requests == []


def test_importing_the_mind_does_not_import_the_client() -> None:
    check = "import sys, mind.model.mind; sys.exit('openai' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
