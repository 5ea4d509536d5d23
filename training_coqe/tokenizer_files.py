"""`python -m training_coqe.tokenizer_files FOLDER` gives a model's tokenizer the word rules."""

import json
import shutil
import sys
from pathlib import Path

from tokenizers import Tokenizer

import modeling_coqe
from modeling_coqe.settings import Settings

from .word_rules import with_word_rules

# What loading left behind: where the encoder came from, and how it cut and padded its texts.
_LEFTOVERS = """is_local local_files_only max_length pad_to_multiple_of stride truncation_strategy
add_prefix_space"""


def finish_tokenizer(folder: Path) -> None:
    """Make `AutoTokenizer` agree with the model in `folder`. Doing it again changes nothing."""
    settings = Settings.from_config(json.loads((folder / "config.json").read_bytes()))
    steps, options = folder / "tokenizer.json", folder / "tokenizer_config.json"
    tokenizer = with_word_rules(Tokenizer.from_file(str(steps)), settings.lowercase)
    stored = json.loads(options.read_bytes())
    kept = {name: value for name, value in stored.items() if name not in _LEFTOVERS.split()}
    kept |= {
        "model_max_length": settings.max_tokens,
        "split_special_tokens": True,
        # A class such as BertTokenizer would put its own steps in place of the file's.
        "tokenizer_class": "TokenizersBackend",
    }
    tokenizer.save(str(steps), pretty=False)
    options.write_text(json.dumps(kept, indent=2, sort_keys=True) + "\n", "utf-8")


def _renew_code(folder: Path) -> None:
    """The folder's copy of the code may be too old to know the rules."""
    if not folder.samefile(modeling_coqe.FOLDER):
        for file in Path(modeling_coqe.FOLDER).glob("[!_]*.py"):
            shutil.copy(file, folder)


if __name__ == "__main__":
    try:
        (model,) = map(Path, sys.argv[1:])
        finish_tokenizer(model)
        _renew_code(model)
    except (ValueError, OSError) as error:
        sys.exit(f"Error: {error}\n{__doc__}")
