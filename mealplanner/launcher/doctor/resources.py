"""Checks of the two models and the disk."""

import shutil

from django.conf import settings

from mealplanner.home import home
from mealplanner.launcher.doctor.findings import Diagnosis, Health
from mealplanner.llm import has_model, price_warning

_MEGABYTE = 10**6
TOO_LITTLE, LITTLE = 100 * _MEGABYTE, 1000 * _MEGABYTE
_WORDS_ALONE = "so search uses words alone."
_NO_RUNTIME = (
    "To search by meaning too, install with a Python for which onnxruntime has a wheel, "
    "or set MEALPLANNER_EMBEDDINGS=openai."
)


def embedding_model(*, has_ledger: bool) -> Diagnosis:
    from mealplanner.llm import embeddings as remote
    from mealplanner.llm.failures import ModelFailure
    from recipes import embeddings
    from recipes.embeddings import download
    from recipes.models import DIMENSIONS

    subject = "Embedding model"
    if settings.EMBEDDINGS == "local":
        if not embeddings.has_runtime():
            return Diagnosis(
                subject, Health.NOTE, f"onnxruntime is not installed, {_WORDS_ALONE}", _NO_RUNTIME
            )
        if not download.is_downloaded():
            remedy = "With the network up, restart `mealplanner up` or run `mealplanner prepare`."
            return Diagnosis(subject, Health.NOTE, f"It is not downloaded, {_WORDS_ALONE}", remedy)
        if not embeddings.embed(["leek soup"], household_id=None):
            remedy = f"Delete {download.folder()}, then restart to download it again."
            return Diagnosis(subject, Health.FAILED, f"Its files are damaged, {_WORDS_ALONE}", remedy)
    elif not has_ledger:
        return Diagnosis(subject, Health.SKIPPED, "Needs the database.")
    else:
        remedy = "Check OPENAI_API_KEY and OPENAI_BASE_URL, or set MEALPLANNER_EMBEDDINGS=local."
        if not has_model():
            return Diagnosis(subject, Health.FAILED, f"No API is set, {_WORDS_ALONE}", remedy)
        try:
            remote.embed(["leek soup"], dimensions=DIMENSIONS, household_id=None, job_id=None)
        except ModelFailure as failure:
            return Diagnosis(subject, Health.FAILED, str(failure), remedy)
    return Diagnosis(subject, Health.OK, f"{embeddings.model_name()} works.")


def disk() -> Diagnosis:
    folder = next(path for path in (home(), *home().parents) if path.exists())
    free = shutil.disk_usage(folder).free
    text = f"{free / 1e9:.2f} GB free at {home()}."
    if free >= LITTLE:
        return Diagnosis("Disk space", Health.OK, text)
    remedy = f"Free some, for instance in {home() / 'backups'}. Postgres stops when the disk is full."
    return Diagnosis("Disk space", Health.FAILED if free < TOO_LITTLE else Health.NOTE, text, remedy)


def language_model(*, has_ledger: bool) -> Diagnosis:
    from mealplanner.llm.trial import try_model

    trial = try_model(recorded=has_ledger)
    if trial.works and price_warning():
        return Diagnosis("Language model", Health.NOTE, trial.message, price_warning())
    usable = trial.answered or not has_model()
    verdict = Health.OK if trial.works else Health.NOTE if usable else Health.FAILED
    return Diagnosis("Language model", verdict, f"{trial.message} {trial.detail}".strip(), trial.remedy)
