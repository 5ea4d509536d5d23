"""Cutting a multilingual Unigram vocabulary down to what English and Chinese need."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

import regex
from tokenizers import Tokenizer
from transformers import AutoTokenizer, PreTrainedTokenizerFast

from modeling_coqe.vocabulary import Vocabulary
from modeling_coqe.words import WORD

# Its word list is in order of frequency, and covers the English that our reviews lack.
_GENERAL_ENGLISH = "google-bert/bert-base-uncased"
_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Han}--\p{Latin}]", regex.VERSION1)


def prune_vocabulary(
    tokenizer: Any, texts: Iterable[str], size: int, lowercase: bool
) -> tuple[Any, list[int]]:
    """A tokenizer of `size` pieces, and the id that each had before."""
    layout = json.loads(tokenizer.backend_tokenizer.to_str())
    if layout["model"]["type"] != "Unigram":
        raise ValueError("only a Unigram vocabulary, as XLM-R has, can be pruned")
    pieces = layout["model"]["vocab"]
    vocabulary = Vocabulary(tokenizer.backend_tokenizer, lowercase)
    uses: dict[int, float] = defaultdict(float)
    for word, count in _word_counts(texts).items():
        for piece in vocabulary[word]:
            uses[piece] += count
    special = {name: getattr(tokenizer, f"{name}_token") for name in ("cls", "pad", "sep", "unk")}
    required = {
        i for i, (piece, _) in enumerate(pieces) if piece in special.values() or _is_typed(piece)
    }
    # Stray reviews in other scripts must stay unknown, or no such text is marked as unreadable.
    used = {piece for piece in uses if not _OTHER_SCRIPT.search(pieces[piece][0])}
    optional = sorted(used - required, key=lambda piece: (-uses[piece], piece))
    kept = sorted([*required, *optional[: max(0, size - len(required))]])
    if any(
        kept.index(token["id"]) != token["id"]
        for token in layout["added_tokens"]
        if token["id"] in required
    ):
        raise ValueError("the special tokens must come first in a vocabulary that is pruned")
    layout["model"]["vocab"] = [pieces[i] for i in kept]
    layout["added_tokens"] = [token for token in layout["added_tokens"] if token["id"] in required]
    backend = Tokenizer.from_str(json.dumps(layout))
    tokens = {f"{name}_token": token for name, token in special.items()}
    return PreTrainedTokenizerFast(tokenizer_object=backend, **tokens), kept


def _word_counts(texts: Iterable[str]) -> dict[str, float]:
    counts: dict[str, float] = defaultdict(float)
    counts.update(Counter(word for text in texts for word in WORD.findall(text)))
    for word, rank in AutoTokenizer.from_pretrained(_GENERAL_ENGLISH).get_vocab().items():
        if word.isascii() and word.isalpha():
            counts[word] += 20_000 / rank
    return counts


def _is_typed(piece: str) -> bool:
    """Whether this is one character that an English or simplified Chinese keyboard gives."""
    character = piece.removeprefix("▁") if piece[1:].isascii() else piece
    if len(character) != 1:
        return piece == "▁"
    chinese = "\u4e00" <= character <= "\u9fff" and character.encode("gb2312", "ignore")
    return bool(chinese or character.encode("cp1252", "ignore"))
