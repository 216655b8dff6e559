"""The tagger's network: the encoder's six layers, with features going in and marks coming out."""

import tempfile
from pathlib import Path

import huggingface_hub
import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from mind.embedded.inputs import FEATURES
from mind.embedded.tagger import WIDTH

_BASE = "sentence-transformers/all-MiniLM-L6-v2"
_SIZE, _HEADS, _LAYERS, _POSITIONS = 384, 12, 6, 384
_EPSILON = 1e-12
_GAIN = 2  # the states are small, so a new head would be slow to grow sure


class Layer(nn.Module):
    def __init__(self, base: dict[str, Tensor], name: str) -> None:
        super().__init__()
        attention = (f"{name}.attention.self.{part}" for part in ("query", "key", "value"))
        self.attend = _linear(base, *attention)
        self.attended = _linear(base, f"{name}.attention.output.dense")
        self.first_norm = _norm(base, f"{name}.attention.output.LayerNorm")
        self.widen = _linear(base, f"{name}.intermediate.dense")
        self.narrow = _linear(base, f"{name}.output.dense")
        self.second_norm = _norm(base, f"{name}.output.LayerNorm")

    def forward(self, states: Tensor, mask: Tensor | None) -> Tensor:
        batch = states.shape[0]
        parts = self.attend(states).view(batch, -1, 3, _HEADS, _SIZE // _HEADS)
        query, key, value = parts.permute(2, 0, 3, 1, 4).unbind(0)
        # Written out, since torch's own attention is six times as slow to learn with on a CPU.
        scores = query @ key.transpose(2, 3) * (_SIZE // _HEADS) ** -0.5
        seen = (scores if mask is None else scores.masked_fill(~mask, -1e4)).softmax(3) @ value
        states = self.first_norm(states + self.attended(seen.transpose(1, 2).flatten(2)))
        return self.second_norm(states + self.narrow(functional.gelu(self.widen(states))))


class Network(nn.Module):
    """It is given the rows of the encoder's table of pieces as they are stored, in bytes."""

    def __init__(self, table: Tensor) -> None:
        super().__init__()
        base = load_file(huggingface_hub.hf_hub_download(_BASE, "model.safetensors"))
        exact = base["embeddings.word_embeddings.weight"]
        self.scale = float(exact.std() / table.std())
        self.shift = float(exact.mean() - table.mean() * self.scale)
        kinds = base["embeddings.token_type_embeddings.weight"]
        places = base["embeddings.position_embeddings.weight"][:_POSITIONS] + kinds[0]
        self.register_buffer("places", places)
        self.features = nn.Linear(len(FEATURES), _SIZE, bias=False)
        nn.init.normal_(self.features.weight, std=0.008)
        self.features.weight.data[:, FEATURES["stored"]] += kinds[1] - kinds[0]
        self.norm = _norm(base, "embeddings.LayerNorm")
        self.layers = nn.ModuleList(Layer(base, f"encoder.layer.{n}") for n in range(_LAYERS))
        self.head = nn.Linear(_SIZE, WIDTH)

    def forward(self, rows: Tensor, features: Tensor, mask: Tensor | None = None) -> Tensor:
        places = self.get_buffer("places")[: rows.shape[1]]
        states = self.norm(rows * self.scale + self.shift + places + self.features(features))
        states = states.bfloat16() if torch.is_autocast_enabled("cpu") else states
        for layer in self.layers:
            states = layer(states, mask)
        return self.head(states * _GAIN)


def export(network: Network, path: Path, notes: dict[str, str]) -> None:
    """At seven bits a weight, since eight overflow on processors without VNNI."""
    with tempfile.TemporaryDirectory() as scratch:
        exact, names = Path(scratch, "exact.onnx"), ["rows", "features"]
        torch.onnx.export(
            network.eval(),
            (torch.zeros(1, 9, _SIZE), torch.zeros(1, 9, len(FEATURES))),
            exact,
            input_names=names,
            output_names=["output"],
            dynamic_axes={name: {1: "pieces"} for name in names},
            dynamo=False,
        )
        quantize_dynamic(
            exact,
            path,
            per_channel=True,
            reduce_range=True,
            weight_type=QuantType.QInt8,
            nodes_to_exclude=["/features/MatMul"],
        )
    model = onnx.load(path)
    onnx.helper.set_model_props(model, notes)
    onnx.save(model, path)


def _linear(base: dict[str, Tensor], *names: str) -> nn.Linear:
    parts = {p: torch.cat([base[f"{name}.{p}"] for name in names]) for p in ("weight", "bias")}
    layer = nn.Linear(parts["weight"].shape[1], parts["weight"].shape[0])
    layer.load_state_dict(parts)
    return layer


def _norm(base: dict[str, Tensor], name: str) -> nn.LayerNorm:
    layer = nn.LayerNorm(_SIZE, _EPSILON)
    layer.load_state_dict({part: base[f"{name}.{part}"] for part in ("weight", "bias")})
    return layer
