"""Sentences as unit vectors, from a small quantized model that runs on this machine."""

from __future__ import annotations

import logging
import os
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from onnxruntime import InferenceSession
    from tokenizers import Tokenizer

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
MAX_TOKENS = 256  # the longest text the model was trained on; the rest is not read

_NETWORK = "onnx/model_quantized.onnx"
_TOKENIZER = "tokenizer.json"
_PROBE_SECONDS = 5

log = logging.getLogger(__name__)


class Encoder:
    """Costs nothing until `load`, which may run on another thread while the bot works."""

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self.model = model
        self._lock = threading.Lock()
        self._parts: tuple[Tokenizer, InferenceSession] | None = None
        self._failed = False

    @property
    def ready(self) -> bool:
        return self._parts is not None

    @property
    def failed(self) -> bool:
        return self._failed

    def load(self) -> None:
        """Block until the encoder is `ready` or has `failed`. It tries once and never raises."""
        with self._lock:
            if self.ready or self.failed:
                return
            try:
                tokenizer = _open_tokenizer(_fetch(self.model, _TOKENIZER))
                self._parts = tokenizer, _open_network(_fetch(self.model, _NETWORK))
            except Exception as error:  # no network, a full disk, a damaged file: all one to us
                log.info("The encoder %s is unavailable: %r", self.model, error)
                self._failed = True

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit row for each text."""
        import numpy as np

        if self._parts is None:
            raise RuntimeError("The encoder is not loaded.")
        tokenizer, network = self._parts
        rows = np.empty((len(texts), network.get_outputs()[0].shape[-1]), dtype=np.float32)
        # One text a run: quantization scales by all that is in a batch, padding included, so a
        # batched vector would depend on its neighbours.
        for row, text in enumerate(texts):
            # The tokenizer refuses the lone surrogates that a cut emoji leaves behind.
            encoding = tokenizer.encode(text.encode(errors="replace").decode())
            ids = np.array([encoding.ids], dtype=np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            mean = network.run(None, inputs)[0][0].mean(axis=0)
            rows[row] = mean / np.linalg.norm(mean)
        return rows


def _fetch(model: str, file: str) -> Path:
    return _cached(model, file) or _download(model, file)


def _cached(model: str, file: str) -> Path | None:
    """Read the cache's documented layout, since importing its client costs more than loading."""
    caches = os.environ.get("XDG_CACHE_HOME") or "~/.cache"
    home = os.environ.get("HF_HOME") or f"{caches}/huggingface"
    hub = Path(os.environ.get("HF_HUB_CACHE") or f"{home}/hub").expanduser()
    folder = hub / f"models--{model.replace('/', '--')}"
    try:
        path = folder / "snapshots" / (folder / "refs" / "main").read_text().strip() / file
    except OSError:
        return None
    return path if path.is_file() else None


def _download(model: str, file: str) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
    import huggingface_hub as hub

    logging.getLogger(hub.__name__).setLevel(logging.ERROR)
    # Offline, the download itself would retry for half a minute; this asks once.
    hub.get_hf_file_metadata(hub.hf_hub_url(model, file), timeout=_PROBE_SECONDS)
    return Path(hub.hf_hub_download(model, file))


def _open_tokenizer(path: Path) -> Tokenizer:
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    from tokenizers import Tokenizer

    tokenizer: Tokenizer = Tokenizer.from_file(str(path))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


def _open_network(path: Path) -> InferenceSession:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read at import
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # an arena keeps the longest text's memory for good
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
