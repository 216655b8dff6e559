#!/usr/bin/env bash
# Synapse, in a virtual environment of its own in the folder $1.
set -euo pipefail
folder=$1
version=1.163.2

[ -f "$folder/installed-$version" ] && exit
echo "Installing Synapse $version, once."
.venv/bin/python -m venv --clear "$folder"
"$folder/bin/pip" install --quiet "matrix-synapse==$version"
touch "$folder/installed-$version"
