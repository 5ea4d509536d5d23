import random

import numpy as np
import pytest
from tokenizers import Tokenizer

from modeling_coqe.decoding import Candidate
from modeling_coqe.records import quintuple_record, verdict_record
from modeling_coqe.settings import Settings
from modeling_coqe.tokenizing import ReviewTokenizer
from modeling_coqe.verdicts import AGAINST, ASPECTS, CUES, FARES, NAME_TAG, TRAITS, judge
from runtime_coqe.folders import SHIPPED

WIN, LOSS = 0, 1


@pytest.fixture(scope="module")
def tokenize():
    return ReviewTokenizer(Tokenizer.from_file(str(SHIPPED / "tokenizer.json")), True, 32)


def scores(words, names):
    """`names` lead from a word's index to its outcome and the index that it points to."""
    traits = np.full((len(words), TRAITS), -9.0)
    pointers = np.full((len(words), ASPECTS.stop, len(words)), -9.0)
    traits[:, NAME_TAG.start] = 9
    for word, (outcome, against) in names.items():
        traits[word, NAME_TAG] = [-9, 9, -9]
        traits[word, FARES.start + outcome] = 3
        pointers[word, AGAINST, [word, against]] = 0, 3
        pointers[word, CUES.start + outcome, words.index("better")] = 3
    return traits, pointers


def test_two_names_that_both_win_are_not_set_against_each_other():
    words = ["Veltro", "or", "Nimbo", "are", "better"]
    found = judge(words, *scores(words, {0: (WIN, 2), 2: (WIN, 0)})).verdicts
    assert [(one.name, one.outcome, one.against) for one in found] == [
        ((0, 0), "win", None),
        ((2, 2), "win", None),
    ]


def test_a_name_that_is_repeated_has_one_verdict_at_the_mention_nearest_its_cue():
    words = ["Had", "veltro", "once", ",", "Nimbo", "is", "better", "than", "Veltro"]
    judgement = judge(words, *scores(words, {1: (LOSS, 4), 4: (WIN, 8), 8: (LOSS, 4)}))
    assert len(judgement.names) == 3
    assert [(one.name, one.against) for one in judgement.verdicts] == [
        ((8, 8), (4, 4)),
        ((4, 4), (8, 8)),
    ]


def test_an_emoji_is_no_element(tokenize):
    text = "iPhone 12 😍 is better than iPhone 11 👍🏽"
    (window,) = tokenize(text).windows
    settings = Settings("anchored", ["better"], ["win"], True, "", 32, 8, 0, None, None)
    candidate = Candidate(((0, 2), (6, 9), (2, 2), (4, 4)), 0, (0.0,))
    found = quintuple_record(text, window, candidate, settings)
    assert (found["subject"]["text"], found["object"]["text"]) == ("iPhone 12", "iPhone 11")
    assert found["aspect"] is None


@pytest.mark.parametrize("seed", range(30))
def test_any_scores_give_verdicts_whose_spans_lie_in_their_evidence(seed, tokenize):
    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    pieces = ["Veltro", "比", "好", "isn't", ". ", "。", "<br />", "\\n", "&amp;", "😍", " ", "X5 "]
    text = "".join(rng.choices(pieces, k=80))
    review = tokenize(text)
    chosen = sorted(rng.sample(range(len(review.windows)), len(review.windows) // 3 + 1))
    owned, verdicts = [], []
    for passage in tokenize.passages(review, chosen[::2], chosen):
        count = len(passage.words)
        owned += [passage.word_spans[word] for word in passage.owned]
        logits = numbers.normal(0, 2, (count, TRAITS)), numbers.normal(0, 2, (count, 7, count))
        verdicts += [
            verdict_record(text, passage, one, review.sentence_spans)
            for one in judge(passage.words, *logits).verdicts
        ]
    assert verdicts and len(owned) == len(set(owned))
    assert all(set(review.windows[index].word_spans) <= set(owned) for index in chosen)
    for one in verdicts:
        for span in filter(None, [one["name"], one["against"], one["cue"], *one["aspects"]]):
            assert text[span["start"] : span["end"]] == span["text"]
            assert one["evidence"]["start"] <= span["start"] < span["end"] <= one["evidence"]["end"]
        assert not any("😍" in span["text"] for span in [one["name"], *one["aspects"]])


def test_a_passage_has_neighbours_only_where_they_are_asked_for(tokenize):
    review = tokenize("One. Two. Three. Four. Five. Six. Seven. Eight.")
    passages = tokenize.passages(review, wide=[0, 2], alone=[0, 2, 3, 5, 6])
    assert [one.sentence.text for one in passages] == ["One. Two. Three. Four.", "Six.", "Seven."]
