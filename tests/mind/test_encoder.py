import json
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from huggingface_hub import try_to_load_from_cache

from mind.encoder import Encoder

LOAD = "from mind.encoder import Encoder; encoder = Encoder(); encoder.load()"


@pytest.fixture(scope="module")
def encoder() -> Encoder:
    encoder = Encoder()
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: encoder.load(), range(3)))
    if encoder.failed:
        pytest.skip("The encoder is not cached and could not be downloaded.")
    return encoder


def printed_by(code: str, **environment: str) -> str:
    command = [sys.executable, "-c", f"import sys; {code}"]
    env = os.environ | environment
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=20, check=True)
    return (done.stdout + done.stderr).strip()


def test_like_meanings_get_near_unit_vectors(encoder):
    vectors = encoder.encode(["call the dentist", "phone about my teeth", "buy oat milk"])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2]


def test_a_vector_does_not_depend_on_its_neighbours(encoder):
    alone, among = encoder.encode(["rice"]), encoder.encode(["rice", "a longer text " * 20])
    assert np.array_equal(alone[0], among[0])


@pytest.mark.parametrize(
    "texts", [[], [""], ["word " * 5000], ["cut \ud83d"]], ids=lambda texts: ascii(texts)[:12]
)
def test_odd_input_still_gives_a_row_each(encoder, texts):
    assert encoder.encode(texts).shape == (len(texts), 384)


def test_nothing_heavy_is_imported_before_it_is_needed():
    code = "import mind.embedded.mind; print({'numpy', 'onnxruntime'} & set(sys.modules))"
    assert printed_by(code) == "set()"


@pytest.mark.usefixtures("encoder")
def test_a_cached_model_loads_silently_without_the_hub_client():
    code = f"{LOAD}; print(encoder.ready, 'huggingface_hub' in sys.modules)"
    assert printed_by(code) == "True False"


def test_offline_it_fails_quickly_and_silently(tmp_path):
    with socket.socket() as deaf:  # bound but not listening, so it refuses connections
        deaf.bind(("127.0.0.1", 0))
        hub = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        code = f"{LOAD}; print(encoder.ready, encoder.failed)"
        output = printed_by(code, HF_HUB_CACHE=str(tmp_path), HF_ENDPOINT=hub, no_proxy="127.0.0.1")
    assert output == "False True"


def test_a_damaged_cache_fails_without_raising(tmp_path, monkeypatch):
    model = tmp_path / "models--some--model"
    files = {"refs/main": "a", "snapshots/a/tokenizer.json": "{", "snapshots/a/model.onnx": ""}
    for name, text in files.items():
        (model / name).parent.mkdir(parents=True, exist_ok=True)
        (model / name).write_text(text)
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    encoder = Encoder("some/model")
    encoder.load()
    assert (encoder.ready, encoder.failed) == (False, True)


def in_folder(folder, encoder, settings):
    """The default model under another file name, with these settings beside it."""
    names = {"tokenizer.json": "tokenizer.json", "model.onnx": "onnx/model_quantized.onnx"}
    for name, cached in names.items():
        (folder / name).symlink_to(try_to_load_from_cache(encoder.model, cached))
    for name, values in settings.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(json.dumps(values))
    own = Encoder(str(folder))
    own.load()
    return own


def test_a_folder_is_read_with_its_own_prefixes_and_length(encoder, tmp_path):
    settings = {
        "config_sentence_transformers.json": {"prompts": {"query": "ask ", "document": "tell "}},
        "sentence_bert_config.json": {"max_seq_length": 4},
    }
    own = in_folder(tmp_path, encoder, settings)
    assert np.array_equal(own.encode(["rice"], "query"), encoder.encode(["ask rice"]))
    assert np.array_equal(own.encode(["rice and peas"], "passage"), encoder.encode(["tell rice"]))
    assert own.identity != encoder.identity


def test_a_model_is_pooled_in_its_own_way(encoder, tmp_path):
    pooling = {"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}
    own = in_folder(tmp_path, encoder, {"1_Pooling/config.json": pooling})
    assert 0.1 < own.encode(["rice"])[0] @ encoder.encode(["rice"])[0] < 0.99


def test_a_folder_without_a_model_says_so(tmp_path):
    encoder = Encoder(str(tmp_path))
    encoder.load()
    assert "ONNX" in encoder.problem
