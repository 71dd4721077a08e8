"""Prints the figures in real.rs, as the reference implementation gives them. Needs torch and transformers."""

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

MODEL = "HuggingFaceTB/SmolLM2-135M"
REVISION = "93efa2f097d58c2a74874c7e644dbc9b0cee75a2"
TEXTS = [
    "Take joy in the work of your hands.",
    "Take job in the work of your hands.",
    "Take joy in the wor",
    "The harbour froze early that winter, and the ferries stopped runn",
    "El niño comió más de 12 manzanas en el café",
    "Утро вечера мудренее",
    "A",
]


@torch.inference_mode()
def main() -> None:
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = AutoModelForCausalLM.from_pretrained(MODEL, revision=REVISION, dtype=torch.float32)
    every = list(range(len(tokenizer)))
    spellings = tokenizer.convert_ids_to_tokens(every)
    breaks = torch.tensor([not tokenizer.decode([token])[:1].isalpha() for token in every])
    for text in TEXTS:
        tokens = tokenizer.encode(text, add_special_tokens=False)
        logs = model(torch.tensor([[tokenizer.eos_token_id, *tokens]])).logits[0].double().log_softmax(-1)
        steps = logs[range(len(tokens)), tokens]
        completions = torch.tensor([spelling.startswith(spellings[tokens[-1]]) for spelling in spellings])
        whole = steps.sum() + logs[-1, breaks].logsumexp(0)
        cut_short = steps[:-1].sum() + logs[-2, completions].logsumexp(0)
        print(f'("{text}", {whole:.4f}, {cut_short:.4f}),')


if __name__ == "__main__":
    main()
