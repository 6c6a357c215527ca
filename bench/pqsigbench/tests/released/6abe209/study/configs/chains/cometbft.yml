name: CometBFT
description: >-
  A Cosmos chain with 100 validators, whose votes and transactions use the same scheme. The model passes whole
  blocks on, where CometBFT passes parts of 64 kB, so its deadline errs on the safe side.
status: hypothetical
date: 2026-09
source: assumed

block_bytes: {value: 22_020_096, status: live, source: CometBFT 0.38's default}
# A prevote and a precommit.
votes_per_block: {value: 2, status: live, source: CometBFT's consensus}
relay: {value: forward_first, status: live, source: CometBFT's consensus}
deadline_seconds: {value: 3, status: live, source: CometBFT's default timeout_propose}
validators: {value: 100, source: the example in Cosmos's documentation}
block_interval_seconds: {value: 6, source: the example in Cosmos's documentation}
bandwidth_mbit_per_second: {value: 410, source: CometBFT's default send_rate on 10 connections}
fanout: 10

target_tps: 200
key_location: chain
base_bytes: 250
validation_share: 0.25
hop_latency_ms: 50
