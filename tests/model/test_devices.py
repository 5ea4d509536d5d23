"""The GPU paths, as far as a CPU can follow them."""

from types import SimpleNamespace

import pytest
import torch
from transformers import pipeline

from metrics_coqe.scoring import exact_quintuple_f1
from modeling_coqe import FOLDER, COQEForQuintupleExtraction
from modeling_coqe.torch_network import TorchNetwork
from runtime_coqe import load_extractor
from training_coqe import COQECollator, preprocess
from training_coqe.loop import gpu_precision

TEXTS = ["The K3 is faster than the K5.", "It came on Monday.", "新款比老款安静。"]


def computed_in(extract, model):
    """The dtypes of the encoder's products, and the records."""
    dtypes = set()
    layer = model.encoder.encoder.layer[0].output.dense
    with layer.register_forward_hook(lambda *call: dtypes.add(call[-1].dtype)):
        return dtypes, extract(TEXTS)


@pytest.fixture(scope="module")
def expected():
    return load_extractor(backend="torch")(TEXTS)


@pytest.fixture
def one_gpu(monkeypatch):
    """PyTorch reports a GPU, and a model that is sent there stays on the CPU."""
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    monkeypatch.setattr(COQEForQuintupleExtraction, "to", lambda model, device: model)


@pytest.mark.parametrize(("backend", "dtype"), [("onnx", torch.float16), ("torch", torch.float32)])
def test_cuda_is_half_precision_unless_exact_weights_are_asked_for(
    expected, one_gpu, backend, dtype
):
    extract = load_extractor(device="cuda", backend=backend)
    dtypes, records = computed_in(extract, extract.read.network.model)
    assert dtypes == {dtype} and exact_quintuple_f1(records, expected) == 1


def test_a_gpu_that_is_not_there_is_named(one_gpu):
    with pytest.raises(ValueError, match="no cuda:1"):
        load_extractor(device="cuda:1")


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16, torch.bfloat16])
def test_the_pipeline_computes_in_the_dtype_that_it_is_given(expected, dtype):
    pipe = pipeline("quintuple-extraction", model=FOLDER, trust_remote_code=True, dtype=dtype)
    dtypes, records = computed_in(pipe, pipe.model)
    assert dtypes == {dtype} and exact_quintuple_f1(records, expected) == 1


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_every_head_runs_in_half_precision(every_head, tokenizer, dtype):
    record = every_head.to(dtype).extract(TEXTS[0], tokenizer)
    scores = [one["score"] for one in record["quintuples"] + record["verdicts"]]
    assert record["quintuples"] and record["verdicts"] and all(0 <= one <= 1 for one in scores)


def test_the_large_batches_of_a_gpu_give_the_same_records(expected):
    extract = load_extractor(backend="torch")
    extract.read.network.batch_tokens, extract.read.network.length_step = TorchNetwork.ON_CUDA
    assert extract(TEXTS) == expected


def test_no_graph_leaves_a_tensor_on_the_cpu(every_head, tokenizer, monkeypatch):
    """Fake tensors hold no numbers, but refuse to mix devices, as real ones do."""
    from torch._subclasses.fake_tensor import FakeTensorMode

    calls, run = [], TorchNetwork.run

    def noted(network, graph, **inputs):
        calls.append((graph, {name: torch.as_tensor(one) for name, one in inputs.items()}))
        return run(network, graph, **inputs)

    monkeypatch.setattr(TorchNetwork, "run", noted)
    every_head.extract(TEXTS, tokenizer)
    assert {graph for graph, _ in calls} == {"gate_logits", "tag", "link", "judge"}
    every_head.to("meta")
    with FakeTensorMode(allow_non_fake_inputs=True), torch.no_grad():
        for graph, inputs in calls:
            assert torch.float64 not in {one.dtype for one in inputs.values()}  # MPS has none
            outputs = getattr(every_head, graph)(**{k: v.to("meta") for k, v in inputs.items()})
            assert {one.device.type for one in outputs} == {"meta"}


@pytest.mark.parametrize("dtype", [torch.float16, torch.bfloat16])
def test_a_step_in_mixed_precision_has_finite_gradients(every_head, tokenizer, expected, dtype):
    batch = COQECollator(every_head.config)(preprocess(expected, tokenizer, every_head.config))
    with torch.autocast("cpu", dtype):
        every_head.train()(**batch).loss.backward()
    gradients = [one.grad for one in every_head.parameters() if one.grad is not None]
    assert gradients and all(one.isfinite().all() for one in gradients)


@pytest.mark.parametrize(("generation", "precision"), [(7, "fp16"), (8, "bf16")])
def test_training_takes_bf16_only_where_it_is_native(generation, precision, monkeypatch):
    monkeypatch.setattr(torch.version, "cuda", "12.8")
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "current_device", lambda: 0)
    monkeypatch.setattr(torch.cuda, "_check_bf16_tensor_supported", lambda device: True)
    gpu = SimpleNamespace(major=generation)
    monkeypatch.setattr(torch.cuda, "get_device_properties", lambda device: gpu)
    assert torch.cuda.is_bf16_supported() and gpu_precision() == precision
