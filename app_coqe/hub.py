"""Publish the model, the dataset or the metric on a Hugging Face Hub."""

from pathlib import Path
from typing import Annotated, Literal

import typer
from huggingface_hub import CommitOperationAdd, HfApi
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import httpx

import metrics_coqe
import modeling_coqe

SHIPPED_MODEL = Path(modeling_coqe.FOLDER)
METRIC = Path(metrics_coqe.FOLDER)
METRIC_SIBLINGS = ("README.md", "matching.py", "scoring.py", "sentences.py")
# A training folder also holds checkpoints, logs and perhaps private data: name what may leave.
MODEL_FILES = (
    "README.md",
    "config.json",
    "model*.safetensors",
    "model.safetensors.index.json",
    "tokenizer.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
)
# `evaluate` looks for metrics among Spaces.
REPO_TYPES = {"model": "model", "dataset": "dataset", "metric": "space"}


def push(
    kind: Annotated[Literal["model", "dataset", "metric"], typer.Argument(help="What to publish.")],
    repo: Annotated[str, typer.Argument(help="The repository, as owner/name.")],
    folder: Annotated[
        Path | None,
        typer.Option(help="The model or built dataset. Default: the shipped model, or ./coqe."),
    ] = None,
    public: Annotated[bool, typer.Option("--public", help="Let anyone read it.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask about a public dataset.")] = False,
) -> None:
    """Publish the model, the dataset or the metric, privately unless --public is given."""
    owner, _, name = repo.partition("/")
    if not owner or not name:
        raise ValueError(f"Name the repository as owner/name, not {repo!r}")
    if kind == "model":
        files = model_files(folder or SHIPPED_MODEL)
    elif kind == "dataset":
        files = dataset_files(folder or Path("coqe"))
    elif folder:
        raise ValueError("--folder applies to a model or a dataset, not to the metric")
    else:
        files = metric_files(name)
    if kind == "dataset" and public:
        typer.echo("The corpora state no licence: they are not ours to redistribute.", err=True)
        if not yes:
            typer.confirm("Do you have their authors' permission?", abort=True, err=True)
    try:
        url = upload(files, repo, REPO_TYPES[kind], public)
    except httpx.HTTPError as error:
        raise OSError(f"{error}\nCheck the connection, and log in with `hf auth login`.") from None
    print(f"Published {len(files)} files at {url} ({'public' if public else 'private'}).")


def model_files(folder: Path) -> dict[str, Path]:
    code = [path.name for path in SHIPPED_MODEL.glob("*.py")]
    files = {path.name: path for name in (*MODEL_FILES, *code) for path in folder.glob(name)}
    if "config.json" not in files or not any(name.endswith(".safetensors") for name in files):
        raise FileNotFoundError(f"{folder} is not a model: it needs config.json and its weights")
    return files


def dataset_files(folder: Path) -> dict[str, Path]:
    from datasets_coqe.builder import built_files, is_built

    if not is_built(folder):
        raise FileNotFoundError(f"{folder} is not the built dataset: run `coqe data build` first")
    return {path.relative_to(folder).as_posix(): path for path in built_files(folder)}


def metric_files(name: str) -> dict[str, Path]:
    """`evaluate` imports the file that is named after the repository."""
    if "." in name or f"{name}.py" in METRIC_SIBLINGS:
        raise ValueError(f"`evaluate` cannot load a metric named {name!r}: choose another name")
    siblings = {sibling: METRIC / sibling for sibling in METRIC_SIBLINGS}
    return {f"{name}.py": METRIC / "metrics_coqe.py", **siblings}


def upload(files: dict[str, Path], repo: str, repo_type: str, public: bool) -> str:
    api = HfApi()
    additions = [CommitOperationAdd(name, path) for name, path in sorted(files.items())]
    sdk = "static" if repo_type == "space" else None
    try:
        api.create_repo(repo, repo_type=repo_type, private=not public, space_sdk=sdk)
    except HfHubHTTPError:
        if not api.repo_exists(repo, repo_type=repo_type):
            raise
        # Making a repository public would also publish its history, so visibility never changes.
        if api.repo_info(repo, repo_type=repo_type).private == public:
            state, fix = ("private", "leave out") if public else ("public", "add")
            raise ValueError(
                f"{repo} exists and is {state}: {fix} --public, or change that on the Hub"
            ) from None
    api.create_commit(repo, additions, repo_type=repo_type, commit_message="Publish with coqe")
    prefix = "" if repo_type == "model" else f"{repo_type}s/"
    return f"{api.endpoint}/{prefix}{repo}"
