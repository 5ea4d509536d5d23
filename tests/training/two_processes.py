"""Run under torch.distributed.run: trains, then saves each process's own weights."""

import sys
from pathlib import Path

from safetensors.torch import save_file

from modeling_coqe.torch_network import torch_extractor
from training_coqe.building import build_model
from training_coqe.epochs import Epochs
from training_coqe.loop import Loop, make_accelerator
from training_coqe.recipe import load_recipe
from training_coqe.sources import load_data

recipe, data_dir, output = load_recipe(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3])
accelerator, data = make_accelerator(), load_data(recipe, data_dir)
assert accelerator.num_processes == 2
model, tokenizer = build_model(recipe, data)
batches = Epochs(data, recipe, torch_extractor(model, tokenizer).tokenize).batches(0)
loop = Loop(model.train(), recipe, accelerator)
save_file(model.state_dict(), output / f"start-{accelerator.process_index}.safetensors")
no_comparison = [example for batch in batches for example in batch if not example.comparative][:4]
for batch in (batches[0], no_comparison, batches[1][:1], batches[2]):
    loop.step(batch, 0.5)
save_file(model.state_dict(), output / f"end-{accelerator.process_index}.safetensors")
accelerator.end_training()
