"""The bible's JSON Schema, for editors. Running this module rewrites the shipped file."""

import json
from pathlib import Path
from typing import Any

from pydantic.alias_generators import to_camel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from loom_pipeline.languages import language_codes
from loom_pipeline.story.bible import Bible, SettingChoices
from loom_pipeline.story.settings import Settings

SCHEMA_PATH = Path(__file__).with_name("story.schema.json")


def build_schema() -> dict[str, Any]:
    """The official spelling of each key. Loom itself also reads looser ones."""
    schema = Bible.model_json_schema(ref_template="#/definitions/{model}", schema_generator=_ForEditors)
    # Draft 7 is the one that every YAML editor reads.
    definitions = schema.pop("$defs")
    schema["properties"]["language"]["enum"] = list(language_codes())
    definitions["Event"]["properties"]["id"]["pattern"] = r"^[^{}\n]+$"
    # A use that only moves a plan has no kind, so an editor cannot tell more than this.
    definitions["Fact"]["anyOf"] = [{"required": [key]} for key in ("value", "change", "dueOffset")]
    settings = definitions["SettingChoices"]
    del settings["description"]
    for name, default in Settings():
        if default is not None and name in SettingChoices.model_fields:
            settings["properties"][to_camel(name)]["default"] = default
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        **schema,
        "title": "Loom story bible",
        "definitions": definitions,
    }


class _ForEditors(GenerateJsonSchema):
    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        # An editor takes `value: 640` and `value: true` for a number and a flag; Loom takes them as text.
        return super().str_schema(schema) | {"type": ["string", "number", "boolean"]}

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        if isinstance(schema.get("default"), str | bool) and schema["default"] != "":
            return super().default_schema(schema)
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: object) -> bool:
        return False


if __name__ == "__main__":
    SCHEMA_PATH.write_text(json.dumps(build_schema(), indent=2) + "\n", encoding="utf-8")
