"""This device's keys, and the owner's. Room keys come from the owner and go to nobody else."""

import asyncio
import json
import logging
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from nio import Api as NioApi
from nio import KeysClaimResponse, KeysQueryResponse, KeysUploadResponse, ToDeviceEvent
from nio.crypto import Olm, OlmAccount
from nio.store import SqliteStore
from peewee import PeeweeException

from bot.channel import ChannelError
from bot.channels.matrix.api import Api, MatrixError, NoDeviceError, path
from bot.channels.matrix.marks import IDENTITY
from bot.channels.matrix.session import Account, keys_file, make_private
from bot.channels.text import Json, object_at
from memory.errors import StorageError
from memory.state.marks import Marks

ENCRYPTED = "m.room.encrypted"
FOREIGN_DEVICE = (
    "MATRIX_ACCESS_TOKEN belongs to a session whose encryption keys are elsewhere: in Element, or"
    " in another home. Set MATRIX_PASSWORD instead, or make a token for this home alone."
)
_ONE_TIME = "signed_curve25519"

_log = logging.getLogger(__name__)


async def published_keys(api: Api, user: str) -> Json:
    return await api.call("POST", path("keys", "query"), {"device_keys": {user: []}})


class Keys:
    def __init__(self, api: Api, account: Account) -> None:
        self._api = api
        self._account = account
        self._device = ""
        self._store: Any = None
        self._olm: Any = None
        self._knows_devices = False
        self._sharing = asyncio.Lock()

    async def open(self, device: str) -> None:
        """Load the device's keys, or make them, and see that the homeserver has them."""
        self.close()
        self._device, user = device, self._account.user
        known = object_at(await published_keys(self._api, user), "device_keys", user, device)
        with self._machine() as olm:
            ours = olm.account.identity_keys["ed25519"]
            if known and object_at(known, "keys").get(f"ed25519:{device}") != ours:
                raise ChannelError(FOREIGN_DEVICE)
            olm.account.shared = bool(known)
        await self._publish()

    def close(self) -> None:
        if self._store:
            self._store.database.close()
        self._store = self._olm = None
        self._knows_devices = False

    def take_in(self, sync: Json) -> None:
        """Store the room keys of a sync. The homeserver deletes them when the next one is asked."""
        if self._account.owner in object_at(sync, "device_lists").get("changed", ()):
            self._knows_devices = False
        for event in object_at(sync, "to_device").get("events", ()):
            if event.get("type") == ENCRYPTED and event.get("sender") == self._account.owner:
                try:
                    with self._machine() as olm:
                        olm.handle_to_device_event(ToDeviceEvent.parse_event(event))
                except StorageError:
                    raise
                except Exception as error:  # its messages are then reported as locked
                    _log.info("A room key could not be read (%s)", type(error).__name__)
        if self._olm and "device_one_time_keys_count" in sync:
            self._olm.uploaded_key_count = sync["device_one_time_keys_count"].get(_ONE_TIME, 0)

    async def keep_up(self) -> None:
        """Replace the one-time keys that were used, and any broken session with a device."""
        await self._publish()
        async with self._sharing:
            await self._claim([device.id for device in self._olm.wedged_devices])
            queued, self._olm.outgoing_to_device_messages = (
                self._olm.outgoing_to_device_messages,
                [],
            )
            # The rest are requests for keys, which no client grants to another user.
            for message in (one for one in queued if one.type == ENCRYPTED):
                await self._to_devices(message.as_dict())

    async def can_reach_owner(self) -> bool:
        if not self._knows_devices:
            self._knows_devices = True  # first, since a sync may take it back meanwhile
            try:
                answer = await published_keys(self._api, self._account.owner)
                with self._machine() as olm:
                    olm.handle_response(KeysQueryResponse(answer["device_keys"], {}))
                    olm.outbound_group_sessions.clear()
            except BaseException:
                self._knows_devices = False
                raise
        return any(self._olm.device_store.active_user_devices(self._account.owner))

    def decrypt(self, room: str, event: Json) -> Json | None:
        """The event as if it had been sent in the clear. None while its key is missing."""
        if event.get("type") != ENCRYPTED or not (sealed := object_at(event, "content")):
            return event
        with self._machine() as olm:
            senders = list(olm.inbound_group_store[room].values())
        try:
            session = next(one[name] for one in senders if (name := sealed["session_id"]) in one)
            opened = json.loads(session.decrypt(sealed["ciphertext"])[0])
            relation = {name: sealed[name] for name in ["m.relates_to"] if name in sealed}
            clear = event | {"type": opened["type"], "content": opened["content"] | relation}
            return clear if opened["room_id"] == room else None
        except Exception:
            return None

    async def encrypt(self, room: str, kind: str, content: Json) -> Json:
        async with self._sharing:
            if not await self.can_reach_owner():
                self._knows_devices = False
                raise NoDeviceError
            session = self._olm.outbound_group_sessions.get(room)
            if session is None or session.expired or not session.shared:
                await self._share_a_new_key(room)
            sealed: Json = self._olm.group_encrypt(room, {"type": kind, "content": content})
        return sealed | {name: content[name] for name in ["m.relates_to"] if name in content}

    async def _share_a_new_key(self, room: str) -> None:
        """Unlike nio's client, this counts a key as shared only once the homeserver has it."""
        owner = self._account.owner
        await self._claim(self._olm.get_missing_sessions([owner])[owner])
        with self._machine() as olm:
            olm.outbound_group_sessions.pop(room, None)
            batches = list(olm.share_group_session_parallel(room, [owner], True))
        if not batches:
            raise NoDeviceError
        for _, messages in batches:
            await self._to_devices(messages)
        self._olm.outbound_group_sessions[room].shared = True

    async def _claim(self, devices: Sequence[str]) -> None:
        if devices:
            wanted = {"one_time_keys": {self._account.owner: dict.fromkeys(devices, _ONE_TIME)}}
            answer = await self._api.call("POST", path("keys", "claim"), wanted)
            with self._machine() as olm:
                olm.handle_response(KeysClaimResponse(answer["one_time_keys"], {}))
                olm.wedged_devices.clear()

    async def _to_devices(self, messages: Json) -> None:
        await self._api.call("PUT", path("sendToDevice", ENCRYPTED, uuid.uuid4().hex), messages)

    async def _publish(self) -> None:
        with self._machine() as olm:
            if not olm.should_upload_keys:
                return
            keys = olm.share_keys()
            olm.save_account()  # or a kill would leave keys out there that nobody holds
        answer = await self._api.call("POST", path("keys", "upload"), keys)
        with self._machine() as olm:
            count = object_at(answer, "one_time_key_counts").get(_ONE_TIME, 0)
            olm.handle_response(KeysUploadResponse(0, count))

    @contextmanager
    def _machine(self) -> Iterator[Any]:
        """One transaction: a ratchet that moved on without the key it gave would lose that key."""
        user, file = self._account.user, keys_file(self._account, self._device)
        try:
            if self._olm is None:
                make_private(file)
                self._store = SqliteStore(user, self._device, str(file.parent), "", file.name)
                self._olm = Olm(user, self._device, self._store)
            with self._store.database.atomic():
                yield self._olm
        except OSError as error:
            raise StorageError.of(file, error) from error
        except PeeweeException as error:
            self.close()  # what is in memory is ahead of the disk
            if "full" in f"{error} {error.__context__}":
                raise StorageError(file, "the disk is full", full=True) from error
            raise StorageError(file, f"{error}; if it is damaged, delete it") from error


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
