"""The words of a printed page, from a catalogue in languages/ and a design's own `text`.

A catalogue has a sentence for each key. One that depends on a count has a key for each plural form
of its language, such as `players.one` and `players.other`. Babel knows the forms and the numbers.
"""

import difflib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from solver.words.text import figure, listed, percent, printable, quoted

FOLDER = Path(__file__).with_name("languages")
DEFAULT_LANGUAGE = "en"

_PLACE = re.compile(r"\{(\w+)\}")  # For a value, as in {cell}.
_FORM = re.compile(r"\.(zero|one|two|few|many|other)$")  # A key's plural form.


def languages() -> list[str]:
    """The codes of those that have a catalogue."""
    return sorted(path.stem for path in FOLDER.glob("*.json"))


@cache
def language_names() -> dict[str, str]:
    """Each language's name in itself."""
    return {code: _locale(code).get_display_name().capitalize() for code in languages()}


@cache
def catalogue(language: str) -> dict[str, str]:
    """A language's sentences, by key."""
    sentences: dict[str, str] = json.loads((FOLDER / f"{language}.json").read_bytes())
    return sentences


def language_faults(language: object, text: Mapping[str, Any]) -> Iterator[str]:
    """What is wrong with a design's `language`, and with its own sentences in `text`."""
    if language != DEFAULT_LANGUAGE and language not in languages():
        yield f"There is no language {quoted(language)}. Use {listed(languages(), 'or')}."
    for key, sentence in text.items():
        if fault := _sentence_fault(key, str(sentence)):
            yield fault


def _sentence_fault(key: object, sentence: str) -> str | None:
    english = {_FORM.sub("", name): words for name, words in catalogue(DEFAULT_LANGUAGE).items()}
    usual = english.get(_FORM.sub("", str(key)))
    if usual is None:
        close = difflib.get_close_matches(str(key)[:40], english, 1)
        fix = f"Did you mean {close[0]!r}?" if close else f"The keys are in {FOLDER / 'en.json'}."
        return f"The page has no sentence called {quoted(key)}. {fix}"
    if unknown := {*_PLACE.findall(sentence)} - {*_PLACE.findall(usual)}:
        return f"The text for {key} cannot use {{{min(unknown)}}}. In English it is: {usual}"
    if key == "locale" and _locale(sentence) is None:
        return f"{quoted(sentence)} is not a locale. Use a code such as it or pt_PT."
    return None


class Phrases:
    """The sentences of one language, by key. Those in `text` come before the catalogue's.

    >>> Phrases("de", {})("time_mean", 12.5), Phrases("en", {"players": "{n} teams"})("players", 3)
    ('Etwa 12,5 Minuten.', '3 teams')
    """

    def __init__(self, language: str, text: Mapping[str, str]) -> None:
        self._sources = text, catalogue(language)
        self.code = self("locale")

    def __call__(self, key: str, count: float | None = None, **values: object) -> str:
        """A sentence with `values` in its braces. `count` chooses the plural form, and is {n}."""
        keys = [key]
        if count is not None:
            decimals = 1 if count >= 1 else 2
            rounded = Decimal(f"{count:.{decimals}f}").normalize()
            keys = [f"{key}.{self._locale.plural_form(rounded)}", key, f"{key}.other"]
            values["n"] = self.number(figure(count, 0) if count >= 1e5 else f"{rounded:,f}")
        sentence = next(source[k] for source in self._sources for k in keys if k in source)
        return printable(_PLACE.sub(lambda place: str(values.get(place[1], place[0])), sentence))

    @property
    def is_right_to_left(self) -> bool:
        return self.code != DEFAULT_LANGUAGE and self._locale.text_direction == "rtl"

    @property
    def language_code(self) -> str:
        """The locale's two or three letters for its language, without a script or a region."""
        return re.split("[-_.@]", self.code)[0].lower()

    def number(self, english: str) -> str:
        """A number that is written the English way, with this language's separators."""
        if self.code == DEFAULT_LANGUAGE:
            return english
        symbols = self._locale.number_symbols["latn"]
        return english.translate({ord("."): symbols["decimal"], ord(","): symbols["group"]})

    def share(self, probability: float) -> str:
        """A probability as this language writes a percentage."""
        pattern = self._locale.percent_formats[None]
        number = self.number(percent(probability).removesuffix("%").removesuffix(".0"))
        return f"{pattern.prefix[0]}{number}{pattern.suffix[0]}"

    def either(self, items: Iterable[object]) -> str:
        """As in "1, 2 or 3"."""
        return self._listed(items, "or")

    def all_of(self, items: Iterable[object]) -> str:
        """As in "1, 2 and 3"."""
        return self._listed(items, "standard")

    def joined(self, sentences: Iterable[str]) -> str:
        """The sentences as a paragraph. Chinese puts no space after its own full stop."""
        return " ".join(filter(None, sentences)).replace("。 ", "。")

    def _listed(self, items: Iterable[object], style: Any) -> str:
        from babel.lists import format_list

        locale = "en_GB" if self.code == DEFAULT_LANGUAGE else self._locale
        return format_list([str(item) for item in items], style, locale)

    @cached_property
    def _locale(self) -> Any:
        return _locale(self.code)


def _locale(code: str) -> Any:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        return None
