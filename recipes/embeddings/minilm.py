"""MiniLM on onnxruntime: mean-pooled token vectors of length one."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import onnxruntime
from tokenizers import CompiledTokenizer, Tokenizer, Truncation

from recipes.embeddings import download

log = logging.getLogger(__name__)

MOST_TOKENS = 96
TEXTS_A_TURN = 16  # So that a plan's titles do not wait for all of an import's.
_WEIGHTS_FILE_OPTION = "session.optimized_model_external_initializers_file_name"
# The libraries keep about a megabyte for each thread that has called them, and a worker has hundreds.
_thread = ThreadPoolExecutor(1, thread_name_prefix="minilm")


def embed(texts: Sequence[str]) -> list[list[float]] | None:
    if not download.is_downloaded():
        return None
    model = _thread.submit(_load, download.folder()).result()
    if model is None:
        return None
    vectors: list[list[float]] = []
    for start in range(0, len(texts), TEXTS_A_TURN):
        vectors += _thread.submit(_vectors, texts[start : start + TEXTS_A_TURN], *model).result()
    return vectors


@cache
def _load(folder: Path) -> tuple[CompiledTokenizer, onnxruntime.InferenceSession] | None:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    try:
        tokenizer = Tokenizer.from_file(str(folder / download.TOKENIZER))
        tokenizer.padding, tokenizer.truncation = None, Truncation(max_length=MOST_TOKENS)
        return tokenizer.compile(), onnxruntime.InferenceSession(str(_unpacked(folder)), options)
    except Exception:
        # Both libraries raise bare exceptions for a damaged file.
        log.exception("The embedding model cannot be read. Delete %s to download it again.", folder)
        return None


def _unpacked(folder: Path) -> Path:
    """The model with its weights in a file of their own, which processes map and share rather than copy."""
    unpacked = folder / "unpacked"
    if not unpacked.exists():
        with TemporaryDirectory(dir=folder) as scratch:
            draft = Path(scratch) / "draft"
            draft.mkdir()
            options = onnxruntime.SessionOptions()
            # Unoptimised, it suits any machine and any later onnxruntime.
            options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
            options.optimized_model_filepath = str(draft / "model.onnx")
            options.add_session_config_entry(_WEIGHTS_FILE_OPTION, "weights")
            onnxruntime.InferenceSession(str(folder / download.WEIGHTS), options)
            with suppress(OSError):  # Another process was first.
                draft.rename(unpacked)
    return unpacked / "model.onnx"


def _vectors(
    texts: Sequence[str], tokenizer: CompiledTokenizer, session: onnxruntime.InferenceSession
) -> list[list[float]]:
    # One text a run: the quantised model scales by its whole batch, so that a text's vector would
    # depend on its neighbours. Without padding this is no slower.
    return [list(_vector(text, tokenizer, session)) for text in texts]


@lru_cache(maxsize=32)
def _vector(text: str, tokenizer: CompiledTokenizer, session: onnxruntime.InferenceSession) -> list[float]:
    """A search is asked again with each filter that is chosen."""
    ids = np.array([tokenizer.encode(text).ids], dtype=np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    mean = session.run(None, inputs)[0][0].mean(axis=0)
    return (mean / np.linalg.norm(mean)).tolist()
