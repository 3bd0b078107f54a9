"""What the judge says, as a template and its arguments. It is put into words when it is shown."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import reduce

from judge.i18n import catalogue
from judge.model.encoding import readable_path


@dataclass(frozen=True, slots=True)
class Message:
    template: str  # in English, with {0} for the first argument
    arguments: tuple["str | int | Message", ...] = ()
    plural: str = ""  # the template for a first argument other than 1


# A str is never translated: it is a user's text, a program's, or a message from an old release.
Text = str | Message
Warn = Callable[[Text], None]


def msg(template: str, *arguments: object) -> Message:
    kept = (e if isinstance(e, Message) else readable_path(str(e)) for e in arguments)
    return Message(template, tuple(kept))


def counted(number: int, singular: str, plural: str) -> Message:
    return Message(singular, (number,), plural)


def external(words: object) -> Text:
    """A library's or the system's words. Each clause is translated if the catalogue has it."""
    escaped = readable_path(str(words)).replace("{", "{{").replace("}", "}}")
    return reduce(located, map(Message, escaped.split(": ")))


def joined(separator: Text, parts: Iterable[Text | None]) -> Text:
    """Leaves out the empty parts."""
    kept = list(filter(None, parts))
    if len(kept) < 2:
        return kept[0] if kept else ""
    return Message("{0}".join(f"{{{n + 1}}}" for n in range(len(kept))), (separator, *kept))


def clauses(*parts: Text | None) -> Text:
    return joined(msg("; "), parts)


def located(place: object, text: Text) -> Message:
    return msg("{0}: {1}", place, text)


def and_more(first: Text, others: int) -> Text:
    return msg("{0} and {1} more", first, others) if others > 0 else first


def line_of(file: str, line: int) -> Message:
    return msg("line {1} of {0}", file, line)


def say(text: Text, locale: str) -> str:
    if isinstance(text, str):
        return text
    words = [each if isinstance(each, int) else say(each, locale) for each in text.arguments]
    if text.plural:
        return catalogue(locale).ngettext(text.template, text.plural, int(words[0])).format(*words)
    # The translation of "" is the catalogue's header.
    return text.template and catalogue(locale).gettext(text.template).format(*words)


def rewritten(text: Text, rewrite: Callable[[Text], Text]) -> Text:
    """Applies `rewrite` to the text and to each of its arguments, at any depth."""
    if isinstance(text, Message):
        inner = (e if isinstance(e, int) else rewritten(e, rewrite) for e in text.arguments)
        text = replace(text, arguments=tuple(inner))
    return rewrite(text)
