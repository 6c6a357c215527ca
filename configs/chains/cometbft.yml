name: CometBFT
description: >-
  A Cosmos chain with 100 validators, whose votes and transactions use the same scheme. CometBFT 0.40 itself takes
  votes of only one post-quantum scheme, ML-DSA-65. The interval between blocks is an outcome of the model.
status: hypothetical
date: 2026-12
source: assumed

# 21 MiB, and room for the largest commit.
block_bytes: {value: 55_600_190, status: live, source: CometBFT 0.40's default}
# A block is taken from the mempool, which holds no more.
max_transactions_per_block: {value: 5_000, status: live, source: CometBFT 0.40's default}
max_transaction_bytes: {value: 4_194_304, status: live, source: CometBFT 0.40's default}
# A prevote and a precommit, each checked as it comes. The commit is checked once more, with the next block.
votes_per_block: {value: 2, status: live, source: CometBFT 0.40's consensus}
vote_checks_per_block: {value: 3, status: live, source: CometBFT 0.40's consensus}
max_vote_signature_bytes: {value: 3_309, status: live, source: CometBFT 0.40's consensus}
mempool_gossip: {value: flooded, status: live, source: CometBFT 0.40's default}
deadline_seconds: {value: 3, status: live, source: CometBFT 0.40's default}
validators: {value: 100, source: the example in Cosmos's documentation}
commit_timeout_seconds: {value: 5, status: live, source: the Cosmos SDK's default}
bandwidth_mbit_per_second: {value: 410, source: CometBFT's default send_rate on 10 connections}
fanout: 10

transactions: {transfer: {share: 1}}
base_bytes: 250
key_location: chain
new_account_share: 0.01
native: {scheme: ecdsa-secp256k1, public_key_bytes: 0, signature_bytes: 64}
target_tps: 200
validation_share: 0.25
hop_latency_ms: 50
