"""Times the crate and PyTorch in turns on the same model, and prints a table. Needs torch and transformers."""

import json
import subprocess
import time
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel

MODEL = "HuggingFaceTB/SmolLM2-135M"
REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
TURNS = 5
RUNS = 3
CASES = {
    "One text": [
        (
            "The harbour froze early that winter, and the ferries stopped running before the last of the apples "
            "had been picked. Those who stayed on the island mended their nets, counted their candles and waited "
            "for the morning when the ice would groan, break apart and drift slowly out to sea again."
        )
    ],
    "Eight rival readings": [
        f"We should all take {first} in the small things that {second} our days."
        for first in ("joy", "job", "jog", "jot")
        for second in ("fill", "kill")
    ],
}


def time_crate(texts: list[str]) -> dict[str, float]:
    command = ["cargo", "run", "-q", "--release", "-p", "cryptkicker-deep", "--example", "speed", str(RUNS)]
    output = subprocess.check_output(command, input="\n".join(texts), text=True, cwd=Path(__file__).parent)
    times: dict[str, float] = json.loads(output)
    return times


@torch.inference_mode()
def time_torch(model: PreTrainedModel, rows: list[list[int]]) -> float:
    batch = torch.nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        model(batch, use_cache=False).logits.log_softmax(-1)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    models = [
        AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION, dtype=dtype)
        for dtype in (torch.float32, torch.bfloat16)
    ]
    print("| Texts | Tokens | Time (ms) | Tokens a second | PyTorch float32 | Ratio | PyTorch bfloat16 | Ratio |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    first_scores = []
    for name, texts in CASES.items():
        rows = [[tokenizer.eos_token_id, *tokenizer.encode(text)] for text in texts]
        tokens = sum(map(len, rows))
        turns = []
        for _ in range(TURNS):
            crate = time_crate(texts)
            first_scores.append(crate["first"])
            turns.append([crate["best"], *(time_torch(model, rows) for model in models)])
        ours, *theirs = map(min, zip(*turns, strict=True))
        baselines = " | ".join(f"{tokens / best:.0f} | {best / ours:.2f}×" for best in theirs)
        print(f"| {name} | {tokens} | {ours * 1000:.0f} | {tokens / ours:.0f} | {baselines} |")
    print(f"\nLoading and the first score: {min(first_scores):.2f} to {max(first_scores):.2f} s")


if __name__ == "__main__":
    main()
