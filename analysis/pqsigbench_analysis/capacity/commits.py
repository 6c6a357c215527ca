"""The rows of `consensus.csv`: what each implementation's commit costs on the chains that have validators."""

import math
from collections.abc import Iterator, Mapping

from pqsigbench_analysis.capacity import consensus
from pqsigbench_analysis.capacity.candidates import Candidates
from pqsigbench_analysis.capacity.chains import Chain
from pqsigbench_analysis.capacity.limits import SECONDS_PER_YEAR
from pqsigbench_analysis.capacity.transactions import on_the_wire
from pqsigbench_analysis.tables.columns import Row
from pqsigbench_analysis.tables.times import Time

_REFERENCES = {"ed25519": "ed25519", "bls": "bls12-381"}


def consensus_rows(candidates: Candidates, chains: Mapping[str, Chain]) -> Iterator[Row]:
    for scenario, chain in chains.items():
        rows = list(_commits(candidates, chain))
        for row in rows:
            if chain.vote_scheme in (None, row["scheme"]):
                yield row | _against_references(row, rows) | {"scenario": scenario}


def _commits(candidates: Candidates, chain: Chain) -> Iterator[Row]:
    if not consensus.voters(chain):
        return
    # Each implementation votes in turn. A chain's own vote scheme need not be one that may sign transactions.
    if chain.vote_scheme:
        chain = chain.but(vote_scheme=None, min_security_level=None, accepted_schemes=None)
    for subject, candidate in candidates.entrants(chain):
        commit, signature = candidate.commit(chain), on_the_wire(chain, candidate.sizes).mean_signature_bytes
        # The fewest voters whose signatures take more bytes than the proof that replaces them.
        smaller_from = math.floor(chain.aggregate_proof_bytes / signature) + 1
        as_found = candidates.of(subject, chain.but(time=Time.AS_FOUND)) or candidate
        disturbed = commit.method in candidate.parts[subject["scheme"]].as_found
        blocks_per_second = consensus.blocks_per_second(chain, consensus.rounds_of(chain, commit))
        yield subject | {
            "time": Time.AS_FOUND if disturbed else candidate.time,
            "validators": chain.validators,
            "voters": consensus.voters(chain),
            "method": commit.method,
            "commit_bytes": commit.bytes,
            "commit_ns": commit.seconds * 1e9,
            "as_found_ns": as_found.commit(chain).seconds * 1e9,
            "checks_per_block": consensus.checks_per_block(chain),
            "can_vote": commit.can_vote,
            "core_share": commit.all_seconds * blocks_per_second,
            "vote_mbit_per_s": consensus.vote_bytes_per_second(chain, commit, blocks_per_second) * 8 / 1e6,
            "growth_bytes_per_year": commit.bytes * blocks_per_second * SECONDS_PER_YEAR,
            "proof_bytes": chain.aggregate_proof_bytes,
            "proof_smaller_from": None if commit.method == "aggregate" else smaller_from,
        }


def _against_references(row: Row, rows: list[Row]) -> Row:
    """Each reference counts in its quickest implementation, which for Ed25519 is the one with batches."""
    found: Row = {}
    for name, scheme in _REFERENCES.items():
        alike = (each for each in rows if each["scheme"] == scheme)
        reference = min(alike, key=lambda each: each["commit_ns"], default=None)
        found[f"{name}_method"] = reference and reference["method"]
        found[f"bytes_over_{name}"] = reference and row["commit_bytes"] / reference["commit_bytes"]
        # Both sides of a ratio are in the same time.
        alike_times = reference and reference["time"] == row["time"]
        column = "commit_ns" if alike_times else "as_found_ns"
        found[f"time_over_{name}"] = reference and row[column] / reference[column]
        found[f"{name}_time"] = reference and (row["time"] if alike_times else Time.AS_FOUND)
    return found
