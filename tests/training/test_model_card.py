import pytest
from huggingface_hub import ModelCard

from modeling_coqe import COQEConfig
from training_coqe.model_card import Tuning, model_card
from training_coqe.provenance import earlier_runs, this_run
from training_coqe.recipe import Recipe
from training_coqe.sources import Data, Pool

FORMAT_1_CARD = """\
# coqe model `first`

## Training

The `anchored` method, over `some/encoder`{continued}, with 8 layers.
It trained for 6 epochs with seed 0, in 71 minutes on 1 CPU core (AMD EPYC).

| Source | Sentences | Origin |
|---|---|---|
| car | 2,263 | COQE corpus, labelled by Liu, Xia and Yu (2021); it states no licence |

| Data | Sentence accuracy | Element F1 | Quintuple F1, exact | proportional | binary |
|---|---|---|---|---|---|
| car | 97.2 | 71.9 | 45.8 | 59.8 | 60.7 |
"""
RECORDS = [{"text": "It is better than mine."}] * 3
DATA = Data([Pool("ele", "mine", RECORDS)], {}, [Pool("judged", "a model's", RECORDS[:2])])


def continue_from(folder, name, tuning=None, on_reviews=None):
    """Saves a config as a run of two minutes would, and gives its card."""
    config = COQEConfig.from_pretrained(folder)
    run = this_run(Recipe(name, start_from=str(folder)), DATA, 120, "a CPU")
    config.training_runs = [*earlier_runs(config, str(folder)), run]
    config.save_pretrained(folder)
    return ModelCard(model_card(config, {}, on_reviews or {}, tuning or Tuning("dev")))


@pytest.fixture
def folder(tmp_path):
    COQEConfig(base_encoder="some/encoder", format_version=1).save_pretrained(tmp_path)
    return tmp_path


def test_sources_and_minutes_are_carried_on_from_a_card_of_format_1(folder):
    (folder / "README.md").write_text(FORMAT_1_CARD.format(continued=""))
    continue_from(folder, "second")
    (folder / "README.md").unlink()
    card = continue_from(folder, "third")
    assert "| car | 2,263 sentences | COQE corpus" in card.text and "97.2" not in card.text
    assert card.text.count("| ele | 3 sentences | mine |\n| judged | 2 passages |") == 2
    assert "75 minutes in all." in card.text and "not recorded" not in card.text
    assert (card.data.language, card.data.license) == (["en", "zh"], "unknown")
    assert (card.data.base_model, card.data.pipeline_tag) == (
        "some/encoder",
        "token-classification",
    )


@pytest.mark.parametrize(
    "card",
    [None, "Mine.", FORMAT_1_CARD.format(continued=", continued from an earlier coqe model")],
)
def test_runs_of_no_record_are_owned_up_to(folder, card):
    if card:
        (folder / "README.md").write_text(card)
    text = continue_from(folder, "next").text
    assert "sources were not recorded" in text and "besides the runs of no record" in text


def test_a_folder_or_a_files_name_is_not_taken_for_metadata(folder):
    COQEConfig(base_encoder=str(folder / "private")).save_pretrained(folder)
    card = continue_from(folder, "next")
    assert card.data.base_model is None and str(folder) not in card.content
    assert card.data.language == ["en"]


def test_the_card_says_what_chose_the_threshold(folder):
    assert "(0.2) was set by the recipe" in continue_from(folder, "a", Tuning("recipe")).text
    text = continue_from(folder, "b", Tuning("reviews"), {"verdict F1": 0.5}).text
    assert "(0.2) was chosen on the held-out reviews" in text and "| verdict F1 | 50.0 |" in text
