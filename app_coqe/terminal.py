"""Printing for a person. Users' text is shown, and never obeyed, by the terminal."""

import io
import re
import sys
from itertools import groupby

# Control characters, line separators, overrides of writing direction, and half characters.
CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
ELEMENTS = ("subject", "object", "aspect", "opinion")
VERDICT_VERBS = {"win": "wins against", "loss": "loses to", "tie": "ties with"}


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
    """A record's comparisons and then its verdicts, each under its sentence."""
    paragraphs = []
    for span, quintuples in groupby(record["quintuples"], key=lambda found: found["sentence"]):
        sentence = harmless(record["text"][span["start"] : span["end"]])
        paragraphs.append(sentence + "\n" + "\n\n".join(map(_describe_quintuple, quintuples)))
    for span, verdicts in groupby(record.get("verdicts", ()), key=lambda found: found["evidence"]):
        evidence = harmless(record["text"][span["start"] : span["end"]])
        paragraphs.append(evidence + "\n" + "\n\n".join(map(_describe_verdict, verdicts)))
    if record.get("unreadable"):
        paragraphs.append("Much of this text is in a language that the model cannot read.")
    return "\n\n".join(paragraphs) or "No comparisons found."


def _describe_quintuple(quintuple: dict) -> str:
    fields = {name: quintuple[name]["text"] if quintuple[name] else "-" for name in ELEMENTS}
    if quintuple.get("extent"):
        fields["extent"] = quintuple["extent"]["text"]
    fields["preference"] = f"{quintuple['preference']} (score {quintuple['score']:.2f})"
    return _aligned(fields)


def verdict_fields(verdict: dict) -> dict[str, str | None]:
    """A verdict in words. Its `outcome` is said of its `name`."""
    return {
        "name": verdict["name"]["text"],
        "outcome": verdict["outcome"],
        "against": verdict["against"]["text"] if verdict["against"] else "(the reviewed product)",
        "aspects": "; ".join(aspect["text"] for aspect in verdict["aspects"]) or None,
        "cue": verdict["cue"]["text"] if verdict["cue"] else None,
        "form": verdict["form"],
    }


def _describe_verdict(verdict: dict) -> str:
    words = {name: value or "-" for name, value in verdict_fields(verdict).items()}
    said = f"{words.pop('name')} {VERDICT_VERBS[words.pop('outcome')]} {words.pop('against')}"
    return _aligned({"verdict": f"{said} (score {verdict['score']:.2f})", **words})


def _aligned(fields: dict[str, str]) -> str:
    return "\n".join(f"  {name:<10}  {harmless(value)}" for name, value in fields.items())
