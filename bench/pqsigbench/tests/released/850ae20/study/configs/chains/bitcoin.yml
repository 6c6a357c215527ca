name: Bitcoin
description: >-
  Segwit spends with one input and two P2WPKH outputs, and no room kept for header or coinbase.
  Today's limit of 520 bytes on a stack element shuts out every post-quantum scheme, and is taken as lifted.
status: live
date: 2026-09
source: BIP 141

# With no target_tps, the target is what full blocks of the native scheme carry.
block_interval_seconds: {value: 600, source: Bitcoin's difficulty target}
block_weight: 4_000_000
base_bytes: 113
keys_per_transaction: 1
native: {scheme: ecdsa-secp256k1, public_key_bytes: 33, signature_bytes: 71}

validation_share: {value: 0.01, status: hypothetical, source: assumed}
bandwidth_mbit_per_second: {value: 50, status: hypothetical, source: assumed}
hop_latency_ms: {value: 50, status: hypothetical, source: assumed}
