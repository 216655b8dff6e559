"""A real Synapse on loopback, which federates with nobody. `make test-live` installs it."""

import hashlib
import hmac
import json
import os
import secrets
import socket
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

PASSWORD = "correct-horse-battery"
_UNLIMITED = {"per_second": 1000, "burst_count": 1000}


class Synapse:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}"
        self.secret = secrets.token_hex()
        self._admin = None

    def call(self, method, path, body=None, token=None):
        token = token or self._admin
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        answer = httpx.request(
            method, self.url + path, json=body, headers=headers, timeout=60, verify=False
        )
        return answer.raise_for_status().json()

    def user(self, name, *, limited=False):
        """A new account. A limited one has Synapse's default rate for messages."""
        self._admin = self._admin or self._register("admin", "admin")["access_token"]
        user = self._register(name, "notadmin", inhibit_login=True)["user_id"]
        if not limited:
            self.call("POST", f"/_synapse/admin/v1/users/{user}/override_ratelimit", {})
        return user

    def devices(self, user):
        return self.call("GET", f"/_synapse/admin/v2/users/{user}/devices")["devices"]

    def sign_out(self, user):
        devices = {"devices": [one["device_id"] for one in self.devices(user)]}
        self.call("POST", f"/_synapse/admin/v2/users/{user}/delete_devices", devices)

    def token(self, user):
        login = {"type": "m.login.password", "user": user, "password": PASSWORD}
        return self.call("POST", "/_matrix/client/v3/login", login)["access_token"]

    def _register(self, name, rank, inhibit_login=False):
        nonce = self.call("GET", "/_synapse/admin/v1/register")["nonce"]
        signed = "\0".join((nonce, name, PASSWORD, rank)).encode()
        mac = hmac.new(self.secret.encode(), signed, hashlib.sha1).hexdigest()
        account = {"username": name, "password": PASSWORD, "admin": rank == "admin"}
        made = self.call(
            "POST", "/_synapse/admin/v1/register", account | {"nonce": nonce, "mac": mac}
        )
        if inhibit_login:
            self.call("POST", "/_matrix/client/v3/logout", {}, made["access_token"])
        return made


@contextmanager
def running_synapse(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    synapse, config = Synapse(port), folder / "homeserver.yaml"
    config.write_text(json.dumps(_config(folder, port, synapse.secret)))
    command = [Path(os.environ["SYNAPSE"]) / "bin/python", "-m", "synapse.app.homeserver"]
    with (folder / "log").open("wb") as log:
        process = subprocess.Popen(
            [*command, "-c", config], cwd=folder, stdout=log, stderr=log, start_new_session=True
        )
    try:
        deadline = time.monotonic() + 120
        while not _answers(synapse):
            assert process.poll() is None, (folder / "log").read_text()
            assert time.monotonic() < deadline, "Synapse did not start."
            time.sleep(0.1)
        yield synapse
    finally:
        process.kill()
        process.wait()


def _answers(synapse):
    with suppress(httpx.HTTPError):
        return synapse.call("GET", "/_matrix/client/versions")


def _config(folder, port, secret):
    listener = {"type": "http", "resources": [{"names": ["client"]}]}
    return {
        "server_name": "localhost",
        "report_stats": False,
        "listeners": [listener | {"port": port, "bind_addresses": ["127.0.0.1"]}],
        "database": {"name": "sqlite3", "args": {"database": ":memory:"}},
        "media_store_path": str(folder / "media"),
        "max_upload_size": "25M",
        "signing_key": f"ed25519 a_test {secrets.token_hex(22)[:43]}",
        "macaroon_secret_key": secret,
        "registration_shared_secret": secret,
        "trusted_key_servers": [],
        "federation_domain_whitelist": [],
        "presence": {"enabled": False},
        "bcrypt_rounds": 4,
        "rc_login": dict.fromkeys(("address", "account", "failed_attempts"), _UNLIMITED),
    }
