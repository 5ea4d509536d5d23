"""What a multilingual sentence encoder makes of single words."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_BATCH = 256


@torch.inference_mode()
def embed(words: Sequence[str]) -> np.ndarray:
    tokenizer = AutoTokenizer.from_pretrained(TEACHER)
    model = AutoModel.from_pretrained(TEACHER, dtype=torch.bfloat16)
    tokens = tokenizer(list(words))["input_ids"]
    by_length = defaultdict(list)  # so that no batch needs padding
    for row, ids in enumerate(tokens):
        by_length[len(ids)].append(row)
    vectors = np.zeros((len(words), model.config.hidden_size), np.float32)
    for rows in by_length.values():
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            states = model(torch.tensor([tokens[row] for row in batch])).last_hidden_state
            vectors[batch] = states.float().mean(1).numpy()
    return vectors
