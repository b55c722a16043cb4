"""Checks of the two models and the disk."""

import shutil

from django.conf import settings

from mealplanner.home import home
from mealplanner.launcher.doctor.findings import Finding, Verdict
from mealplanner.llm import NO_PRICE, has_model, lacks_price

_MEGABYTE = 10**6
TOO_LITTLE, LITTLE = 100 * _MEGABYTE, 1000 * _MEGABYTE
_WORDS_ALONE = "so search uses words alone."
_NO_RUNTIME = (
    "To search by meaning too, install with a Python for which onnxruntime has a wheel, "
    "or set MEALPLANNER_EMBEDDINGS=openai."
)


def embedding_model(*, has_ledger: bool) -> Finding:
    from mealplanner.llm import embeddings as remote
    from mealplanner.llm.failures import ModelFailure
    from recipes import embeddings
    from recipes.embeddings import download
    from recipes.models import DIMENSIONS

    subject = "Embedding model"
    if settings.EMBEDDINGS == "local":
        if not embeddings.has_runtime():
            return Finding(
                subject, Verdict.NOTE, f"onnxruntime is not installed, {_WORDS_ALONE}", _NO_RUNTIME
            )
        if not download.is_downloaded():
            remedy = "With the network up, restart `mealplanner up` or run `mealplanner prepare`."
            return Finding(subject, Verdict.NOTE, f"It is not downloaded, {_WORDS_ALONE}", remedy)
        if not embeddings.embed(["leek soup"], household_id=None):
            remedy = f"Delete {download.folder()}, then restart to download it again."
            return Finding(subject, Verdict.FAILED, f"Its files are damaged, {_WORDS_ALONE}", remedy)
    elif not has_ledger:
        return Finding(subject, Verdict.SKIPPED, "Needs the database.")
    else:
        remedy = "Check OPENAI_API_KEY and OPENAI_BASE_URL, or set MEALPLANNER_EMBEDDINGS=local."
        if not has_model():
            return Finding(subject, Verdict.FAILED, f"No API is set, {_WORDS_ALONE}", remedy)
        try:
            remote.embed(["leek soup"], dimensions=DIMENSIONS, household_id=None, job_id=None)
        except ModelFailure as failure:
            return Finding(subject, Verdict.FAILED, str(failure), remedy)
    return Finding(subject, Verdict.OK, f"{embeddings.model_name()} works.")


def disk() -> Finding:
    folder = next(path for path in (home(), *home().parents) if path.exists())
    free = shutil.disk_usage(folder).free
    text = f"{free / 1e9:.2f} GB free at {home()}."
    if free >= LITTLE:
        return Finding("Disk space", Verdict.OK, text)
    remedy = f"Free some, for instance in {home() / 'backups'}. Postgres stops when the disk is full."
    return Finding("Disk space", Verdict.FAILED if free < TOO_LITTLE else Verdict.NOTE, text, remedy)


def language_model(*, has_ledger: bool) -> Finding:
    from mealplanner.llm.trial import try_model

    trial = try_model(recorded=has_ledger)
    if trial.works and lacks_price():
        return Finding("Language model", Verdict.NOTE, trial.message, NO_PRICE)
    usable = trial.answered or not has_model()
    verdict = Verdict.OK if trial.works else Verdict.NOTE if usable else Verdict.FAILED
    return Finding("Language model", verdict, trial.message, trial.remedy)
