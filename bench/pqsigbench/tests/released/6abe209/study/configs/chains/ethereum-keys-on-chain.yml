name: Ethereum (stored keys)
description: >-
  As Ethereum, but the account holds the key, so that a transfer sends only its signature as calldata.
  No transfer registers a key.
status: live
date: 2026-09
source: Ethereum's protocol

# With no target_tps, the target is what full blocks of the native scheme carry.
block_interval_seconds: 12
block_gas: {value: 60_000_000, source: EIP 7935}
base_gas: 21_000
# EIP 7976 is scheduled to raise this to 64.
gas_per_byte: {value: 40, source: EIP 7623}
key_location: {value: chain, status: hypothetical, source: EIP 8164}
gas_per_stored_byte: {value: 200, status: hypothetical, source: assumed as for a contract's code}
native: {scheme: ecdsa-secp256k1, public_key_bytes: 0, signature_bytes: 65}
max_transaction_bytes: {value: 131_072, source: go-ethereum's pool}
base_bytes: {value: 45, status: hypothetical, source: assumed}
validation_share: {value: 0.1, status: hypothetical, source: assumed}

# Attestations are due a third into the slot. Votes are aggregated, and left out here.
deadline_seconds: {value: 4, source: the consensus specification}
relay: {value: forward_first, source: the consensus specification}
fanout: {value: 8, source: the consensus specification}
nodes: {value: 10_000, status: hypothetical, source: assumed}
# With these two, the model gives mainnet's median of 132 ms + 0.93 ms a kB. EIP 7870 asks only 50 Mbit/s of a node.
bandwidth_mbit_per_second: {value: 344, status: hypothetical, date: 2026-05, source: fitted to ethPandaOps' median}
hop_latency_ms: {value: 26, status: hypothetical, date: 2026-05, source: fitted to ethPandaOps' median}
