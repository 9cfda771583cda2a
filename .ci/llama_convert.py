"""Convert SmolLM2-135M's weights to GGUF, since the llama.cpp package ships no converter.

Usage: llama_convert.py WEIGHTS_FOLDER OUT.gguf
"""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy bfloat16)
from safetensors.numpy import load_file

NORMAL_TOKEN, CONTROL_TOKEN = 1, 3


def convert(weights: Path, target: Path) -> None:
    config = json.loads((weights / "config.json").read_bytes())
    writer = gguf.GGUFWriter(target, "llama")
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    _add_tokenizer(writer, weights)
    _add_tensors(writer, weights, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_tokenizer(writer, weights):
    tokenizer = json.loads((weights / "tokenizer.json").read_bytes())
    vocabulary = tokenizer["model"]["vocab"]
    control = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([CONTROL_TOKEN if token in control else NORMAL_TOKEN for token in tokens])
    gguf.SpecialVocab(weights, load_merges=True).add_to_gguf(writer)


def _add_tensors(writer, weights, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    width = config["hidden_size"]
    half_head = width // config["num_attention_heads"] // 2
    for name, tensor in load_file(weights / "model.safetensors").items():
        if "q_proj" in name or "k_proj" in name:
            # llama.cpp interleaves the two halves of each head for its rotary embedding.
            tensor = tensor.reshape(-1, 2, half_head, width).swapaxes(1, 2).reshape(tensor.shape)
        writer.add_tensor(names.get_name(name, [".weight"]), tensor.astype("f4"))


if __name__ == "__main__":
    convert(Path(sys.argv[1]), Path(sys.argv[2]))
