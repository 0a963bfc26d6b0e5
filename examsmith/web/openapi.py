"""Describes the JSON API in OpenAPI 3.1, from the models that check its requests."""

from functools import lru_cache
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import models_json_schema

from examsmith.web.api_models import OPERATIONS, Error

_REFUSALS = {"400": "Bad input", "401": "No valid token", "413": "Too large", "429": "Too many requests"}
_LANGUAGE = {"name": "lang", "in": "query", "schema": {"type": "string", "enum": ["en", "zh"], "default": "en"}}


def _json_content(model: type[BaseModel]) -> dict[str, Any]:
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{model.__name__}"}}}}


@lru_cache(maxsize=4)
def openapi_description(base_url: str) -> dict[str, Any]:
    refusals = {status: {"description": cause, **_json_content(Error)} for status, cause in _REFUSALS.items()}
    models: list[type[BaseModel]] = [Error]
    paths = {}
    for name, (method, summary, request_model, response_model) in OPERATIONS.items():
        operation: dict[str, Any] = {"operationId": name, "summary": summary}
        if request_model:
            operation["requestBody"] = {"required": True, **_json_content(request_model)}
            models.append(request_model)
        else:
            operation["parameters"] = [_LANGUAGE]
        operation["responses"] = {"200": {"description": "Done", **_json_content(response_model)}, **refusals}
        models.append(response_model)
        paths[f"/{name}"] = {method: operation}
    _, schemas = models_json_schema(
        [(model, "validation") for model in models], ref_template="#/components/schemas/{model}"
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "examsmith", "version": version("examsmith")},
        "servers": [{"url": base_url}],
        "security": [{"token": []}],
        "paths": paths,
        "components": {"schemas": schemas["$defs"], "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    }
