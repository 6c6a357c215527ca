# A chain of your own: copy or edit this file. docs/describe-a-chain.md lists every key.
name: Example
description: An invented account chain, to be replaced by your own.
# These three hold for every rule that does not give its own, as block_bytes does below.
status: hypothetical
date: 2026-09
source: assumed

target_tps: 1_000
block_interval_seconds: 2
block_bytes: {value: 8_000_000, status: hypothetical, date: 2026-09, source: assumed}
max_transaction_bytes: 16_384
bandwidth_mbit_per_second: 100
hop_latency_ms: 50
validation_share: 0.25
threads: 1

# A transaction is base_bytes, this many public keys, and one signature.
base_bytes: 112
keys_per_transaction: 1
