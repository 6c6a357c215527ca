description: The networks to which the model of rounds was fitted.
rounds: 1
networks:
  - &fit {nodes: 4, bandwidth_mbit_per_second: 20, hop_latency_ms: 40, block_bytes: 1_000_000, schemes: [ml-dsa-44], blocks: 8}
  - {<<: *fit, bandwidth_mbit_per_second: 5, block_bytes: 100_000}
  - {<<: *fit, bandwidth_mbit_per_second: 5, block_bytes: 500_000}
  - {<<: *fit, bandwidth_mbit_per_second: 5, block_bytes: 750_000, blocks: 5}
  - {<<: *fit, bandwidth_mbit_per_second: 10, hop_latency_ms: 10, block_bytes: 400_000, schemes: [falcon-512]}
  - {<<: *fit, bandwidth_mbit_per_second: 10, hop_latency_ms: 120, block_bytes: 400_000, schemes: [falcon-512]}
  - {<<: *fit, nodes: 8, bandwidth_mbit_per_second: 8, block_bytes: 300_000}
  - {<<: *fit, nodes: 7, bandwidth_mbit_per_second: 10, hop_latency_ms: 20, block_bytes: 60_000, vote_scheme: ml-dsa-65}
  - {<<: *fit, nodes: 16, bandwidth_mbit_per_second: 5, block_bytes: 110_000, blocks: 6}
  - {<<: *fit, nodes: 13, bandwidth_mbit_per_second: 8, block_bytes: 60_000, vote_scheme: ml-dsa-65, blocks: 6}
  - {<<: *fit, bandwidth_mbit_per_second: 80, hop_latency_ms: 60, blocks: 5}
  - {<<: *fit, nodes: 3, hop_latency_ms: 200, block_bytes: 300_000, blocks: 6}
  - {nodes: 2, bandwidth_mbit_per_second: 3, hop_latency_ms: 75, block_bytes: 300_000, schemes: [ed25519], blocks: 8}
