"""Small pieces of English that messages share."""

from collections.abc import Iterable
from unicodedata import normalize


def listing(words: Iterable[object], last: str = "and") -> str:
    """Join words as in "a, b and c"."""
    texts = [str(word) for word in words]
    return f"{', '.join(texts[:-1])} {last} {texts[-1]}" if len(texts) > 1 else "".join(texts)


def spoken(word: str) -> str:
    """A snake_case value as plain words."""
    return word.replace("_", " ")


def with_article(word: str) -> str:
    """A snake_case value after "a" or "an"."""
    return f"{'an' if word[0] in 'aeiou' else 'a'} {spoken(word)}"


def counted(count: int, noun: str) -> str:
    """As in "1 round" and "3 rounds"."""
    return f"{count} {noun}{'' if count == 1 else 's'}"


def folded(name: str) -> str:
    """A name as it is compared: in one letter case, and one of the Unicode forms that look the same."""
    return name.casefold() if name.isascii() else normalize("NFC", normalize("NFD", name).casefold())
