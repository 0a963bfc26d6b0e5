"""Trains the reader that ships with examsmith: `python -m training.train [FOLDER]`. See docs/handwriting.md.

It learns from synthetic strokes, and from the digits of the training group of writers in FOLDER/mnist.npz.
MNIST is by Yann LeCun, Corinna Cortes and Christopher Burges, from NIST's forms, with the writers' ids from QMNIST.
Its licence is usually given as CC BY-SA 3.0.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
import torch
from torch.nn import functional

from benchmarks.real_hands import DEFAULT_FOLDER, group_of
from examsmith.scanning.decoding import SYMBOLS
from examsmith.scanning.shipped_reader import HEIGHT, MODEL
from training.network import PIXELS_A_STEP, Network, export
from training.samples import Sample, make_sample

BATCH = 32
_NEW_BATCHES_A_ROUND = 64


def training_digits(folder: Path) -> dict[str, list[np.ndarray]]:
    """Return the pictures of each digit by MNIST's training group."""
    data, digits = np.load(folder / "mnist.npz"), defaultdict(list)
    for writer, label, image in zip(data["writer"], data["label"], data["image"], strict=True):
        if group_of("mnist", writer) == "train":
            digits[str(label)].append(image)
    return dict(digits)


def batches(rng: np.random.Generator, digits: dict[str, list[np.ndarray]]) -> Iterator[list[Sample]]:
    """Yield batches for ever. Making a sample is as slow as learning from it, so each is used in two rounds."""
    earlier = []
    while True:
        new = [make_sample(rng, digits) for _ in range(BATCH * _NEW_BATCHES_A_ROUND)]
        # Lines of about one width share a batch, so that little of it is padding.
        samples = sorted(earlier + new, key=lambda sample: sample.line.shape[1] * rng.uniform(0.8, 1.2))
        for start in rng.permutation(range(0, len(samples), BATCH)):
            yield samples[start : start + BATCH]
        earlier = new


def loss_on(network: Network, batch: list[Sample], rng: np.random.Generator) -> torch.Tensor:
    """Return the CTC loss of the lines that can be read, plus the loss of the two flags."""
    width = -(-max(sample.line.shape[1] for sample in batch) // 8) * 8
    lines = np.zeros((len(batch), 1, HEIGHT, width), np.float32)
    for line, sample in zip(lines, batch, strict=True):
        x = rng.integers(width - sample.line.shape[1] + 1)
        line[0, :, x : x + sample.line.shape[1]] = sample.line
    steps, flags = network(torch.from_numpy(lines).contiguous(memory_format=torch.channels_last))
    texts = [sample.text or "" for sample in batch]
    reading = functional.ctc_loss(
        steps.log_softmax(dim=2).transpose(0, 1),
        torch.tensor([SYMBOLS.index(symbol) for symbol in "".join(texts)], dtype=torch.long),
        [width // PIXELS_A_STEP] * len(batch),
        [len(text) for text in texts],
        reduction="none",
        zero_infinity=True,
    )
    truth = torch.tensor([(sample.is_struck_out, sample.text is None) for sample in batch], dtype=torch.float32)
    return (reading * (1 - truth[:, 1])).mean() + 2 * functional.binary_cross_entropy_with_logits(flags, truth)


def train(folder: Path, steps: int, seed: int) -> Network:
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    network = Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, total_steps=steps, pct_start=0.1)
    losses = []
    for step, batch in zip(range(1, steps + 1), batches(rng, training_digits(folder)), strict=False):
        loss = loss_on(network, batch, rng)
        optimiser.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5)
        optimiser.step()
        schedule.step()
        losses.append(loss.item())
        if step % 250 == 0:
            print(f"step {step}: loss {np.mean(losses[-250:]):.3f} after {time.process_time():.0f} s", flush=True)
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=DEFAULT_FOLDER)
    parser.add_argument("--steps", type=int, default=12000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, default=MODEL)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    export(train(arguments.folder, arguments.steps, arguments.seed), arguments.output)


if __name__ == "__main__":
    main()
