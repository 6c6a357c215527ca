description: Networks that check the model of rounds, on other links than those of the campaign `network`.
rounds: 1
networks:
  - {nodes: 5, bandwidth_mbit_per_second: 40, hop_latency_ms: 5, block_bytes: 1_500_000, schemes: [ml-dsa-65], blocks: 8}
  - {nodes: 6, bandwidth_mbit_per_second: 15, hop_latency_ms: 150, block_bytes: 350_000, schemes: [haetae-120], blocks: 8}
  - {nodes: 10, bandwidth_mbit_per_second: 12, hop_latency_ms: 25, block_bytes: 200_000, schemes: [slh-dsa-sha2-128f],
     vote_scheme: ml-dsa-65, blocks: 6}
  - {nodes: 5, bandwidth_mbit_per_second: 2, hop_latency_ms: 90, block_bytes: 80_000, schemes: [mayo-1], blocks: 8}
  - {nodes: 2, bandwidth_mbit_per_second: 6, hop_latency_ms: 30, block_bytes: 800_000, schemes: [fn-dsa-512], blocks: 8}
  - {nodes: 3, bandwidth_mbit_per_second: 4, hop_latency_ms: 50, block_bytes: 250_000, schemes: [schnorr-secp256k1], blocks: 8}
