"""Printing for a person. Users' text is shown, and never obeyed, by the terminal."""

import io
import re
import sys
from itertools import groupby

# Control characters, line separators, overrides of writing direction, and half characters.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
ELEMENTS = ("subject", "object", "aspect", "opinion")


def prepare_streams() -> None:
    """Let any text be printed, though Windows gives redirected output a Western code page."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            is_kept = stream.isatty() or "比".encode(stream.encoding, "ignore")
            stream.reconfigure(encoding=None if is_kept else "utf-8", errors="backslashreplace")


def harmless(text: str) -> str:
    """The text on one line, with its control characters spelled out."""
    spaced = re.sub("[\t\r\n]+", " ", text)
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], spaced)


def notify(message: str) -> None:
    print(harmless(message), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe(record: dict) -> str:
    """A record's comparisons, each under its sentence."""
    paragraphs = []
    for span, quintuples in groupby(record["quintuples"], key=lambda found: found["sentence"]):
        sentence = harmless(record["text"][span["start"] : span["end"]])
        paragraphs.append(sentence + "\n" + "\n\n".join(map(_describe_quintuple, quintuples)))
    if record.get("unreadable"):
        paragraphs.append("Much of this text is in a language that the model cannot read.")
    return "\n\n".join(paragraphs) or "No comparisons found."


def _describe_quintuple(quintuple: dict) -> str:
    fields = {name: quintuple[name]["text"] if quintuple[name] else "-" for name in ELEMENTS}
    if quintuple.get("extent"):
        fields["extent"] = quintuple["extent"]["text"]
    fields["preference"] = f"{quintuple['preference']} (score {quintuple['score']:.2f})"
    return "\n".join(f"  {name:<10}  {harmless(value)}" for name, value in fields.items())
