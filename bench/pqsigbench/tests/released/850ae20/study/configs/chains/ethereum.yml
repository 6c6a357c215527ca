name: Ethereum
description: >-
  Plain transfers. A scheme other than ECDSA sends its key and signature as calldata, all taken as
  non-zero bytes, and pays nothing for verification.
status: live
date: 2026-09
source: Ethereum's protocol

# With no target_tps, the target is what full blocks of the native scheme carry.
block_interval_seconds: 12
block_gas: {value: 60_000_000, source: EIP 7935}
base_gas: 21_000
# EIP 7976 is scheduled to raise this to 64.
gas_per_byte: {value: 40, source: EIP 7623}
keys_per_transaction: {value: 1, status: hypothetical, source: assumed}
# ECDSA's key is recovered from the signature, by a call that costs 3,000 gas.
native: {scheme: ecdsa-secp256k1, public_key_bytes: 0, signature_bytes: 65, verification_gas: 3_000}
max_transaction_bytes: {value: 131_072, source: go-ethereum's pool}

base_bytes: {value: 45, status: hypothetical, source: assumed}
validation_share: {value: 0.1, status: hypothetical, source: assumed}
bandwidth_mbit_per_second: {value: 50, status: hypothetical, source: EIP 7870 (a recommendation)}
hop_latency_ms: {value: 50, status: hypothetical, source: assumed}
