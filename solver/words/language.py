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

_PLACE = re.compile(r"\{(\w+)\}")
_FORM = re.compile(r"\.(zero|one|two|few|many|other)$")


def languages() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.json"))


@cache
def language_names() -> dict[str, str]:
    """Each language's name in itself."""
    return {code: _locale(code).get_display_name().capitalize() for code in languages()}


@cache
def catalogue(language: str) -> dict[str, str]:
    sentences: dict[str, str] = json.loads((FOLDER / f"{language}.json").read_bytes())
    return sentences


def language_faults(language: object, text: Mapping[str, Any]) -> Iterator[str]:
    if language != DEFAULT_LANGUAGE and language not in languages():
        yield f"There is no language {quoted(language)}. Use {listed(languages(), 'or')}."
    known = {_FORM.sub("", k): v for k, v in catalogue(DEFAULT_LANGUAGE).items()} if text else {}
    for key, sentence in text.items():
        if (usual := known.get(_FORM.sub("", str(key)))) is None:
            close = difflib.get_close_matches(str(key)[:40], known, 1)
            fix = (
                f"Did you mean {close[0]!r}?" if close else f"The keys are in {FOLDER / 'en.json'}."
            )
            yield f"The page has no sentence called {quoted(key)}. {fix}"
        elif extra := {*_PLACE.findall(str(sentence))} - {*_PLACE.findall(usual)}:
            yield f"The text for {key} cannot use {{{min(extra)}}}. In English it is: {usual}"
        elif key == "locale" and _locale(str(sentence)) is None:
            yield f"{quoted(sentence)} is not a locale. Use a code such as it or pt_PT."


class Phrases:
    """
    >>> Phrases("de", {})("time_mean", 12.5), Phrases("en", {"players": "{n} teams"})("players", 3)
    ('Etwa 12,5 Minuten.', '3 teams')
    """

    def __init__(self, language: str, text: Mapping[str, str]) -> None:
        self._sources = text, catalogue(language)
        self.code = self("locale")

    def __call__(self, key: str, count: float | None = None, **values: object) -> str:
        keys = [key]
        if count is not None:
            rounded = Decimal(f"{count:.{1 if count >= 1 else 2}f}").normalize()
            keys = [f"{key}.{self._locale.plural_form(rounded)}", key, f"{key}.other"]
            values["n"] = self.number(figure(count, 0) if count >= 1e5 else f"{rounded:,f}")
        sentence = next(source[k] for source in self._sources for k in keys if k in source)
        return printable(_PLACE.sub(lambda place: str(values.get(place[1], place[0])), sentence))

    @property
    def is_right_to_left(self) -> bool:
        return self.code != DEFAULT_LANGUAGE and self._locale.text_direction == "rtl"

    def number(self, english: str) -> str:
        """A number that is written the English way, with this language's separators."""
        if self.code == DEFAULT_LANGUAGE:
            return english
        symbols = self._locale.number_symbols["latn"]
        return english.translate({ord("."): symbols["decimal"], ord(","): symbols["group"]})

    def share(self, probability: float) -> str:
        pattern = self._locale.percent_formats[None]
        number = self.number(percent(probability).removesuffix("%").removesuffix(".0"))
        return f"{pattern.prefix[0]}{number}{pattern.suffix[0]}"

    def either(self, items: Iterable[object]) -> str:
        return self._listed(items, "or")

    def all_of(self, items: Iterable[object]) -> str:
        return self._listed(items, "standard")

    def joined(self, sentences: Iterable[str]) -> str:
        """Chinese puts no space after its own full stop."""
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
