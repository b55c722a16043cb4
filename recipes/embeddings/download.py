"""The local embedding model's files."""

from pathlib import Path

from mealplanner import home
from recipes.embeddings import LOCAL_MODEL

WEIGHTS, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"


class DownloadFailed(Exception):
    pass


def folder() -> Path:
    return home.cache() / "models" / LOCAL_MODEL.partition("/")[2]


def is_downloaded() -> bool:
    return all((folder() / name).is_file() for name in (WEIGHTS, TOKENIZER))


def download() -> None:
    import huggingface_hub
    from huggingface_hub.utils import disable_progress_bars, logging

    disable_progress_bars()
    logging.set_verbosity_error()
    try:
        for name in (TOKENIZER, WEIGHTS):
            huggingface_hub.hf_hub_download(LOCAL_MODEL, name, local_dir=folder())
    except Exception as error:
        # The hub's client raises its own errors, its HTTP library's, and the file system's.
        raise DownloadFailed(type(error).__name__) from error
