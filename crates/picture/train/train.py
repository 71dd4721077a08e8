"""Trains the reader of print: train.py FOLDER, where FOLDER keeps the fonts.

It needs npm, torch, numpy, pillow and fonttools, and writes ../src/print/reader.bin.
"""

import random
import subprocess
import sys
import tarfile
from pathlib import Path

import numpy as np
import torch
from lines import CHARACTERS, HEIGHT, Face, line
from torch import nn

HERE = Path(__file__).parent
VERSION = "5.2"
STEPS, LINES, RATE = 14_000, 16, 4e-3
# The share of lines that have no Latin letters.
OTHERS = 0.06
# Each layer's channels, the rows and the columns that it looks at, and those that are then pooled.
LAYERS = [
    (16, (3, 3), (2, 2)),
    (48, (3, 3), (2, 1)),
    (160, (HEIGHT // 4, 3), (1, 1)),
    (160, (1, 5), (1, 1)),
    (160, (1, 5), (1, 1)),
]


def faces(folder: Path) -> list[list[Face]]:
    """Those of each family."""
    families = []
    for entry in (
        word for row in (HERE / "fonts.txt").read_text().splitlines() if row[0] != "#" for word in row.split()
    ):
        family, _, script = entry.partition(":")
        if not (folder / family).exists():
            packed = subprocess.check_output(
                ["npm", "pack", "--silent", f"@fontsource/{family}@~{VERSION}"], cwd=folder, text=True
            )
            with tarfile.open(folder / packed.strip()) as archive:
                archive.extractall(folder / family, filter="data")
        styles = ["400-normal"] * 3 + ["300-normal", "700-normal", "400-italic"]
        paths = (
            folder / family / "package" / "files" / f"{family}-{script or 'latin'}-{style}.woff" for style in styles
        )
        own = {path: Face(path, not script) for path in set(paths) if path.exists()}
        families.append(
            [face for path, face in sorted(own.items()) for _ in range(3 if "400-normal" in path.name else 1)]
        )
    return families


def network() -> nn.Sequential:
    layers: list[nn.Module] = []
    before = 1
    for channels, (rows, columns), pooled in LAYERS:
        convolution = nn.Conv2d(
            before, channels, (rows, columns), padding=(rows % 2 * (rows // 2), columns // 2), bias=False
        )
        layers += [
            convolution,
            *([nn.MaxPool2d(pooled)] if pooled != (1, 1) else []),
            nn.BatchNorm2d(channels),
            nn.ReLU(),
        ]
        before = channels
    # The first class is for what lies between two characters.
    return nn.Sequential(*layers, nn.Conv2d(before, 1 + len(CHARACTERS), 1))


def save(model: nn.Sequential, path: Path) -> None:
    """For each channel of each layer: a scale and a bias, and a byte for each weight, by row, column and input."""
    convolutions = [layer for layer in model if isinstance(layer, nn.Conv2d)]
    norms = [layer for layer in model if isinstance(layer, nn.BatchNorm2d)]
    with path.open("wb") as file, torch.no_grad():
        for number, convolution in enumerate(convolutions):
            weights = convolution.weight.permute(0, 2, 3, 1).flatten(1)
            scales, biases = weights.abs().amax(1) / 127, convolution.bias
            rounded = (weights / scales[:, None]).round().to(torch.int8)
            if number < len(norms):
                gains = norms[number].weight / (norms[number].running_var + norms[number].eps).sqrt()
                # The reader pools after it scales, which is the same only if no gain turns the order round.
                assert number > 1 or bool((gains > 0).all())
                scales, biases = scales * gains, norms[number].bias - norms[number].running_mean * gains
            for scale, bias, row in zip(scales, biases, rounded, strict=True):
                file.write(np.array([scale, bias], "<f4").tobytes() + row.numpy().tobytes())


def main() -> None:
    random.seed(1)
    np.random.seed(1)
    torch.manual_seed(1)
    families = [family for family in faces(Path(sys.argv[1])) if family]
    weights = [
        1 if family[0].is_latin else OTHERS * len(families) / sum(not it[0].is_latin for it in families)
        for family in families
    ]
    model = network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.03, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=STEPS, pct_start=0.08)
    mean = 4.0
    for step in range(STEPS):
        pictures, texts = zip(
            *(line(random.choice(it)) for it in random.choices(families, weights, k=LINES)), strict=True
        )
        with torch.autocast("cpu", torch.bfloat16):
            scores = model(torch.from_numpy(np.stack(pictures))[:, None].contiguous(memory_format=torch.channels_last))
        scores = scores[:, :, 0].permute(2, 0, 1).float().log_softmax(2)
        targets = torch.tensor([1 + CHARACTERS.index(mark) for mark in "".join(texts)])
        loss = nn.functional.ctc_loss(scores, targets, [len(scores)] * LINES, list(map(len, texts)), zero_infinity=True)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 2.0)
        optimiser.step()
        schedule.step()
        mean += (loss.item() - mean) / 100
        if (step + 1) % 250 == 0:
            print(step + 1, f"{mean:.3f} nats a character", flush=True)
            save(model, HERE.parent / "src" / "print" / "reader.bin")


if __name__ == "__main__":
    main()
