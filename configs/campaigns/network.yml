# Needs Go, and for SLH-DSA Rust. docs/networks.md explains the keys.
description: Networks of CometBFT validators under a saturating load, on one machine.
expected_minutes: 25
timeout_seconds: 1_200
compression: xz

rounds: 3

networks:
  - &usual
    nodes: 4
    bandwidth_mbit_per_second: 10
    hop_latency_ms: 40
    block_bytes: 500_000
    blocks: 8
    schemes: [ecdsa-secp256k1, falcon-512, ml-dsa-44, slh-dsa-sha2-128s]

  # The block's size. The largest no longer arrives within its first round.
  - {<<: *usual, schemes: [ml-dsa-44], block_bytes: 125_000, blocks: 6}
  - {<<: *usual, schemes: [ml-dsa-44], block_bytes: 700_000}
  - {<<: *usual, schemes: [ml-dsa-44], block_bytes: 1_200_000, blocks: 4}

  # The votes. Beside the room that CometBFT keeps for the commit, each block has 20 kB for transactions.
  - &few {<<: *usual, schemes: [falcon-512], blocks: 6, nodes: 4, block_bytes: 34_500}
  - {<<: *few, vote_scheme: ml-dsa-65}
  - &many {<<: *few, blocks: 4, nodes: 16, block_bytes: 74_800}
  - {<<: *many, vote_scheme: ml-dsa-65}
