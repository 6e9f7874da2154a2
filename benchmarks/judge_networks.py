"""Training for `audit/judge/local/scorer.py`, whose sums these are in PyTorch."""

import numpy as np
import torch

UNITS, EPOCHS, DECAY, DROPOUT = 24, 3, 0.3, 0.2
TARGETS = {"supported": 1.0, "partial": 0.3}
DIRECTIONS = 384


def fitted_weights(reads):
    """Four networks see each state whole, and so see a wrong word. Three see only its main
    directions, and are less swayed by wrong labels. Together they catch more than either."""
    torch.manual_seed(0)
    sample = np.concatenate([read.states for read in reads[::5]]).astype(np.float32)
    centre, spread = sample.mean(axis=0), sample.std(axis=0) + 1e-3
    _, sizes, directions = torch.pca_lowrank(torch.tensor((sample - centre) / spread), DIRECTIONS)
    sizes /= len(sample) ** 0.5
    basis = (directions / (sizes * sizes.mean()).sqrt()).numpy()

    def whole(batch):
        return (np.concatenate([reads[at].states for at in batch]) - centre) / spread

    reduced = [whole([at]) @ basis for at in range(len(reads))]
    fine = _trained(reads, whole, networks=4, size=32, rate=2e-4)
    coarse = _trained(
        reads, lambda batch: np.concatenate([reduced[at] for at in batch]), 3, size=64, rate=1e-3
    )
    coarse["tokens"] = coarse["tokens"] @ basis.T
    joined = {name: np.concatenate([fine[name], coarse[name]]) for name in fine}
    return joined | {"centre": centre, "spread": spread}


def _trained(reads, tokens_of, networks, size, rate):
    words = np.array([read.look.word_signals for read in reads], np.float32)
    mean, spread = words.mean(axis=0), words.std(axis=0)
    shared = torch.tensor(np.column_stack([(words - mean) / spread, np.ones_like(words[:, 0])]))
    targets = torch.tensor([TARGETS.get(read.example.label, 0.0) for read in reads])
    width = tokens_of([0]).shape[1]
    weights = {
        "tokens": torch.randn(networks, UNITS, width) * 0.3 / width**0.5,
        "bias": torch.zeros(networks, UNITS),
        "fault": torch.randn(networks, UNITS) * 0.1,
        "whole": torch.randn(networks, 2 * UNITS + shared.shape[1]) * 0.05,
    }
    weights["whole"][:, -1] = 2.0
    wide, *narrow = (each.requires_grad_() for each in weights.values())
    optimiser = torch.optim.AdamW(
        [
            {"params": [wide], "lr": rate, "weight_decay": DECAY},
            {"params": narrow, "lr": size / 16e3},
        ]
    )
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(reads)).split(size)]
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: 1 - step / len(batches))
    for batch in batches:
        lengths = [len(reads[at].states) for at in batch]
        odds = _log_odds(weights, torch.tensor(tokens_of(batch)), lengths, shared[batch])
        loss = torch.nn.functional.binary_cross_entropy_with_logits(
            odds, targets[batch, None].expand_as(odds)
        )
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    fitted = {name: each.detach().numpy() for name, each in weights.items()}
    of_words = fitted["whole"][:, 2 * UNITS : -1]
    of_words /= spread
    fitted["whole"][:, -1] -= of_words @ mean
    return fitted


def _log_odds(weights, tokens, lengths, shared):
    units = torch.relu(torch.einsum("td,khd->tkh", tokens, weights["tokens"]) + weights["bias"])
    units = torch.nn.functional.dropout(units, DROPOUT)
    units = torch.nn.utils.rnn.pad_sequence(units.split(lengths), batch_first=True)
    counts = torch.tensor(lengths)[:, None, None]
    padding = torch.arange(units.shape[1])[None, :, None] >= counts
    faults = (units * weights["fault"]).sum(dim=3).masked_fill(padding, -1e9)
    attended = (units * faults.softmax(dim=1)[..., None]).sum(dim=1)
    shared = shared[:, None].expand(-1, attended.shape[1], -1)
    signals = [units.sum(dim=1) / counts, attended, shared]
    return (torch.cat(signals, dim=2) * weights["whole"]).sum(dim=2) - faults.logsumexp(dim=1)
