import random
from itertools import product

import pytest

from bi_coqe.examples import Example, training_examples, wording
from bi_coqe.finder import shipped_rules
from bi_coqe.labels import Mark, marks_of_structures, marks_of_tags
from bi_coqe.learning import MIN_GAIN, Learner
from bi_coqe.rules import TEMPLATES, Rule, apply_rules, parse_rule, read_rules
from bi_coqe.scoring import score
from bi_coqe.tables import cross_validate, held_out_table
from bi_coqe.tokens import Token
from bi_coqe.words import Tagger
from datasets_coqe.bi import SECOND_LABELS, read_bi
from datasets_coqe.corpus import SPLITS, read_corpus

WORDS, TAGS = "比&#]", ["N", "A", "OBJ", "RES"]


def random_example(rng):
    tokens = [Token(rng.choice(WORDS), rng.choice(TAGS[:2]), at, at + 1) for at in range(6)]
    tags = [rng.choice([token.tag, *TAGS[2:]]) for token in tokens]
    return Example("".join(t.word for t in tokens), tokens, set(marks_of_tags(tokens, tags)))


def right_tags(rules, examples):
    pairs = (zip(apply_rules(rules, e.tokens).tags, e.tags, strict=True) for e in examples)
    return sum(ours == gold for sentence in pairs for ours, gold in sentence)


@pytest.mark.parametrize("seed", range(2))
def test_each_learned_rule_is_the_best_that_an_exhaustive_search_finds(seed):
    rng = random.Random(seed)
    examples = [random_example(rng) for _ in range(8)]
    templates = [TEMPLATES["paper"][number] for number in (0, 1, 5, 8)]
    candidates = [
        Rule(old, new, template, values)
        for old, new, template in product(TAGS, TAGS, templates)
        for values in product(*(WORDS if name == "Word" else TAGS for name, _ in template))
    ]
    rules = Learner(examples, templates).learn()
    assert len(rules) > 3
    for count in range(len(rules) + 1):
        best = max(right_tags([*rules[:count], rule], examples) for rule in candidates)
        if count < len(rules):
            assert right_tags(rules[: count + 1], examples) == best
        else:
            assert best < right_tags(rules, examples) + MIN_GAIN
    assert [parse_rule(str(rule)) for rule in rules] == rules


def test_a_partly_right_span_counts_by_words_but_not_as_a_span():
    tokens = [Token("贵", "A", 0, 1), Token("近", "M", 1, 2), Token("3万", "M", 2, 4)]
    example = Example("贵近3万", tokens, {Mark(0, 1, "RES"), Mark(1, 4, "EXT")})
    scores = score([(example, {Mark(0, 2, "RES"), Mark(2, 4, "EXT")})])
    assert (scores["token"].precision("RES"), scores["token"].recall("EXT")) == (0.5, 0.5)
    assert scores["token"].f("EXT") == scores["token"].accuracy() == pytest.approx(2 / 3)
    assert scores["span"].f("RES") == scores["span"].f("EXT") == 0


def test_cross_validation_keeps_the_copies_of_a_sentence_in_one_fold():
    examples = [
        Example(word + stop, [Token(word, "A", 0, 1)], {Mark(0, 1, "RES")})
        for word, stop in product("好差大小高", "。！，")
    ]
    run = cross_validate(examples, "paper")
    assert [len(rules) for rules in run.rules] == [4] * 5
    assert (run.scores["token"].gold["RES"], run.scores["token"].right["RES"]) == (15, 0)


@pytest.mark.parametrize(("method", "templates"), [("tbl", "paper"), ("combined", "combined")])
def test_the_shipped_rules_are_those_that_the_training_splits_teach(data_dir, method, templates):
    examples = training_examples(Tagger(), data_dir)
    tested = {wording(record["text"]) for record in read_bi("test", data_dir)}
    assert not tested & {wording(example.text) for example in examples}
    rules = read_rules(shipped_rules(method))
    assert 200 <= len(rules) <= 300
    assert Learner(examples, TEMPLATES[templates]).learn() == rules


def test_the_corpus_has_coqes_labels_and_none_of_the_papers_examples(data_dir):
    roles = {"SUB": "subject", "DIM": "aspect", "OBJ": "object"}
    sizes = []
    for split in SPLITS:
        corpora = {name: read_corpus(name, split, data_dir) for name in ("car", "ele")}
        records = read_bi(split, data_dir)
        sizes.append(len(records))
        for record in records:
            assert not any(words in record["text"] for words in ("贵近3万", "AS4752", "硬好多"))
            assert all(s["bi"]["text"] == "比" and s["res"] for s in record["structures"])
            quintuples = corpora[record["corpus"]][record["index"]]["quintuples"]
            for mark in marks_of_structures(record["structures"]):
                if role := roles.get(mark.label):
                    assert mark.start in [q[role]["start"] for q in quintuples if q[role]]
    assert sizes == [820, 211, 233]
    assert sum(len(read_bi(split, data_dir, SECOND_LABELS)) for split in SPLITS) == 199


def test_the_model_finds_subjects_and_dimensions_better_than_the_rules(data_dir):
    lines = held_out_table("validation", data_dir=data_dir).splitlines()
    rows = {cells[1]: cells[2:4] for line in lines if (cells := f" {line}".split(" | "))[1:]}
    for ours, rules in zip(
        rows["`combined`, token level"], rows["`tbl`, token level"], strict=True
    ):
        assert float(ours) > float(rules)
