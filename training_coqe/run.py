"""A whole training run: from a recipe and its data to a model folder."""

from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from statistics import mean
from typing import Any

import torch
from accelerate import Accelerator
from accelerate.utils import set_seed

from metrics_coqe.scoring import score
from modeling_coqe.extraction import Extractor
from modeling_coqe.modeling_coqe import COQEForQuintupleExtraction
from modeling_coqe.records import Record
from modeling_coqe.settings import UNUSED_GATE
from modeling_coqe.torch_network import torch_extractor

from .building import build_model
from .calibration import (
    Pairs,
    above,
    audible_threshold,
    best_threshold,
    fit_calibration,
    is_exact,
    is_large,
)
from .checkpoints import Checkpoint
from .epochs import Epochs
from .exits import set_exits
from .features import make_examples
from .loop import Loop, make_accelerator
from .model_card import Scores, Tuning, model_card
from .own_answers import own_answers
from .pairing import fit_classifiers, stage_one_quadruples
from .passage_scoring import verdict_scores
from .provenance import earlier_runs, this_run
from .recipe import Recipe
from .sources import Data
from .substance import says_the_same, substance_f1
from .tokenizer_files import finish_tokenizer

_UNFITTED = [0.2] * 6 + [-3.0]
"""Ranks by all decisions alike, which is enough to choose an epoch."""


@dataclass(frozen=True)
class Outcome:
    before: Scores | None
    """Dev scores of the model that the run started from, if it started from one."""
    after: Scores


@dataclass(frozen=True)
class Run:
    model: COQEForQuintupleExtraction
    tokenizer: Any
    data: Data
    accelerator: Accelerator

    def extractor(self, as_corpus: bool = False) -> Extractor:
        return torch_extractor(self.model, self.tokenizer, as_corpus)

    def predict(
        self, records: list[Record], threshold: float | None = None, as_corpus: bool = True
    ) -> list[Record]:
        extractor = self.extractor(as_corpus)
        extractor.settings = replace(extractor.settings, verdicts=False)
        with self.accelerator.autocast():
            return extractor([record["text"] for record in records], False, threshold)

    def dev_scores(self) -> Scores:
        return {name: score(self.predict(gold), gold) for name, gold in self.data.dev.items()}

    def candidates(self) -> Pairs:
        return [(self.predict(gold, 0), gold) for gold in self.data.dev.values()]

    def judge(self) -> float:
        """The paper's method trains stage 1 alone here, so its unfiltered elements are judged.

        So are those of a small dev set, whose few whole quintuples would rank epochs by luck.
        """
        pairs, key, threshold = self.candidates(), "exact_element_f1", 0.0
        if self.model.config.method == "anchored" and is_large(pairs):
            key, threshold = "exact_quintuple_f1", best_threshold(pairs)
        elif not any(self.model.config.element_loss_weights):
            key = "sentence_accuracy"
        scores = [score(above(found, threshold), gold)[key] for found, gold in pairs]
        named = (f"{name} {100 * f1:.1f}" for name, f1 in zip(self.data.dev, scores, strict=True))
        self.accelerator.print(
            f"Choosing the epoch, dev {key} at threshold {threshold:g}:", *named, flush=True
        )
        on_reviews = self.review_scores()
        for name, figure in on_reviews.items():
            self.accelerator.print(f"Held-out reviews, {name}: {100 * figure:.1f}", flush=True)
        return mean([mean(scores), *on_reviews.values()])

    def review_scores(self) -> dict[str, float]:
        figures = {}
        if gold := self.data.dev_reviews:
            found = self.predict(gold, 0, as_corpus=False)
            threshold = best_threshold([(found, gold)], substance_f1)
            figures["quintuple F1 in substance"] = substance_f1(above(found, threshold), gold)
        if self.data.dev_passages:
            with self.accelerator.autocast():
                verdicts = verdict_scores(self.extractor(), self.data.dev_passages)
            figures["verdict F1"] = verdicts["f1"]
        return figures


def train(recipe: Recipe, data: Data, output: Path) -> Outcome | None:
    """Returns None in all but the main process. The same call resumes a run that was stopped."""
    checkpoint = Checkpoint(output, recipe, data)
    accelerator = make_accelerator()
    set_seed(recipe.seed)
    run = Run(*build_model(recipe, data), data, accelerator)
    config = run.model.config
    earlier = earlier_runs(config, recipe.start_from)
    inherited = {name: getattr(config, name) for name in UNUSED_GATE}
    config.update(UNUSED_GATE)
    has_flag = config.verdicts and any(pool.as_corpus for pool in data.train)
    config.corpus_calibration = (config.corpus_calibration or _UNFITTED) if has_flag else None
    if config.verdicts and recipe.start_from and not data.passages:
        data = replace(data, passages=[own_answers(run.extractor(), data)])
    loop = Loop(run.model, recipe, accelerator)
    before = run.dev_scores() if recipe.start_from else None
    progress = loop.run(Epochs(data, recipe, run.extractor().tokenize), run.judge, checkpoint)
    accelerator.end_training()
    if not accelerator.is_main_process:
        return None
    set_seed(recipe.seed)
    if run.model.config.method == "anchored":
        tuning = _calibrate(run, recipe)
        if has_flag:
            _calibrate_as_corpus(run)
        if recipe.exits:
            with accelerator.autocast():
                config.update(set_exits(run.model, run.extractor(), data, recipe.seed, inherited))
        config.update({name: recipe.model[name] for name in UNUSED_GATE.keys() & recipe.model})
    else:
        _train_later_stages(run)
        tuning = Tuning("recipe" if "threshold" in recipe.model else "kept")
    after = run.dev_scores()
    this = this_run(recipe, data, progress.seconds, _hardware(accelerator))
    config.training_runs = [*earlier, this]
    weights = run.model.state_dict()
    if recipe.half_precision_file:
        weights = {name: tensor.half() for name, tensor in weights.items()}
    run.model.save_pretrained(output, state_dict=weights)
    run.tokenizer.save_pretrained(output)
    finish_tokenizer(output)
    card = model_card(config, after, run.review_scores(), tuning)
    (output / "README.md").write_text(card, "utf-8")
    checkpoint.discard()
    return Outcome(before, after)


def _calibrate(run: Run, recipe: Recipe) -> Tuning:
    """On real reviews where there are some, because half of a corpus compares and they do not."""
    config, reviews = run.model.config, run.data.dev_reviews
    # A model that is judged on a corpus alone is for its exact F1, and loses points to the other.
    is_right = is_exact if recipe.data and not reviews else says_the_same
    with run.accelerator.autocast():
        dev = reviews or chain(*run.data.dev.values())
        calibration = fit_calibration(run.extractor(), dev, is_right)
    config.calibration = calibration or config.calibration
    fitted = ("reviews" if reviews else "dev") if calibration else "kept"
    if "threshold" in recipe.model:
        return Tuning("recipe", fitted)
    if reviews:
        config.threshold = best_threshold(
            [(run.predict(reviews, 0, as_corpus=False), reviews)], substance_f1
        )
        return Tuning("reviews", fitted)
    pairs, kept = run.candidates(), config.threshold
    config.threshold = best_threshold(pairs) if is_large(pairs) else audible_threshold(pairs, kept)
    return Tuning("dev" if is_large(pairs) or config.threshold != kept else "kept", fitted)


def _calibrate_as_corpus(run: Run) -> None:
    config, dev = run.model.config, chain(*run.data.dev.values())
    with run.accelerator.autocast():
        calibration = fit_calibration(run.extractor(as_corpus=True), dev, is_exact)
    config.corpus_calibration = calibration  # with none, the flag is not used
    config.corpus_threshold = best_threshold(run.candidates())


def _train_later_stages(run: Run) -> None:
    extractor = run.extractor()
    train = make_examples(chain(*(pool.records for pool in run.data.train)), extractor.tokenize)
    dev = make_examples(chain(*run.data.dev.values()), extractor.tokenize)
    with run.accelerator.autocast():
        found = [
            list(stage_one_quadruples(extractor.read.network, some, run.model.config.preferences))
            for some in (train, dev)
        ]
    fit_classifiers(
        run.model.linker, found[0], found[1], sum(len(example.quintuples) for example in dev)
    )


def _hardware(accelerator: Accelerator) -> str:
    if accelerator.device.type == "cuda":
        return f"{accelerator.num_processes} × {torch.cuda.get_device_name()}"
    cores = accelerator.num_processes * torch.get_num_threads()
    return f"{cores} CPU core{'s' * (cores > 1)} ({torch.cpu.get_capabilities()['cpu_name']})"
