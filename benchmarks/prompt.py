"""Model calls and prompt tokens for usual messages, in a vault and a conversation that are in use.

python -m benchmarks.prompt

Tokens are counted with GPT-2's tokenizer, which makes more of them than today's do.
"""

import asyncio
import os
import statistics
import tempfile

from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

from benchmarks.messages import MESSAGES
from mind.encoder import Encoder
from tests.dialogue import Dialogue
from tests.standins.openai import OpenAIStandIn

ROUNDS_BEFOREHAND = 20
TOKENS_AROUND_A_MESSAGE = 4


def as_a_note(request):
    return {"intents": [{"kind": "note", "said": request.message, "text": request.message}]}


async def prompt_tokens(chat):
    """Of each call, once the chat has been given a model and the usual messages."""
    tokenizer = Tokenizer.from_file(hf_hub_download("openai-community/gpt2", "tokenizer.json"))
    async with OpenAIStandIn() as model:
        model.otherwise = as_a_note
        os.environ |= {
            "JOTKEEP_MODEL": model.model,
            "OPENAI_BASE_URL": model.url,
            "OPENAI_API_KEY": model.key,
        }
        await chat.restart()
        for message in MESSAGES:
            await chat.say(message.format(n=7))
        await chat.close()
    return [
        sum(len(tokenizer.encode(text).ids) + TOKENS_AROUND_A_MESSAGE for text in request.texts)
        for request in model.requests
    ]


async def main():
    encoder = Encoder()
    encoder.load()
    chat = Dialogue(encoder)
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"JOTKEEP_HOME": home, "JOTKEEP_MODEL": ""}
        await chat.restart(at="2027-01-04T09:00")
        for number in range(2, 2 + ROUNDS_BEFOREHAND):
            for message in MESSAGES:
                await chat.say(message.format(n=number))
        tokens = await prompt_tokens(chat)
    print(f"model calls a message: {len(tokens) / len(MESSAGES):.2f}")
    print(f"prompt tokens: median {statistics.median(tokens):.0f}, most {max(tokens)}")


if __name__ == "__main__":
    asyncio.run(main())
