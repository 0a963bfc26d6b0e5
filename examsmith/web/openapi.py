"""The OpenAPI description of the JSON API."""

from functools import lru_cache
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from examsmith.web.api_models import OPERATIONS, Error

_REFUSALS = {"400": "Bad input", "401": "No valid token", "413": "Too large", "429": "Too many requests"}
_LANGUAGE = {"name": "lang", "in": "query", "schema": {"type": "string", "enum": ["en", "zh"], "default": "en"}}


def _json(model: type[BaseModel]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{model.__name__}"}}}}


@lru_cache(maxsize=4)
def description(base: str) -> dict[str, Any]:
    models: list[type[BaseModel]] = [Error, *(model for _, _, *both in OPERATIONS.values() for model in both if model)]
    _, schemas = models_json_schema(
        [(one, "validation") for one in models], ref_template="#/components/schemas/{model}"
    )
    refusals = {status: {"description": cause, **_json(Error)} for status, cause in _REFUSALS.items()}
    paths = {
        f"/{name}": {
            method: {
                "operationId": name,
                "summary": summary,
                **({"requestBody": {"required": True, **_json(takes)}} if takes else {"parameters": [_LANGUAGE]}),
                "responses": {"200": {"description": "Done", **_json(gives)}, **refusals},
            }
        }
        for name, (method, summary, takes, gives) in OPERATIONS.items()
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": "examsmith", "version": version("examsmith")},
        "servers": [{"url": base}],
        "security": [{"token": []}],
        "paths": paths,
        "components": {"schemas": schemas["$defs"], "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }
