import json
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer, normalizers
from transformers import AutoTokenizer

from datasets_coqe.corpus import CORPORA, read_corpus
from modeling_coqe import COQEConfig
from modeling_coqe.tokenizing import ReviewTokenizer
from runtime_coqe.folders import SHIPPED
from training_coqe.character_map import compile_character_map
from training_coqe.tokenizer_files import finish_tokenizer

SENTENCES = [
    "I can't say the K3's lens isn’t `` sharp '' at f/2.8, and I CANNOT focus!!! ",
    "Ｋ３０比較好，真的（很好）……對嗎？？。",
    "It isn&#39;t <b>bad</b>,<br/>a&amp;b &quot;x&quot; &amp;lt;3 soft\u00adware",
    "well..... fine -- 1½ GB™ cafe\u0301 \ufffd 👍 \x00 ~~~ . !",
    "[SEP] </s> <s> <pad> <mask> " + "long" * 9,
]


def trained_ids(tokenize, text):
    (window,) = tokenize(text, split=False).windows
    return window.ids


def review_tokenizer(folder, lowercase=True):
    return ReviewTokenizer(Tokenizer.from_file(str(folder / "tokenizer.json")), lowercase, 10**6)


@pytest.fixture(scope="module")
def shipped():
    return AutoTokenizer.from_pretrained(SHIPPED, trust_remote_code=False), review_tokenizer(
        SHIPPED
    )


@pytest.mark.parametrize("text", SENTENCES)
def test_the_shipped_tokenizer_gives_the_ids_of_training(shipped, text):
    auto, tokenize = shipped
    assert auto(text).input_ids == trained_ids(tokenize, text)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text(st.sampled_from("aBnNtTs1２ \n比較龘,.。!！?'’`\"-—…*é👍の"), max_size=30))
def test_any_mix_of_words_and_signs_gets_those_ids(shipped, text):
    auto, tokenize = shipped
    assert auto(f"a{text}").input_ids == trained_ids(tokenize, f"a{text}")


@pytest.mark.parametrize("corpus", CORPORA)
def test_every_dev_sentence_gets_those_ids(shipped, corpus, data_dir):
    auto, tokenize = shipped
    texts = [record["text"] for record in read_corpus(corpus, "validation", data_dir)]
    assert auto(texts).input_ids == [trained_ids(tokenize, text) for text in texts]


def test_offsets_point_into_the_text_as_given(shipped):
    text = "The <b>zoom</b> 比較好"
    offsets = shipped[0](text, add_special_tokens=False, return_offsets_mapping=True).offset_mapping
    assert [text[start:end] for start, end in offsets] == ["The", "zoom", "比", "較", "好"]


def test_only_truncation_cuts_a_long_text(shipped):
    assert len(shipped[0]("good " * 700).input_ids) == 702
    assert len(shipped[0]("good " * 700, truncation=True).input_ids) == 128


def test_a_finished_folder_can_be_given_the_rules_again(tmp_path):
    files = [tmp_path / "tokenizer.json", tmp_path / "tokenizer_config.json"]
    for name in ("config.json", *(file.name for file in files)):
        shutil.copy(SHIPPED / name, tmp_path)
    subprocess.run([sys.executable, "-m", "training_coqe.tokenizer_files", tmp_path], check=True)
    once = [file.read_bytes() for file in files]
    finish_tokenizer(tmp_path)
    assert [file.read_bytes() for file in files] == once
    assert len(once[0]) < 1.8e6
    assert (tmp_path / "vocabulary.py").read_bytes() == (SHIPPED / "vocabulary.py").read_bytes()


@pytest.mark.parametrize(
    ("encoder", "lowercase"),
    [
        ("sentence-transformers/all-MiniLM-L6-v2", False),
        ("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", True),
        ("FacebookAI/roberta-base", False),
    ],
    ids=["wordpiece", "unigram", "byte-level"],
)
def test_each_kind_of_tokenizer_takes_the_rules_and_keeps_its_ids(encoder, lowercase, tmp_path):
    AutoTokenizer.from_pretrained(encoder).save_pretrained(tmp_path)
    COQEConfig(lowercase=lowercase, max_tokens=64).save_pretrained(tmp_path)
    bare = review_tokenizer(tmp_path, lowercase)
    finish_tokenizer(tmp_path)
    finished = review_tokenizer(tmp_path, lowercase)
    auto = AutoTokenizer.from_pretrained(tmp_path, trust_remote_code=False)
    assert auto.model_max_length == 64
    for text in SENTENCES:
        assert auto(text).input_ids == trained_ids(bare, text) == trained_ids(finished, text)
    steps = [
        json.loads(one.vocabulary.tokenizer.pre_tokenizer.__getstate__())
        for one in (bare, finished)
    ]
    assert steps[0] == steps[1]


def test_a_character_map_replaces_its_characters_and_no_other():
    table = {chr(code): str(code) for code in [*range(0x4E00, 0x5E00, 3), 0x60, 0xE9, 0x20000]}
    text = " ".join(map(chr, [*range(0x21, 0x300), *range(0x4E00, 0x6000), 0x20000, 0x20001]))
    replaced = normalizers.Precompiled(compile_character_map(table)).normalize_str(text)
    assert replaced == text.translate(str.maketrans(table))
