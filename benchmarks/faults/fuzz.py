"""Coverage-guided fuzzing of the parsers of answers, conversations, pages and dockets.

    pip install atheris
    python -m benchmarks.faults.fuzz [SECONDS] [TARGET...]

Each target runs in a process of its own for SECONDS of CPU time, from the inputs of `samples.py`.
A crash is any error but an `InputError`, a broken promise about the result, or an input that
takes over 10 s. The run goes on after one, and the first input of each kind is kept.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path

TARGETS = (
    "answers",
    "prose",
    "pasted",
    "exports",
    "saved_pages",
    "printed",
    "pages",
    "dockets",
    "client_lists",
)
SLOW_SECONDS = 10
_MUTANTS = (None, True, -1, 0, 1, 2**70, 1.5, "", " ", "\ud800", "\0", [], {}, [[]], [None], [0])


def mutate_json(data: bytes, size: int, seed: int, mutate: Callable[[bytes, int], bytes]) -> bytes:
    """Changes one value and keeps the syntax, which byte flips would nearly always break."""
    dice = random.Random(seed)
    try:
        root = [json.loads(data)]
    except (ValueError, RecursionError):
        return mutate(data, size)
    places, holders = [], [root]
    for holder in holders:
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            places.append((holder, key))
            holders += [holder[key]] if isinstance(holder[key], dict | list) else []
    (holder, key), (other, other_key) = dice.choice(places), dice.choice(places)
    value, move = holder[key], dice.random()
    if isinstance(value, str) and move < 0.6:
        holder[key] = mutate(value.encode(errors="replace") or b" ", 2000).decode(errors="replace")
    elif isinstance(value, int) and move < 0.6:
        holder[key] = value + dice.randint(-40, 40)
    elif move < 0.8:
        holder[key] = dice.choice(_MUTANTS)
    elif isinstance(holder, dict) and move < 0.9:
        holder[mutate(key.encode(errors="replace") or b" ", 30).decode(errors="replace")] = value
    else:
        holder[key] = json.loads(json.dumps(other[other_key]))
    return json.dumps(root[0]).encode()[:size]


def fuzz(name: str, seconds: int, folder: Path) -> None:
    import atheris

    with atheris.instrument_imports(include=["grounds_pipeline"]):
        from benchmarks.faults import samples, targets
        from grounds_pipeline.audit.engines.conversations import printed, web_page  # noqa: F401

    corpus = folder / name
    corpus.mkdir()
    for number, sample in enumerate(getattr(samples, name)()):
        (corpus / f"sample-{number}").write_bytes(sample)
    target, crashes, runs, end = getattr(targets, name), set(), 0, time.process_time() + seconds

    def one(data: bytes) -> None:
        nonlocal runs
        runs, began = runs + 1, time.process_time()
        try:
            target(data)
            if time.process_time() - began > SLOW_SECONDS:
                raise TimeoutError
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (kind := (type(error), frame.filename, frame.lineno)) not in crashes:
                crashes.add(kind)
                kept = folder / f"crash-{name}-{len(crashes)}"
                kept.write_bytes(data)
                print(f"{kept}\n{traceback.format_exc()}", flush=True)
        if time.process_time() > end:
            grown = len(list(corpus.iterdir()))
            print(f"{name}: {runs:,} runs, {grown:,} inputs kept, {len(crashes)} kinds of crash")
            sys.stdout.flush()
            os._exit(bool(crashes))  # libFuzzer's own limit is on the wall clock.

    def by_value(data: bytes, size: int, seed: int) -> bytes:
        return mutate_json(data, size, seed, atheris.Mutate)

    longest = 40_000 if name == "printed" else 12_000
    flags = ["-seed=1", f"-max_len={longest}", "-timeout=120", f"-artifact_prefix={folder}/"]
    mutator = {"custom_mutator": by_value} if name in ("answers", "exports") else {}
    atheris.Setup([sys.argv[0], str(corpus), *flags], one, **mutator)
    atheris.Fuzz()


def main(seconds: str = "180", *names: str) -> int:
    folder, failed = Path(tempfile.mkdtemp(prefix="grounds-fuzz-")), False
    for name in names or TARGETS:
        call = f"from {__spec__.name} import *; fuzz({name!r}, {int(seconds)}, Path(sys.argv[1]))"
        with (folder / f"{name}.log").open("wb") as log:
            done = subprocess.run([sys.executable, "-c", call, folder], stderr=log, check=False)
        failed |= bool(done.returncode)
    print(f"{'Crashes' if failed else 'No crash'}. The inputs and logs are in {folder}")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
