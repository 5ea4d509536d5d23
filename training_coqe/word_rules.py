"""The rules of `ReviewTokenizer`, as steps that tokenizer.json can hold.

With them `AutoTokenizer` gives a sentence the ids that the model is trained on, and runs no code
of ours. They wrap the encoder's own steps, which `remove_word_rules` gets back unchanged.
"""

import html.entities
import json
import string
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import regex
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers
from tokenizers.normalizers import Normalizer
from tokenizers.pre_tokenizers import PreTokenizer, Split

from modeling_coqe.markup import MARKUP
from modeling_coqe.vocabulary import RULES_MARK, remove_word_rules
from modeling_coqe.words import PUNCTUATION, STOPS, WORD, WORD_START, normalise, starts_word

from .character_map import compile_character_map

# Each costs a pass over the text, so only these characters are read from entities.
_ESCAPED = "<>\"'/\u00a0‘’“”–—…·•°×®™é&"
_UNKNOWN = "⍰"
"""Stands in for a character that the encoder's normalizer would erase."""
_START, _END = r"(?<!\S)", r"(?!\S)"


def with_word_rules(tokenizer: Tokenizer, lowercase: bool) -> Tokenizer:
    """A copy with the rules. A tokenizer of a kind that they cannot wrap is copied as it is."""
    bare = Tokenizer.from_str(tokenizer.to_str())
    bare.no_padding()
    bare.no_truncation()
    remove_word_rules(bare)
    if not (splitting := _pre_tokenizers(bare)):
        return bare
    own = bare.normalizer or normalizers.Sequence([])
    rules = [normalizers.Replace(RULES_MARK, RULES_MARK), *_markup(), *_words()]
    rules += _spelling(own, lowercase)
    rules += [normalizers.Prepend(" ")] * _is_byte_level(bare)
    steps = {
        "normalizer": _nested("normalizers", [normalizers.Sequence(rules), own]),
        "pre_tokenizer": _nested("pretokenizers", splitting),
    }
    return Tokenizer.from_str(json.dumps(json.loads(bare.to_str()) | steps))


def _nested(kind: str, steps: Iterable[Normalizer | PreTokenizer]) -> dict[str, Any]:
    """The library's own `Sequence` would flatten these, and lose where the encoder's begin."""
    return {"type": "Sequence", kind: [json.loads(step.__getstate__()) for step in steps]}


def _markup() -> Iterator[Normalizer]:
    # Oniguruma names groups in another way, and reads `{m,n}+` as a repeat of a repeat.
    markup = MARKUP.pattern.replace("(?P<", "(?<").replace("}+", "}")
    yield _replace(f"(?i:{markup})(?(<block>)|(?!))", "\n")
    yield _replace(f"(?i:{markup})(?(<entity>)(?!)|)", "")
    for character in _ESCAPED:
        names = [name for name, value in html.entities.html5.items() if value == character]
        names += [f"#0*{ord(character)};", f"(?i:#x0*{ord(character):x});"]
        spellings = "|".join(sorted(name for name in names if name.endswith(";")))
        yield _replace(f"&(?:amp;)?(?:{spellings})", character)


def _words() -> Iterator[Normalizer]:
    """Leaves each word followed by one space, and nothing else."""
    yield _replace(rf"(?x:{WORD.pattern})\K", " ")
    yield _replace(rf"{_START}[\s\p{{C}}\p{{M}}]+", "")
    yield _replace(rf"{_START}(?:{_one_of(STOPS)}\S*+ )++\z", "")


def _spelling(own: Normalizer, lowercase: bool) -> Iterator[Normalizer]:
    """What `normalise` does to each word."""
    punctuation = {chr(code): chr(other) for code, other in PUNCTUATION.items()}
    yield _look_up(punctuation)
    yield normalizers.NFKC()
    yield _look_up(punctuation | _simplified())
    yield _replace(rf"{_START}\.{{2,}}{_END}", "...")
    yield _replace(rf"{_START}'{{2,}}{_END}", '"')
    yield _replace(rf"{_START}([^\p{{L}}\p{{N}}\s.])\K\1+{_END}", "")
    if not own.normalize_str("\ufffd").strip():
        yield normalizers.Replace("\ufffd", _UNKNOWN)
    if lowercase:
        yield normalizers.Lowercase()


def _simplified() -> dict[str, str]:
    han = regex.findall(r"\p{Han}", "".join(map(chr, range(sys.maxunicode + 1))))
    return {one: form for one in han if (form := normalise(one, False)) != one}


def _pre_tokenizers(tokenizer: Tokenizer) -> list[PreTokenizer]:
    """As in `Vocabulary`, a sign or a Chinese character that is a piece stays that one piece."""
    own, pieces = tokenizer.pre_tokenizer, [*tokenizer.get_vocab(), _UNKNOWN]
    signs = _one_of(one for one in pieces if not starts_word(one) and WORD.fullmatch(one))
    words = pre_tokenizers.WhitespaceSplit()
    if own and isinstance(tokenizer.model, models.Unigram):
        return [words, own, Split(Regex(rf"\A▁(?={signs}\z)"), "removed")]
    if isinstance(tokenizer.model, models.WordPiece):
        punctuation = rf"\A{signs}\z|\p{{P}}|{_one_of(string.punctuation)}"
        is_bert = isinstance(own, pre_tokenizers.BertPreTokenizer)
        return [words, Split(Regex(punctuation), "isolated")] if is_bert else []
    if _is_byte_level(tokenizer):
        return [Split(Regex(rf"(?: (?={WORD_START}))?\S+"), "removed", invert=True), own]
    return []


def _is_byte_level(tokenizer: Tokenizer) -> bool:
    own = tokenizer.pre_tokenizer
    return isinstance(own, pre_tokenizers.ByteLevel) and not own.add_prefix_space


def _one_of(texts: Iterable[str]) -> str:
    escaped = {text: regex.escape(text) for text in sorted(texts)}
    characters = "".join(pattern for text, pattern in escaped.items() if len(text) == 1)
    longer = [pattern for text, pattern in escaped.items() if len(text) > 1]
    return f"(?:{'|'.join([f'[{characters}]', *longer])})"


def _replace(pattern: str, replacement: str) -> Normalizer:
    return normalizers.Replace(Regex(pattern), replacement)


def _look_up(table: dict[str, str]) -> Normalizer:
    return normalizers.Precompiled(compile_character_map(table))
