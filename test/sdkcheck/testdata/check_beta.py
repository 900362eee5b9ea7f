"""Reads beta Realtime events, one a line, and prints each way in which one departs from the SDK's types.

Usage: check_beta.py client|server
"""

import json
import sys
import typing
from collections.abc import Iterator

import pydantic
from openai.types.beta.realtime import RealtimeClientEvent, RealtimeServerEvent


def models_by_type(union: object) -> dict[str, type[pydantic.BaseModel]]:
    members = typing.get_args(typing.get_args(union)[0])
    return {typing.get_args(model.model_fields["type"].annotation)[0]: model for model in members}


def unknown_fields(value: object, path: str) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from unknown_fields(item, path)
    elif isinstance(value, pydantic.BaseModel):
        yield from (f"{path}.{name} is unknown" for name in value.model_extra or {})
        for name in type(value).model_fields:
            yield from unknown_fields(getattr(value, name), f"{path}.{name}")


def faults(line: str, models: dict[str, type[pydantic.BaseModel]]) -> list[str]:
    kind = json.loads(line)["type"]
    if kind not in models:
        return [f"{kind} is unknown"]
    try:
        return list(unknown_fields(models[kind].model_validate_json(line, strict=True), kind))
    except pydantic.ValidationError as error:
        return [f"{kind}.{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()]


if __name__ == "__main__":
    known = models_by_type({"client": RealtimeClientEvent, "server": RealtimeServerEvent}[sys.argv[1]])
    for fault in sorted({fault for line in sys.stdin for fault in faults(line, known)}):
        print(fault)
