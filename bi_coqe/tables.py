"""The measurements, as Markdown tables with the paper's figures beside ours."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, quantiles

from datasets_coqe.bi import SECOND_LABELS, read_bi
from datasets_coqe.corpus import SPLITS

from .chunking import chunk
from .examples import Example, corpus_examples, wording
from .finder import StructureFinder
from .labels import LABELS, Mark, marks_of_structures, marks_of_tags
from .learning import Learner
from .rules import TEMPLATES, Rule, apply_rules
from .scoring import Tally, score
from .words import Tagger

FOLDS = 5
SEED = 2015
RESAMPLES = 1000
# Park and Yuan's Table 3: candidate rules and accuracy.
PAPER_TEMPLATES = {"tag": (21815, 83.15), "lexical": (59442, 85.39), "brill": (81257, 88.38)}
# Their Tables 4, 7 and 8: precision, recall and F for each element.
PAPER_SCORES = {
    "brill": ("53.48 60.90 97.08 77.24 88.02 82.04", "19.31 38.07 97.22 80.82 69.86 69.57",
              "28.24 46.37 97.14 78.97 77.86 75.16"),
    "chunking": ("- - 96.94 75.96 42.03 63.33", "- - 96.94 82.63 86.65 60.03",
                 "- - 96.94 79.15 56.60 61.63"),
    "paper": ("53.35 62.13 97.41 77.16 87.94 79.78", "23.04 40.70 97.04 83.15 69.50 72.31",
              "31.88 48.46 97.22 80.01 77.58 75.79"),
}  # fmt: skip
PAPER_RULES = [
    "P->BI if Word:比@[0]", "A->RES if Pos:BI@[-3,-2,-1]", "NZ->OBJ if Pos:BI@[-3,-2,-1]",
    "N->OBJ if Pos:BI@[-3,-2,-1]", "M->EXT if Pos:RES@[-3,-2,-1]", "A->RES if Pos:OBJ@[-3,-2,-1]",
    "N->DIM if Pos:BI@[1,2,3]", "NZ->SUB if Pos:BI@[1,2,3]", "UDE1->OBJ if Pos:BI@[-3,-2,-1]",
    "X->OBJ if Pos:BI@[-3,-2,-1]",
]  # fmt: skip
NAMES = {"chunking": "Chunking", "brill": "TBL, 26 templates", "paper": "TBL, 10 templates"}
MEASURES = {"Precision": Tally.precision, "Recall": Tally.recall, "F": Tally.f}

Scores = dict[str, Tally]


@dataclass(frozen=True)
class CrossValidation:
    scores: Scores  # pooled over the folds
    candidates: list[int]
    rules: list[list[Rule]]


def cross_validate(examples: list[Example], templates: str) -> CrossValidation:
    wordings = sorted({wording(example.text) for example in examples})
    random.Random(SEED).shuffle(wordings)
    fold_of = {text: index % FOLDS for index, text in enumerate(wordings)}
    folds = [fold_of[wording(example.text)] for example in examples]
    predictions, candidates, rules = [], [], []
    for held_out in range(FOLDS):
        training = [e for e, fold in zip(examples, folds, strict=True) if fold != held_out]
        learner = Learner(training, TEMPLATES[templates])
        candidates.append(learner.candidate_count())
        rules.append(learner.learn())
        for example in (e for e, fold in zip(examples, folds, strict=True) if fold == held_out):
            tags = apply_rules(rules[-1], example.tokens).tags
            predictions.append((example, marks_of_tags(example.tokens, tags)))
    return CrossValidation(score(predictions), candidates, rules)


def paper_tables(data_dir: Path | None = None) -> Iterator[str]:
    tagger = Tagger()
    examples = _all_examples(tagger, data_dir)
    runs = {name: cross_validate(examples, name) for name in [*PAPER_TEMPLATES, "paper"]}
    scores = {name: run.scores for name, run in runs.items()}
    scores["chunking"] = _chunking_scores(examples)
    yield f"# The paper's tables\n\n{len(examples)} sentences, {FOLDS}-fold cross-validation.\n"
    yield _table("Table 3: templates", _template_rows(runs))
    yield _table("Table 4: TBL, 26 templates", _score_rows("brill", scores, MEASURES))
    first_rules = zip(range(1, 11), PAPER_RULES, runs["paper"].rules[0], strict=False)
    rows = [[number, f"`{theirs}`", f"`{ours}`"] for number, theirs, ours in first_rules]
    yield _table("Table 6: the first ten rules", [["Pass", "Paper", "Ours, first fold"], *rows])
    yield _table("Table 7: chunking", _score_rows("chunking", scores, MEASURES))
    yield _table("Table 8: TBL, 10 templates", _score_rows("paper", scores, MEASURES))
    rows = [
        [f"{title}: {row[0]}", *row[1:]]
        for name, title in NAMES.items()
        for row in _score_rows(name, scores, ["F"])[1:]
    ]
    yield _table("Table 9: the methods compared", [["", *LABELS], *rows])
    yield _uncorrected(data_dir)
    yield _agreement(tagger, data_dir)


def held_out_table(split: str, model: str | None = None, data_dir: Path | None = None) -> str:
    """What `coqe bi` gives for one split's sentences, by `tbl` and by `combined`."""
    finders = [StructureFinder("tbl"), StructureFinder("combined", model=model)]
    examples = corpus_examples(split, finders[0].tagger, data_dir)
    rows: list[list[object]] = [["F", *LABELS]]
    for finder in finders:
        records = finder(example.text for example in examples)
        marks = [marks_of_structures(record["structures"]) for record in records]
        pairs = list(zip(examples, marks, strict=True))
        for level, tally in score(pairs).items():
            rows.append([f"`{finder.method}`, {level} level", *_cells(tally, "F")])
    rows.append(["`combined`, token level, 95% interval", *_intervals(pairs)])
    return _table(f"The {len(examples)} sentences of the {split} splits", rows)


def _all_examples(tagger: Tagger, data_dir: Path | None) -> list[Example]:
    return [example for split in SPLITS for example in corpus_examples(split, tagger, data_dir)]


def _chunking_scores(examples: list[Example]) -> Scores:
    return score((e, marks_of_tags(e.tokens, chunk(e.tokens).tags)) for e in examples)


def _uncorrected(data_dir: Path | None) -> str:
    examples = _all_examples(Tagger(corrected=False), data_dir)
    scores = {
        "chunking": _chunking_scores(examples),
        "paper": cross_validate(examples, "paper").scores,
    }
    rows = [[NAMES[name], *_cells(tallies["token"], "F")] for name, tallies in scores.items()]
    return _table(
        "Without our corrections to jieba's dictionary", [["F, token level", *LABELS], *rows]
    )


def _intervals(pairs: list[tuple[Example, set[Mark]]]) -> Iterator[str]:
    """Percentile bootstrap over sentences."""
    tallies = [score([pair])["token"] for pair in pairs]
    choices = random.Random(SEED).choices
    samples = [choices(tallies, k=len(tallies)) for _ in range(RESAMPLES)]
    for label in LABELS:
        cuts = quantiles((Tally.pooled(sample, label).f(label) for sample in samples), n=40)
        yield f"{100 * cuts[0]:.0f}-{100 * cuts[-1]:.0f}"


def _agreement(tagger: Tagger, data_dir: Path | None) -> str:
    pairs = []
    for split in SPLITS:
        first = {(r["corpus"], r["index"]): r["structures"] for r in read_bi(split, data_dir)}
        for record in read_bi(split, data_dir, SECOND_LABELS):
            (theirs,) = record["structures"]
            ours = [s for s in first[record["corpus"], record["index"]] if s["bi"] == theirs["bi"]]
            marks = {
                mark for mark in marks_of_structures(ours) if mark.label in ("BI", "RES", "EXT")
            }
            example = Example(record["text"], tagger(record["text"]), marks)
            pairs.append((example, marks_of_structures([theirs])))
    same = sum(example.marks == marks for example, marks in pairs)
    rows = [[f"{level} level", *_cells(tally, "F")[-2:]] for level, tally in score(pairs).items()]
    title = f"The two labellings: identical in {same} of {len(pairs)} sentences"
    return _table(title, [["F", "RES", "EXT"], *rows])


def _template_rows(runs: dict[str, CrossValidation]) -> Iterator[list[object]]:
    yield ["Set", "Templates", "Rules", "Candidates", "Paper's", "Accuracy", "Paper's"]
    for name, run in runs.items():
        candidates, accuracy = PAPER_TEMPLATES.get(name, ("-", "-"))
        sizes = [
            len(TEMPLATES[name]),
            round(mean(map(len, run.rules))),
            round(mean(run.candidates)),
        ]
        yield [name, *sizes, candidates, f"{100 * run.scores['token'].accuracy():.2f}", accuracy]


def _score_rows(name: str, scores: dict[str, Scores], measures: Iterable[str]) -> list[list]:
    rows = [["", *LABELS]]
    theirs = dict(zip(MEASURES, PAPER_SCORES[name], strict=True))
    for measure in measures:
        rows.append([f"{measure}, paper", *theirs[measure].split()])
        rows += [
            [f"{measure}, {level} level", *_cells(tally, measure)]
            for level, tally in scores[name].items()
        ]
    return rows


def _cells(tally: Tally, measure: str) -> list[str]:
    values = {label: MEASURES[measure](tally, label) for label in LABELS if tally.predicted[label]}
    return [f"{100 * values[label]:.2f}" if label in values else "-" for label in LABELS]


def _table(title: str, rows: Iterable[list]) -> str:
    header, *body = rows
    lines = [
        "| " + " | ".join(map(str, row)) + " |" for row in [header, ["---"] * len(header), *body]
    ]
    return "\n".join([f"## {title}", "", *lines, ""])
