"""The table of phrases, and the plain form of prose that they are matched against."""

import json
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from unicodedata import normalize

from triggers.importing.common import Json

COUNTS = {"a": 1, "an": 1, "once": 1, "twice": 2} | {
    word: index + 1
    for index, word in enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"])
}
_SENTENCE = re.compile(r"(?<=[.!?])[*_]*\s+(?=[*_]*[A-Z])|\n\s*(?=[-*_A-Z0-9])")


@cache
def table(section: str) -> Any:
    """One section of the files in `wordings/`."""
    return _whole()[section]


@cache
def _whole() -> Any:
    files = sorted(Path(__file__).with_name("wordings").glob("*.json"))
    return {section: rows for file in files for section, rows in json.loads(file.read_text("utf-8")).items()}


@cache
def pattern(says: str) -> re.Pattern[str]:
    """A phrase as a pattern that ends with a word. `<word>` stands for one of `words`, and `{word}` also keeps it."""
    either = _expanded(says).replace("saving throw", "(?:saving throw|save)")
    return re.compile(f"(?:{either})(?![^ ])")


def _expanded(says: str) -> str:
    words = table("words")
    says = re.sub(r"(?<!\?P)<([a-z_]+)>", lambda found: f"(?:{_expanded(words[found[1]])})", says)
    return re.sub(r"\{([a-z_]+)(\d?)\}", lambda found: f"(?P<{found[1]}{found[2]}>{_expanded(words[found[1]])})", says)


@lru_cache(maxsize=4096)
def plain(prose: str) -> str:
    """Prose in small letters and with no punctuation, and with one spelling for what books spell in several ways."""
    prose = normalize("NFKC", prose).lower()
    for old, new in _spellings():
        prose = old.sub(new, prose)
    return prose.strip()


@cache
def _spellings() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(_expanded(old)), new) for old, new in table("spellings")]


class Sentence(NamedTuple):
    """A sentence as the source has it, and in its plain form."""

    source: str
    plain: str


class Voice:
    """How one monster's paragraphs speak of it. In their plain form, it is `@`."""

    def __init__(self, name: str, kind: str, prose: str) -> None:
        words = [re.escape(word) for word in plain(name.replace("/", " ")).split()[:12]] or ["@"]
        # A warhorse is "the horse", and many a named one is "the demon".
        said = set(
            re.findall(r"(?<!\bin )\b[Tt]he ([a-z]{3,}) (?:makes|moves|moved|has advantage|exhales|casts)\b", prose)
        )
        subjects = [word for word in sorted(said) if word not in table("others")]
        noun = "|".join([*(word for word in words if word not in ("of", "the")), kind, *subjects])
        full = " ".join(words)
        # Some books have lost all their apostrophes.
        self._own = None if re.search("['\u2019]", prose) else re.compile(rf"\bthe (?:{full}|{noun})s\b")
        self._self = re.compile(
            rf"\b(?:the|this) (?:{full}|(?:{noun})(?: (?:{noun}))*)\b(?! damage)(?!/)"
            rf"|(?:^|(?<=\bif )|(?<=\bof )|(?<=\bwhen ))(?:{full}|{words[0]})"
            r"(?='s| (?:can|has|is|[a-z]+s)\b)(?! hit points)"
        )

    def sentences(self, prose: str) -> list[Sentence]:
        """The sentences of a paragraph."""
        found = (Sentence(one.strip(), self._said(plain(one))) for one in _SENTENCE.split(prose))
        return [one for one in found if one.plain]

    def _said(self, sentence: str) -> str:
        return self._self.sub("@", self._own.sub("@'s", sentence) if self._own else sentence)


def joined(sentences: Iterable[Sentence]) -> str:
    """Sentences as one plain text."""
    return " ".join(sentence.plain for sentence in sentences)


def filled(template: Any, values: Json) -> Any:
    """A template with a value in place of each `$name`. A key or an item whose value is missing is dropped."""
    if isinstance(template, dict):
        return {key: value for key, item in template.items() if (value := filled(item, values)) is not None}
    if isinstance(template, list):
        return [value for item in template if (value := filled(item, values)) is not None]
    if isinstance(template, str) and template.startswith("$"):
        name = template[1:]
        return filled(table("parts")[name], values) if name in table("parts") else values.get(name)
    return template


def unread(sentences: Iterable[Sentence], partly: bool) -> str:
    """What some sentences that were not understood are about, in a few words."""
    text = joined(sentences)
    topic = next((name for name, says in table("topics").items() if re.search(says, text)), None)
    return f"{'read only in part' if partly else 'not read'}{f' ({topic})' if topic else ''}"
