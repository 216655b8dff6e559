"""Cross-signing. Clients warn of a device that its own account has not signed, or shut it out."""

import json

from nio import Api as NioApi
from nio.crypto import OlmAccount

from bot.channels.matrix.api import Api, Json, MatrixError, object_at, path
from bot.channels.matrix.encryption.keys import published_keys
from bot.channels.matrix.marks import IDENTITY
from memory.state.marks import Marks


def is_signed(published: Json, user: str, device: str) -> bool:
    signers = object_at(published, "self_signing_keys", user, "keys")
    signatures = object_at(published, "device_keys", user, device, "signatures", user)
    return any(signer in signatures for signer in signers)


async def sign_device(api: Api, marks: Marks, user: str, device: str) -> None:
    """Give the account an identity if it has none. One that a client made is never replaced."""
    published = await published_keys(api, user)
    if is_signed(published, user, device):
        return
    master, signer = await _identity(marks, user)
    existing = object_at(published, "master_keys", user, "keys")
    if existing and _public(master) not in existing.values():
        return
    own = object_at(published, "device_keys", user, device)
    identity = {
        "master_key": _described(master, user, "master"),
        "self_signing_key": _signed(_described(signer, user, "self_signing"), master, user),
    }
    try:
        if not existing:
            await api.call("POST", path("keys", "device_signing", "upload"), identity)
        signatures = {user: {device: _signed(own, signer, user)}}
        await api.call("POST", path("keys", "signatures", "upload"), signatures)
    except MatrixError as error:
        # An older homeserver asks for more. The bot works unsigned, and `doctor` says so.
        if not (error.is_final or error.status == 401):
            raise


async def _identity(marks: Marks, user: str) -> list[OlmAccount]:
    """In state.db, so that a backup carries it and a restored bot is still the same person."""
    name = f"{IDENTITY}:{user}"
    if (stored := await marks.get(name)) is None:
        stored = json.dumps([OlmAccount().pickle().decode() for _ in range(2)])
        await marks.set(name, stored)
    return [OlmAccount.from_pickle(pickled.encode()) for pickled in json.loads(stored)]


def _public(key: OlmAccount) -> str:
    return str(key.identity_keys["ed25519"])


def _described(key: OlmAccount, user: str, usage: str) -> Json:
    return {"user_id": user, "usage": [usage], "keys": {f"ed25519:{_public(key)}": _public(key)}}


def _signed(what: Json, key: OlmAccount, user: str) -> Json:
    bare = {name: value for name, value in what.items() if name not in ("signatures", "unsigned")}
    signature = {f"ed25519:{_public(key)}": key.sign(NioApi.to_canonical_json(bare))}
    return bare | {"signatures": {user: object_at(what, "signatures", user) | signature}}
