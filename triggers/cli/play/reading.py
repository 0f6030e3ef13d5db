"""From a typed line to a command. It is the command language, except that an answer needs no `answer`."""

from triggers import Question, Refusal
from triggers.cli.play.manual import OWN
from triggers.combat.parser import SYNONYMS, parse
from triggers.commands import VERBS, Command
from triggers.content.errors import closest

_SHORT = {"y": "yes", "n": "no"}


def read_command(line: str, question: Question | None) -> Command:
    """The command that a line means, or `Refusal` with the column in that line."""
    typed = line.split()[0]
    word, verbs = typed.casefold(), [*VERBS, *SYNONYMS]
    answers = [answer.casefold() for answer in question.answers] if question else []
    if word.replace("_", "-") in verbs and word not in answers:
        return parse(line)
    if word in _SHORT and word not in answers:
        return _answer(_SHORT[word] + line[1:], len(_SHORT[word]) - 1)
    if word in answers or word in _SHORT.values():
        return _answer(line)
    if (near := closest(word, [*verbs, *answers, *OWN])) in OWN:
        raise Refusal("syntax", f'There is no command "{typed}". Did you mean "{near}"?', 1)
    if question:
        return _answer(line)
    if near is None:
        raise Refusal("syntax", f'There is no command "{typed}". Type "help" for the commands.', 1)
    return parse(line)


def _answer(text: str, added: int = 0) -> Command:
    verb = "answer "
    try:
        return parse(verb + text)
    except Refusal as refusal:
        raise Refusal(refusal.code, refusal.message, max((refusal.column or 0) - len(verb) - added, 1)) from None
