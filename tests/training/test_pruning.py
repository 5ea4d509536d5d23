from transformers import AutoTokenizer

from modeling_coqe.vocabulary import Vocabulary
from runtime_coqe.folders import SHIPPED
from training_coqe.pruning import prune_vocabulary


def test_a_pruned_vocabulary_keeps_the_pieces_in_use_and_every_typed_character():
    whole = AutoTokenizer.from_pretrained(SHIPPED, trust_remote_code=True)
    pruned, kept = prune_vocabulary(whole, ["comfortable headphones"] * 999, 6000, lowercase=True)
    before, after = (Vocabulary(one.backend_tokenizer, True) for one in (whole, pruned))
    assert len(pruned) == len(kept) == 6000
    for word in ("comfortable", "headphones", "比", "€"):
        assert tuple(kept[piece] for piece in after[word]) == before[word]
    assert pruned.unk_token_id not in after["zyzzyva"]
