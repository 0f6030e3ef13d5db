"""Reading JSON as people save it, and finding the line and column of any value in it."""

import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NoReturn

from triggers.content import limits
from triggers.content.diagnostics import WARNINGS, ContentError, Diagnostic, Pointer, Problem, notify

_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|[\xa0\ufeff\u200b]|\x1a\s*\Z)")
_TRAILING_COMMA = re.compile(rf"{_STRING}|[\[{{,]\s*+,|(,)(?=\s*+[\]}}])")
_TOKEN = re.compile(rf'{_STRING}|[\[\]{{}},:]|[^\s\[\]{{}},:"]+')
_HINTS = {
    "'": "JSON strings take double quotes",
    "\u201c": 'this is a curly quote, and JSON needs a straight one (")',
    "\u201d": 'this is a curly quote, and JSON needs a straight one (")',
    "`": "take the Markdown fence (```) away",
    "#": "comments start with //",
    "": "the file ends too early",
}

_WRAPPING = 8
"""Extra levels allowed in a save, which wraps content that may itself be at the limit."""

Span = tuple[int, int]


class Document:
    """A JSON value, and the text that it came from, if any."""

    def __init__(self, name: str, data: Any = None, text: str = "", folder: Path | None = None) -> None:
        self.name = name
        self.data = data
        self.text = text
        self.folder = folder
        """What paths inside the document are relative to. With `None`, it may name no files."""
        self.diagnostics: list[Diagnostic] = []
        self.guess: Diagnostic | None = None
        """The warning that its encoding had to be guessed, if it had."""
        self.at: Pointer = ()
        """Where it stands in its file, if it is a member of a list."""
        self._whole, self._plain = self, text
        self._accepted: dict[tuple[str, str], Pointer] = {}
        self._reported: set[Problem] = set()
        self._counts = Counter[bool]()
        self._lines: dict[int, str] = {}

    def member(self, index: int) -> "Document":
        """One item of a list, whose problems are placed and kept in this document."""
        member = Document(self.name, self.data[index], self.text, self.folder)
        member.at, member._whole, member.diagnostics = (index,), self, self.diagnostics
        return member

    @classmethod
    def of(cls, data: Any, name: str = "<inline>", folder: Path | None = None) -> "Document":
        """A document for a value that is already in memory."""
        document = cls(name, data, folder=folder)
        document._check_nesting()
        return document

    @classmethod
    def read(cls, path: Path, limit: int = limits.FILE_BYTES, *, quiet: bool = False) -> "Document":
        """Read a JSON file, or raise `ContentError`. Unless `quiet`, a guessed encoding is logged."""
        document = cls.read_text(path, limit, quiet=quiet)
        document._parse()
        return document

    @classmethod
    def parse(cls, text: str) -> "Document":
        """A document for JSON text, or `ContentError`."""
        document = cls("<text>", text=text)
        document._parse()
        return document

    @classmethod
    def read_text(cls, path: Path, limit: int, *, quiet: bool = False) -> "Document":
        """Read and decode a file without parsing it, or raise `ContentError`."""
        document = cls(str(path), folder=path.parent)
        try:
            with path.open("rb") as file:
                # Asking for the limit at once would allocate it, for each small file.
                raw = file.read(1 << 16)
                raw += file.read(limit) if len(raw) == 1 << 16 else b""
        except (OSError, ValueError) as error:
            document._fail("unreadable", f"Cannot read the file: {getattr(error, 'strerror', error)}.")
        if len(raw) > limit:
            document._fail("over-limit", f"The file is larger than the limit of {limit:,} bytes.")
        document._decode(raw)
        if document.guess and not quiet:
            notify(document.guess)
        return document

    def report(self, *problems: Problem) -> None:
        """Place problems in the text, and keep them."""
        self.report_all(problems)

    def report_all(self, problems: Iterable[Problem]) -> None:
        """As `report`. Past the limit, more errors are not even looked for, and more warnings are dropped."""
        whole = self._whole
        for problem in problems:
            code, pointer, message, suggestion, on_key = placed = problem.under(*self.at)
            is_warning = code in WARNINGS
            if whole._counts[is_warning] > limits.PROBLEMS and not is_warning:
                return
            if placed in whole._reported or whole._counts[is_warning] > limits.PROBLEMS:
                continue
            whole._reported.add(placed)
            whole._counts[is_warning] += 1
            if whole._counts[is_warning] > limits.PROBLEMS and code != "over-limit":
                message = f"There are more {'warnings' if is_warning else 'errors'} than the {limits.PROBLEMS:,} shown."
                code, suggestion = code if is_warning else "over-limit", None
            whole._add(code, message, whole._span(pointer, on_key) if self.text else None, suggestion, pointer)

    def accept(self, codes: Collection[str], at: Pointer = ()) -> None:
        """Note the warnings that the object at some place draws on purpose."""
        for index, code in enumerate(codes):
            self._whole._accepted[code, _as_text((*self.at, *at))] = (*self.at, *at, "accept", index)

    def unaccepted(self) -> list[Diagnostic]:
        """The diagnostics of the whole file, less those that it accepts, in the order of the text."""
        accepted = self._whole._accepted
        kept = (found for found in self.diagnostics if not any(_is_under(found, *key) for key in accepted))
        return sorted(kept, key=lambda found: (found.line, found.column))

    def needless(self) -> list[tuple[str, Pointer]]:
        """The codes that it accepts and has not drawn, each with its place."""
        accepted = self._accepted.items()
        return [(key[0], at) for key, at in accepted if not any(_is_under(found, *key) for found in self.diagnostics)]

    @property
    def errors(self) -> list[Diagnostic]:
        """The diagnostics that stop it from loading."""
        inside = _as_text(self.at)
        return [
            found for found in self.diagnostics if found.severity == "error" and _is_under(found, found.code, inside)
        ]

    def _decode(self, raw: bytes) -> None:
        encoding: str = json.detect_encoding(raw)
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            encoding = "Windows-1252" if encoding == "utf-8" else encoding
            try:
                text = raw.decode(encoding)
            except UnicodeDecodeError:
                self._fail("unreadable", "The file is not text in UTF-8 or UTF-16.")
        self.text = self._plain = text.replace("\r\n", "\n").replace("\r", "\n")
        if encoding == "Windows-1252":
            first = next(index for index, letter in enumerate(self.text) if not letter.isascii())
            message = "The file is not UTF-8, and is read as WINDOWS-1252, which is a guess. Save it as plain UTF-8."
            self._add("not-canonical", message, (first, first + 1))
            self.guess = self.diagnostics[-1]
        elif encoding != "utf-8":
            form = "with a byte-order mark" if encoding == "utf-8-sig" else f"as {encoding.upper()}"
            self._add("not-canonical", f"The file was saved {form}. Save it as plain UTF-8.", (0, 1))

    def _parse(self) -> None:
        repeats = False

        def build(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            nonlocal repeats
            value = dict(pairs)
            repeats = repeats or len(value) < len(pairs)
            return value

        try:
            try:
                self.data = json.loads(self.text, object_pairs_hook=build)
            except json.JSONDecodeError:
                self._blank(_COMMENT, "Comments and invisible characters are not part of JSON.")
                self._blank(_TRAILING_COMMA, "Trailing commas are not part of JSON.")
                self.data = json.loads(self._plain, object_pairs_hook=build)
        except json.JSONDecodeError as error:
            cause = _HINTS.get(self._plain[error.pos : error.pos + 1], error.msg.removesuffix(" at").lower())
            message = f"This is not valid JSON: {cause}." if self._plain.strip() else "The file is empty."
            self._fail("invalid-json", message, (error.pos, error.pos + 1))
        except RecursionError:
            self._too_deep()
        except ValueError:
            self._fail("over-limit", "A number in the file has thousands of digits.")
        if self._plain.count("{") + self._plain.count("[") > limits.NESTING:
            self._check_nesting()
        if repeats:
            self._report_repeats()

    def _blank(self, pattern: re.Pattern[str], message: str) -> None:
        """Turn what `pattern` captures into spaces, so that every offset stays true."""
        spans = []

        def blank(match: re.Match[str]) -> str:
            if match[1] is None:
                return match[0]
            spans.append(match.span())
            return re.sub(r"[^\n]", " ", match[0])

        self._plain = pattern.sub(blank, self._plain)
        if spans:
            self._add("not-canonical", message, spans[0])

    def _check_nesting(self) -> None:
        level = [self.data]
        for _ in range(limits.NESTING + (_WRAPPING if self._is_saved() else 0)):
            level = [
                child
                for node in level
                if isinstance(node, dict | list)
                for child in (node.values() if isinstance(node, dict) else node)
                if isinstance(child, dict | list)
            ]
            if not level:
                return
        self._too_deep()

    def _is_saved(self) -> bool:
        return isinstance(self.data, dict) and str(self.data.get("kind")).startswith("saved")

    def _too_deep(self) -> NoReturn:
        self._fail("over-limit", f"The JSON is nested deeper than the limit of {limits.NESTING} levels.")

    def _report_repeats(self) -> None:
        seen: dict[tuple[int, Pointer], Span] = {}
        for parent, pointer, key, _ in self._walk():
            if (
                key
                and (first := seen.setdefault((parent, pointer), key)) != key
                and len(self.diagnostics) < limits.PROBLEMS
            ):
                line = bisect_right(self._line_starts, first[0])
                message = f'The key "{pointer[-1]}" is already given on line {line}. Keep one of them.'
                self._add("duplicate-key", message, key, None, pointer)

    def _walk(self) -> Iterator[tuple[int, Pointer, Span | None, Span]]:
        """Each value: where its parent opens, its path, its key's span and its first token's span."""
        path: list[str | int] = []
        opened = [-1]
        key: Span | None = None
        wants_key = False
        for match in _TOKEN.finditer(self._plain):
            token = match[0]
            if token in ("]", "}"):
                path.pop()
                opened.pop()
            elif token == ",":
                last = path[-1]
                wants_key = isinstance(last, str)
                path[-1] = last if isinstance(last, str) else last + 1
            elif token == ":":
                wants_key = False
            elif wants_key:
                path[-1], key = json.loads(token), match.span()
            else:
                yield opened[-1], tuple(path), key if path and isinstance(path[-1], str) else None, match.span()
                if token in ("[", "{"):
                    wants_key = token == "{"
                    path.append("" if wants_key else 0)
                    opened.append(match.start())

    @cached_property
    def _spans(self) -> dict[Pointer, tuple[Span | None, Span]]:
        return {pointer: (key, value) for _, pointer, key, value in self._walk()}

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text)), len(self.text) + 1]

    def _span(self, pointer: Pointer, on_key: bool) -> Span:
        while pointer not in self._spans:
            pointer, on_key = pointer[:-1], False
        key, value = self._spans[pointer]
        return key if on_key and key else value

    def _add(
        self, code: str, message: str, span: Span | None, suggestion: str | None = None, pointer: Pointer = ()
    ) -> None:
        line = column = 0 if self.folder is None or self.name.startswith("<") else 1
        source, length = "", 1
        if span and self.text:
            line = bisect_right(self._line_starts, span[0])
            start, end = self._line_starts[line - 1], self._line_starts[line] - 1
            column, length = span[0] - start + 1, max(1, min(span[1], end) - span[0])
            source = self._lines.get(line) or self._lines.setdefault(line, self.text[start:end])
        found = Diagnostic(self.name, line, column, code, message, suggestion, _as_text(pointer), source, length)
        self.diagnostics.append(found)

    def _fail(self, code: str, message: str, span: Span | None = None) -> NoReturn:
        self._add(code, message, span)
        raise ContentError(self.errors) from None


def _as_text(pointer: Pointer) -> str:
    return "".join("/" + str(part).replace("~", "~0").replace("/", "~1") for part in pointer)


def _is_under(found: Diagnostic, code: str, at: str) -> bool:
    return found.code == code and f"{found.pointer}/".startswith(f"{at}/")
