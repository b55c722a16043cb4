from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from mealplanner.households.models import Household


@dataclass(frozen=True)
class AssistantTool:
    name: str
    description: str
    arguments: type[BaseModel]
    run: Callable[[Household, Any], Mapping[str, Any]]  # Takes the parsed arguments, and gives JSON.
    read_only: bool = False
