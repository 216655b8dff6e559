#!/usr/bin/env bash
# What the spoken tests need: espeak-ng to speak, and a Whisper model in the folder $1.
set -euo pipefail
model=$1
python=.venv/bin/python

if ! command -v espeak-ng >/dev/null; then
    [ "$(id -u)" = 0 ] || { echo "Please install espeak-ng." >&2; exit 1; }
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -qq -y espeak-ng >/dev/null
fi

[ -f "$model/model.bin" ] && exit
mkdir -p "$(dirname "$model")"
work=$(mktemp -d "$model.XXXXXX")
trap 'rm -rf "$work"' EXIT

fetch='import sys, faster_whisper; faster_whisper.download_model("base", output_dir=sys.argv[1])'
if ! $python -c "$fetch" "$work/model" 2>/dev/null || [ ! -f "$work/model/model.bin" ]; then
    # Not every mirror has the converted model. Converting takes torch, which nothing else needs.
    echo "Converting openai/whisper-base, once. This takes some minutes."
    $python -m venv "$work/venv"
    "$work/venv/bin/pip" install --quiet --no-compile 'torch==2.13.0' 'transformers>=5,<6' 'ctranslate2>=4.6,<5'
    "$work/venv/bin/ct2-transformers-converter" --model openai/whisper-base --quantization int8 \
        --copy_files tokenizer.json preprocessor_config.json --output_dir "$work/model" --force
fi
rm -rf "$model"
mv "$work/model" "$model"
