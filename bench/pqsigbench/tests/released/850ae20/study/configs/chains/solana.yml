name: Solana
description: >-
  Plain transfers in the legacy transaction format.
  A scheme other than Ed25519 sends its key beside the signature. Compute units are not modelled.
status: live
date: 2026-09
source: Solana's legacy format

# SIMD 0525 shortens the slot in steps, and scales the limits with it: rates stay as they are here.
block_interval_seconds: {value: 0.4, source: SIMD 0525 (its baseline)}
block_bytes: {value: 20_971_520, source: Agave's limit on a slot's entries}
max_transaction_bytes: {value: 1_232, source: SIMD 0296}
# Three addresses 96, block hash 32, instruction 17, header and counts 6.
base_bytes: 151
keys_per_transaction: {value: 1, status: hypothetical, source: assumed}
# Ed25519's key is the sender's address.
native: {scheme: ed25519, public_key_bytes: 0, signature_bytes: 64}

target_tps: {value: 3_000, status: hypothetical, source: assumed}
validation_share: {value: 0.5, status: hypothetical, source: assumed}
bandwidth_mbit_per_second: {value: 1_000, status: hypothetical, source: assumed}
hop_latency_ms: {value: 50, status: hypothetical, source: assumed}
