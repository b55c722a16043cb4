"""Embeddings from the OpenAI API."""

import math
from collections.abc import Sequence

from mealplanner.households.models import Household
from mealplanner.llm import ledger
from mealplanner.llm.allowance import check_budget
from mealplanner.llm.apis.exchange import read_usage
from mealplanner.llm.failures import Rejected
from mealplanner.llm.models import ModelCall

MODEL = "text-embedding-3-small"


def embed(
    texts: Sequence[str], *, dimensions: int, household_id: int | None, job_id: int | None
) -> list[list[float]]:
    """At most 2,048 texts. Raises ModelFailure."""
    from mealplanner.llm.transport import server

    check_budget(Household.objects.filter(id=household_id or 0).first())
    call = ModelCall.objects.create(
        household_id=household_id, job_id=job_id, purpose="embedding", model=MODEL
    )
    # The API refuses an empty string.
    body = {"model": MODEL, "input": [text or "-" for text in texts], "dimensions": dimensions}
    with ledger.recording(call):
        response = server().embed(body | {"encoding_format": "float"})
        usage = read_usage(response.get("usage"), sent="prompt_tokens", written="completion_tokens")
        ledger.note_usage(call, usage)
        try:
            rows = sorted(response["data"], key=lambda row: row["index"])
            vectors = [[float(number) for number in row["embedding"]] for row in rows]
        except (KeyError, TypeError, ValueError):
            raise Rejected("The answer held no vectors.") from None
        if len(vectors) != len(texts) or any(len(vector) != dimensions for vector in vectors):
            raise Rejected("The vectors had the wrong size.")
        if not all(math.isfinite(number) for vector in vectors for number in vector):
            raise Rejected("The vectors held something other than numbers.")
        return vectors
