"""Getting the model: downloaded by name or read from a folder, then built once for this user."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import numpy as np
import platformdirs
from filelock import FileLock
from numpy.typing import NDArray

from grounds_pipeline.errors import InputError
from grounds_pipeline.hashing import stable_id

FILES = ("config.json", "tokenizer.json", "model.safetensors")
GRAPH = "model.onnx"
EMBEDDINGS = "embeddings.npy"
_BUILD_VERSION = 1


def fingerprint(name: str, folder: Path | None) -> str:
    """What tells one set of weights from another, without reading them all."""
    if folder is None:
        return name
    if missing := [file for file in FILES if not (folder / file).is_file()]:
        raise InputError(
            f"GROUNDS_MODEL_FOLDER: {folder} has no {', '.join(missing)}. "
            f"Copy {', '.join(FILES)} there from https://huggingface.co/{name}."
        )
    with (folder / "model.safetensors").open("rb") as weights:
        size = weights.seek(0, 2)
        weights.seek(max(0, size - 65536))
        return f"folder-{stable_id(size, weights.read().hex())}"


def built_model(name: str, folder: Path | None, *, exact: bool = False) -> Path:
    """The folder of the runnable model. Of several processes, one builds it and the rest wait."""
    home = platformdirs.user_cache_path("grounds") / "models"
    label = fingerprint(name, folder).replace("/", "--")
    target = home / f"{label}-{'fp32' if exact else 'int8'}-v{_BUILD_VERSION}"
    if target.is_dir():
        return target
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home / f"{target.name}.lock"):
        if not target.is_dir():
            source = folder or _download(name)
            print("Preparing the judge's model (once)...", file=sys.stderr)
            with tempfile.TemporaryDirectory(dir=home) as scratch:
                draft = Path(scratch) / "model"
                draft.mkdir()
                _build(source, draft, exact)
                draft.rename(target)
    return target


def _download(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    print(f"Downloading the judge's model, {name} (once)...", file=sys.stderr)
    try:
        paths = [hf_hub_download(name, file) for file in FILES]
    except Exception as error:  # The hub's client raises its HTTP library's errors as well.
        raise InputError(
            f"The judge's model could not be downloaded ({type(error).__name__}). Connect to "
            f"the internet, or copy {', '.join(FILES)} from https://huggingface.co/{name} to a "
            "folder and set GROUNDS_MODEL_FOLDER to it."
        ) from error
    return Path(paths[0]).parent


def _build(source: Path, target: Path, exact: bool) -> None:
    import onnx
    from safetensors import SafetensorError, safe_open

    from grounds_pipeline.judge.local.graph import build_graph

    try:
        config = json.loads((source / "config.json").read_bytes())
        with safe_open(source / "model.safetensors", "numpy") as file:

            def weights(name: str) -> NDArray[np.float32]:
                return np.asarray(file.get_tensor(name), np.float32)

            words = file.get_tensor("deberta.embeddings.word_embeddings.weight")
            np.save(target / EMBEDDINGS, words)
            del words
            graph = build_graph(weights, config, exact=exact)
    except (SafetensorError, KeyError, ValueError) as error:
        raise InputError(f"{source} does not hold a DeBERTa-v3 classifier: {error}") from error
    onnx.save(graph, target / GRAPH, save_as_external_data=True, location="weights.bin")
    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(source / name, target / name)
