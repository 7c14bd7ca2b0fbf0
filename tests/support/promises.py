"""The names and shapes that stored data, sent buttons and users' habits depend on."""

from pydantic import BaseModel
from pydantic_core import to_jsonable_python


def commands_of(bot):
    """Each command's options, as their type, whether they are required and their choices."""
    return {
        command.qualified_name: {
            option.display_name: [option.type.name, option.required, [choice.value for choice in option.choices]]
            for option in command.parameters
        }
        for command in bot.tree.walk_commands()
        if hasattr(command, "parameters")
    }


def defaults_of(model: type[BaseModel]):
    """A value equal to its default is not stored, so a default may never change."""
    return {name: _default(field) for name, field in model.model_fields.items()}


def _default(field):
    if field.is_required():
        return "required"
    default = field.get_default(call_default_factory=True)
    return default.model_dump(exclude_defaults=True) if isinstance(default, BaseModel) else to_jsonable_python(default)
