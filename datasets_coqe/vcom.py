"""The Vietnamese phone reviews of the VLSP 2023 ComOM task, one file per review."""

import hashlib
import json
from pathlib import Path

from .corpus import check_split
from .records import ELEMENTS, Offsets, Record, span_of_tokens

# What each label says of the subject. COM and SUP compare without saying who is ahead.
OUTCOMES = {
    "COM+": "win",
    "SUP+": "win",
    "COM-": "loss",
    "SUP-": "loss",
    "EQL": "tie",
    "COM": "other",
    "SUP": "other",
    "DIF": "other",
}
FIELDS = dict(zip(ELEMENTS, ("subject", "object", "aspect", "predicate"), strict=True))
SEED = 0


def read_vcom(folder: str | Path, split: str) -> list[Record]:
    """One record per sentence, as typed. The reviews are split 60 / 20 / 20."""
    check_split(split)
    documents = sorted(Path(folder).glob("*.txt"), key=_shuffle_key)
    fifth = len(documents) // 5
    if not fifth:
        raise FileNotFoundError(f"{folder} must hold at least five VCOM files (*.txt) to split")
    test, validation, train = (
        [record for path in sorted(paths) for record in read_document(path)]
        for paths in (documents[:fifth], documents[fifth : 2 * fifth], documents[2 * fifth :])
    )
    # Reviews share captions and stock phrases, which must not carry held-out text into training.
    held_out = {record["text"] for record in test + validation}
    train = [record for record in train if record["text"] not in held_out]
    return {"train": train, "validation": validation, "test": test}[split]


def read_document(path: Path) -> list[Record]:
    records: list[Record] = []
    tokens: list[Offsets] = []
    for number, raw in enumerate(path.read_bytes().splitlines(), start=1):
        try:
            line = raw.decode("utf-8-sig")
            if not line.strip():
                continue
            if "\t" in line:
                text, tokenised = line.rsplit("\t", 1)
                tokens = _align(text, tokenised)
                records.append({"text": text, "comparative": False, "quintuples": []})
            elif records and line.startswith("{"):
                record = records[-1]
                record["quintuples"].append(_quintuple(json.loads(line), record["text"], tokens))
                record["comparative"] = True
            else:
                raise ValueError("expected a sentence, a tab and its tokens, or a quintuple below")
        except ValueError as error:
            raise ValueError(f"{path}, line {number}: {error}") from None
    return records


def _shuffle_key(path: Path) -> bytes:
    """A shuffle that, unlike `random`, is the same in every version of Python."""
    return hashlib.sha256(f"{SEED} {path.name}".encode()).digest()


def _align(text: str, tokenised: str) -> list[Offsets]:
    """Where each token is in the text as typed. The two differ only in their spaces."""
    tokens, cursor = [], 0
    for token in tokenised.split(" "):
        pieces = []
        # A token can hold a no-break space.
        for piece in token.split():
            start = text.find(piece, cursor)
            if start < 0 or text[cursor:start].strip():
                raise ValueError(f"the token {token!r} is not next in the sentence")
            pieces.append(start)
            cursor = start + len(piece)
        tokens.append((min(pieces, default=cursor), cursor))
    return tokens


def _quintuple(fields: Record, text: str, tokens: list[Offsets]) -> Record:
    if fields.get("label") not in list(OUTCOMES):
        raise ValueError(f"the label must be one of {', '.join(OUTCOMES)}")
    quintuple: Record = {}
    for role, field in FIELDS.items():
        if not isinstance(fields.get(field), list):
            raise ValueError(f'`{field}` must be a list of words such as "3&&pin"')
        indices = [_index(str(pointer), text, tokens) for pointer in fields[field]]
        quintuple[role] = span_of_tokens(text, tokens, indices)
    return {**quintuple, "preference": fields["label"]}


def _index(pointer: str, text: str, tokens: list[Offsets]) -> int:
    position, _, word = pointer.partition("&&")
    index = int(position) - 1 if position.isdecimal() else -1
    if not 0 <= index < len(tokens) or text[slice(*tokens[index])].split() != word.split():
        raise ValueError(f"the sentence does not have {word!r} at position {position}")
    return index
