"""Which optional parameters a request carries, given the model's name and what its server has refused."""

import re
from dataclasses import dataclass

from django.conf import settings

from mealplanner.llm.apis.exchange import Format, Json, Request, compact

_REASONING_MODELS = re.compile(r"(openai/)?(gpt-([5-9]|\d\d+(?!-turbo))|o\d)(?!.*chat)")
_MODELS_WITH_BREAKPOINTS = re.compile(r"(openai/)?gpt-(5\.([6-9]|\d\d)|[6-9])")
_LONG_THINKING = ("medium", "high", "xhigh", "max")
TEMPERATURE = 0.8

# The parameters that a request can do without, and the words with which a server refuses each.
# A refusal may mention several ("temperature is not for reasoning models"), and the first here is meant.
_OPTIONAL = {
    "temperature": r"temperature",
    "max_tokens": r"max_tokens",
    "max_completion_tokens": r"max_completion_tokens",
    "max_output_tokens": r"max_output_tokens",
    "include": r"\binclude\b|encrypted.content",
    "reasoning": r"reasoning|\bthink",
    "reasoning_effort": r"reasoning|\bthink",
    "store": r"\bstore\b",
    "response_format": r"response.format|json_schema|structured output",
    "text": r"text\.format|json_schema|structured output",
    "prompt_cache_options": r"prompt_cache|\bcontent\b|\bdeveloper\b",
}
CAPS = ("max_tokens", "max_completion_tokens", "max_output_tokens")


def refused_parameter(body: Json, complaint: str) -> str | None:
    named = (name for name, words in _OPTIONAL.items() if re.search(words, complaint, re.IGNORECASE))
    return next((name for name in named if name in body), None)


@dataclass(frozen=True)
class Parameters:
    refused: frozenset[str]
    llama_cpp: bool

    @property
    def model_reasons(self) -> bool:
        """Only reasoning models refuse a temperature, which gives away one under any name."""
        return bool(_REASONING_MODELS.match(settings.MODEL)) or "temperature" in self.refused

    @property
    def effort(self) -> str | None:
        if self.refused & {"reasoning", "reasoning_effort"}:
            return None
        if settings.MODEL_REASONING == "auto":
            return "low" if self.model_reasons else None
        return str(settings.MODEL_REASONING)

    @property
    def thinks(self) -> bool:
        return self.effort not in (None, "none")

    @property
    def has_breakpoints(self) -> bool:
        return bool(_MODELS_WITH_BREAKPOINTS.match(settings.MODEL)) and (
            "prompt_cache_options" not in self.refused
        )

    def output_cap(self, request: Request) -> int:
        """The cap counts the model's thinking too."""
        return request.max_output_tokens * (4 if self.effort in _LONG_THINKING else 1)

    def instructions(self, request: Request) -> str:
        """OpenAI and llama.cpp enforce a schema. Another server may drop it without a word."""
        if request.format is None or self.llama_cpp or not settings.OPENAI_BASE_URL:
            return request.instructions
        schema = compact(request.format.schema)
        return f"{request.instructions}\nAnswer with one JSON object alone, which fits this schema: {schema}"

    def response_format(self, wanted: Format) -> Json:
        schema = wanted.grammar if self.llama_cpp and wanted.grammar else wanted.schema
        return {"type": "json_schema", "json_schema": wanted.json_schema | {"schema": schema}}

    def messages(self, request: Request, *, part_type: str) -> list[Json]:
        """What many requests share comes first. Newer OpenAI models cache it only up to a marked point."""
        if not (self.has_breakpoints and (request.shared_facts or request.tools)):
            return [{"role": "user", "content": compact(request.shared_facts | request.facts)}]
        # Tools and instructions cannot carry the mark, so a fixed line after them does.
        role, text = (
            ("user", compact(request.shared_facts))
            if request.shared_facts
            else ("developer", "The facts follow.")
        )
        marked = {"type": part_type, "text": text, "prompt_cache_breakpoint": {"mode": "explicit"}}
        return [{"role": role, "content": [marked]}, {"role": "user", "content": compact(request.facts)}]

    def completed(self, request: Request, body: Json) -> Json:
        """With what both APIs take, and without what this server does not."""
        body = body | {"model": settings.MODEL, "store": False}
        if request.format and not (self.model_reasons or self.thinks):
            body["temperature"] = TEMPERATURE
        if self.has_breakpoints:
            # Otherwise each whole request is written to the cache, at a price, and never read.
            body["prompt_cache_options"] = {"mode": "explicit"}
        return {name: value for name, value in body.items() if name not in self.refused}
