import json
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
import pytest

from benchmarks.timing import CountedNetwork
from metrics_coqe.scoring import exact_quintuple_f1
from runtime_coqe import load_extractor
from runtime_coqe.cache import cached_graphs
from runtime_coqe.folders import SHIPPED

SUITE = Path(__file__).parents[2] / "benchmarks" / "behaviour.jsonl"
TEXTS = [json.loads(line)["text"] for line in SUITE.read_text("utf-8").splitlines()]


def test_int8_agrees_with_pytorch(fast, pipe):
    assert exact_quintuple_f1(fast(TEXTS), pipe(TEXTS)) > 0.95


def test_a_result_does_not_depend_on_the_other_reviews(fast):
    together = dict(zip(TEXTS, fast(TEXTS), strict=True))
    some = random.Random(0).sample(TEXTS, 80)
    assert fast(some) == [together[text] for text in some]
    assert [fast([text])[0] for text in some] == [together[text] for text in some]


@pytest.mark.parametrize("unit", ["<a ", "比", "better than ", "X比Y好，", "G1 beats X2\n"])
def test_a_repetitive_row_costs_the_network_no_more_for_being_longer(unit):
    def batches(repeats):
        extract = load_extractor()
        network = CountedNetwork(extract)
        extract([unit * repeats])
        return len(network.calls)

    assert 0 < batches(8000) <= 2 * batches(800)


def test_windows_that_are_read_once_each_keep_their_own_offsets(fast):
    unit = "新款的油耗比老款低，"
    (record,) = fast([unit * 200])
    assert {one["opinion"]["start"] // len(unit) for one in record["quintuples"]} == set(range(200))


def test_no_product_can_saturate_a_cpu_without_vnni(fast):
    graphs = cached_graphs(SHIPPED, fast.fingerprint)
    tensors = (
        tensor for file in graphs.glob("*.onnx") for tensor in onnx.load(file).graph.initializer
    )
    weights = [
        onnx.numpy_helper.to_array(t) for t in tensors if t.data_type == onnx.TensorProto.INT8
    ]
    assert 0 < 2 * 255 * max(int(np.abs(matrix).max()) for matrix in weights) < 2**15


def test_a_cached_model_runs_without_torch(fast):
    code = (
        "import sys, runtime_coqe;"
        "assert runtime_coqe.load_extractor()(['The K3 is faster than the K5'])[0]['quintuples'];"
        "assert not {'torch', 'transformers'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_unreachable_gold_is_counted_by_reason(fast):
    def gold(start, end, preference="better"):
        roles = dict.fromkeys(("subject", "object", "aspect"))
        return roles | {"opinion": {"start": start, "end": end}, "preference": preference}

    record = {
        "text": "far sharper",
        "quintuples": [gold(4, 11), gold(0, 11), gold(4, 9), gold(0, 3, "COM+")],
    }
    assert fast.unreachable([record | {"quintuples": record["quintuples"][:2]}]) == {
        "its opinion overlaps a shorter one": 1
    }
    assert fast.unreachable([record | {"quintuples": record["quintuples"][2:]}]) == {
        "a span ends inside a word, or beyond the window": 1,
        "the model lacks its preference label": 1,
    }


def test_a_bad_model_or_device_is_named(tmp_path):
    with pytest.raises(ValueError, match="no model folder"):
        load_extractor(tmp_path / "missing")
    with pytest.raises(ValueError, match="lacks config.json"):
        load_extractor(tmp_path)
    with pytest.raises(ValueError, match="cpu, cuda"):
        load_extractor(device="gpu")
    for name in ("config.json", "tokenizer.json"):
        (tmp_path / name).write_bytes((SHIPPED / name).read_bytes())
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(ValueError, match="damaged"):
        load_extractor(tmp_path, backend="torch")
