"""Commands as `options` lists them, and back."""

from dataclasses import fields

from pydantic.alias_generators import to_camel

from triggers import commands
from triggers.content.errors import did_you_mean
from triggers.content.shape import shown
from triggers.engine import to_json
from triggers.protocol import params, replies
from triggers.protocol.errors import RpcError


def as_option(command: commands.Command) -> replies.LegalCommand:
    """A command, in text and in parts."""
    arguments = {key: value for key, value in to_json(command).items() if value not in (None, [])}
    return replies.LegalCommand(command=str(command), verb=command.verb, arguments=arguments)


def as_text(given: str | params.CommandParts) -> str:
    """The line of the command language that a client means."""
    if isinstance(given, str):
        return given
    if (kind := commands.VERBS.get(given.verb)) is None:
        hint = did_you_mean(given.verb, commands.VERBS)
        raise RpcError("invalid_params", f"There is no verb {shown(given.verb)}.{hint}")
    names = {to_camel(field.name): field.name for field in fields(kind)}
    for key in (key for key in given.arguments if key not in names):
        raise RpcError("invalid_params", f'"{kind.verb}" takes no {shown(key)}.{did_you_mean(key, names)}')
    try:
        text = str(kind(**{names[key]: value for key, value in given.arguments.items()}))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise RpcError("invalid_params", f'"{kind.verb}" lacks an argument. It takes {", ".join(names)}.') from None
    if given.command not in (None, text):
        raise RpcError("invalid_params", f'The parts say {shown(text)}, and "command" differs. Leave it out.')
    return text
