"""From one word to its token ids, with any encoder's tokenizer."""

from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

from .words import normalise, starts_word

RULES_MARK = "coqe word rules"
_MAX_PIECES_PER_WORD = 24
_MAX_CACHED_WORDS = 100_000


class Vocabulary(dict[str, tuple[int, ...]]):
    """The token ids of each word met so far. A word has the same ones wherever it stands."""

    def __init__(self, tokenizer: Tokenizer, lowercase: bool) -> None:
        remove_word_rules(tokenizer)
        self.tokenizer = tokenizer
        self.lowercase = lowercase
        self.unknown: set[str] = set()
        self._unknown_id = max(tokenizer.token_to_id(name) or 0 for name in ("[UNK]", "<unk>"))

    def __missing__(self, word: str) -> tuple[int, ...]:
        form = normalise(word, self.lowercase)
        ids = self[word] = self._encode(form)[:_MAX_PIECES_PER_WORD] or (self._unknown_id,)
        if form.isalpha() and self._unknown_id in ids:
            self.unknown.add(word)
        return ids

    def _encode(self, form: str) -> tuple[int, ...]:
        spaced = starts_word(form)
        if not spaced and (whole := self.tokenizer.token_to_id(form)) is not None:
            return (whole,)
        return tuple(self.tokenizer.encode(" " * spaced + form, add_special_tokens=False).ids)

    def forget_if_full(self) -> None:
        if len(self) > _MAX_CACHED_WORDS:
            self.clear()
            self.unknown.clear()


def remove_word_rules(tokenizer: Tokenizer) -> None:
    """Leave the encoder's own tokenizer, which training wrapped in the rules for whole sentences.

    `Vocabulary` is given words to which those rules have been applied already.
    """
    steps = tokenizer.normalizer
    if isinstance(steps, normalizers.Sequence) and RULES_MARK.encode() in steps.__getstate__():
        tokenizer.normalizer = steps[1]
        tokenizer.pre_tokenizer = (
            pre_tokenizers.BertPreTokenizer()
            if isinstance(tokenizer.model, models.WordPiece)
            else tokenizer.pre_tokenizer[1]
        )
