"""Putting trials to one module, in a process of its own, so that a crash or a hang is only a finding."""

import math
import re
import signal
import subprocess
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from pqsigbench.agent.harness import timed_environment
from pqsigbench.agent.last_words import last_words
from pqsigbench.kat.trials import Trial

SECONDS_TO_START = 60.0
SECONDS_PER_TRIAL = 0.25

_NOT_ASKED = {
    "no-context": "it takes no context string (ctx)",
    "long-context": "a context string of over 255 bytes cannot be passed to it",
    "wrong-key-length": "a key of another length cannot be passed to it",
    "no-message": "sm does not hold msg, which we check and it does not",
    "rejected-long": "a signature above its longest may never reach the library",
    "rejected-short": "a signature so short may never reach the library",
}


class Code(Enum):
    """What stands behind a module. That decides which lengths of a signature get past it."""

    LIBRARY = auto()
    ADAPTER = auto()
    SUBMISSION = auto()
    OURS = auto()


@dataclass(frozen=True)
class Outcome:
    findings: list[str]
    """What went wrong, a sentence for each."""
    answered: list[Trial] = field(default_factory=list)
    """Those that the library itself judged."""
    unasked: list[tuple[Trial, str]] = field(default_factory=list)
    """The others, each with its cause."""
    log: str = ""
    """Of a process that did not reach its end."""
    holds_none: bool = False
    """It accepted nothing at all."""


def put(
    harness: Path, module: Path, algorithm: str, trials: list[Trial], code: Code = Code.LIBRARY
) -> Outcome:
    questions = "".join(f"{_line(trial)}\n" for trial in trials).encode()
    limit = SECONDS_TO_START + SECONDS_PER_TRIAL * len(trials)
    command = [str(harness), "check-signed", "--module", str(module), "--algorithm", algorithm]
    try:
        done = subprocess.run(
            command, input=questions, env=timed_environment(), capture_output=True, timeout=limit, check=False
        )
    except subprocess.TimeoutExpired as expired:
        return _broken_off(f"it did not finish within {limit:.0f} s", expired.stderr or b"", trials)
    if done.returncode < 0:
        return _broken_off(f"it crashed ({signal.strsignal(-done.returncode)})", done.stderr, trials)
    if done.returncode != 0:
        return _broken_off(f"it ended with status {done.returncode}", done.stderr, trials)
    answers = done.stdout.decode(errors="replace").split()
    if len(answers) != len(trials):
        return Outcome([f"it ended after {len(answers)} of {len(trials)} answers"])
    return _judged(list(zip(trials, answers, strict=True)), code)


def _judged(answers: list[tuple[Trial, str]], code: Code) -> Outcome:
    accepted = [_signature_bytes(trial) for trial, answer in answers if answer == "ok"]
    shortest = min(accepted, default=math.inf)
    outcome = Outcome([], holds_none=not accepted)
    for trial, answer in answers:
        if not (cause := _why_unasked(trial, answer, code, shortest)):
            outcome.answered.append(trial)
            if trial.valid != (answer == "ok"):
                outcome.findings.append(f"{trial} was {'rejected' if trial.valid else 'accepted'}")
            continue
        outcome.unasked.append((trial, cause))
        if trial.valid and answer != "no-context":
            outcome.findings.append(f"{trial} does not hold, as {cause}")
    return outcome


def _why_unasked(trial: Trial, answer: str, code: Code, shortest_accepted: float) -> str | None:
    """A module does not tell who refused, so a length counts only where it is sure to reach the library."""
    is_opened_whole = code is Code.SUBMISSION and not (trial.record.detached or trial.record.context)
    if answer in ("rejected-long", "rejected-short") and (code is Code.OURS or is_opened_whole):
        return None
    is_long_enough = trial.valid or code is Code.ADAPTER or _signature_bytes(trial) >= shortest_accepted
    if answer == "rejected-short" and is_long_enough:
        return None
    return _NOT_ASKED.get(answer)


def _signature_bytes(trial: Trial) -> int:
    record = trial.record
    return len(record.signed_message) - len(record.message) * (not record.detached)


def _broken_off(how: str, errors: bytes, trials: list[Trial]) -> Outcome:
    log = errors.decode(errors="replace")
    activity, said = last_words(log)
    said = said.removesuffix(f" while {activity}")
    if judging := re.fullmatch(r"judging line (\d+)", activity):
        activity = f"verifying {trials[int(judging[1]) - 1]}".rstrip(",")
    return Outcome([how + (activity and f" while {activity}") + (said and f": {said}")], log=log)


def _line(trial: Trial) -> str:
    record = trial.record
    parts = (record.public_key, record.message, record.signed_message, record.context)
    return " ".join(["detached"] * record.detached + [part.hex() or "-" for part in parts])
