#!/usr/bin/env bash
# systemd-analyze checks the unit. Where it cannot be had, its tests are skipped and say so.
set -euo pipefail

if ! command -v systemd-analyze >/dev/null && command -v apt-get >/dev/null && [ "$(id -u)" = 0 ]; then
    echo "Installing Debian's systemd package, for systemd-analyze."
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends systemd >/dev/null
fi
