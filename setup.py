from setuptools import find_packages, setup

EXTRAS = {
    "baselines": ["python-crfsuite>=0.9.11", "scikit-learn>=1.5"],
    "bi": ["nltk>=3.9.1", "rjieba>=0.2.2"],
    "dask": ["dask[distributed]>=2025.1"],
}
DATA_SUFFIXES = "css html js json md npz safetensors toml tsv txt"
DEVELOPMENT = [
    "hypothesis",
    "import-linter",
    "mypy",
    "playwright",
    "psutil",
    "pytest",
    "ruff",
    "setuptools>=77",
]

setup(
    name="coqe",
    version="0.1.0",
    description="Find comparisons in English and Chinese product reviews",
    license="Apache-2.0",
    python_requires=">=3.11",
    packages=[*find_packages(include=["*_coqe", "*_coqe.*"]), "training_coqe.recipes"],
    package_dir={"training_coqe.recipes": "recipes"},
    package_data={"": [f"**/*.{suffix}" for suffix in DATA_SUFFIXES.split()]},
    # The tests of each library passed on its lowest version here.
    install_requires=[
        "accelerate>=1.16",
        "chardet>=7.8",
        "datasets>=5.2",
        "evaluate>=0.4.6",
        "filelock>=3.16",
        "huggingface_hub>=2.9",
        "jinja2>=3.1",
        "numpy>=2",
        "onnx>=1.18",
        "onnxruntime>=1.32",
        "opencc>=1.1.9",
        "pyarrow>=24",
        "python-calamine>=0.12",
        "pytorch-crf>=0.7.2",
        "rapidfuzz>=3",
        "regex>=2025.10.22",
        "safetensors>=0.8",
        "scipy>=1.13",
        "tokenizers>=0.23.1,<1",
        "torch>=2.13,<2.15",
        "tqdm>=4.66.3",
        "transformers>=5.27,<6",
        "typer>=0.19",
        "xlsxwriter>=3.3.5",
    ],
    extras_require={**EXTRAS, "dev": DEVELOPMENT + sum(EXTRAS.values(), [])},
    entry_points={"console_scripts": ["coqe = app_coqe.cli:main"]},
)
