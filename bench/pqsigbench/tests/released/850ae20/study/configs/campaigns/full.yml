description: Every scheme at the published sample counts, in many short rounds.
expected_minutes: 50
compression: xz
timeout_seconds: 1_800

rounds: 250
schemes: all

workloads:
  keygen: {samples: 100, rounds: 25}
  sign: {samples: 1_000, rounds: 50, warmup: 2}
  verify: {samples: 100_000, warmup: 10}
  memory: true
  block_signing: {samples: 1_000, rounds: 25, warmup: 2}
  transfer: {samples: 100, rounds: 20}
  rejection: {samples: 2_560, rounds: 20, warmup: 5}
  bitcoin: {samples: 10}
  cold: {samples: 10, warmup: 0}

sweeps:
  schemes: [ml-dsa-44, falcon-512, hawk-512, ecdsa-secp256k1]
  account:
    samples: 6
    senders: 100
    warmup: 0
    vary:
      transactions: [100, 1_000, 10_000, 100_000]
      senders: [1, 10, 100, 1_000]
      payload_bytes: [0, 256, 4_096]
      key_location: [transaction, chain, cache]
      threads: auto
  throughput: {samples: 12, window_ms: 200, warmup: 0, threads: auto}
  message_size: {samples: 2_000, rounds: 20, warmup: 5, message_bytes: [32, 256, 1_024, 4_096, 16_384, 65_536]}
  tree_height:
    heights: [4, 6, 8, 10, 12]
    keygen: {samples: 3, warmup: 0}
    sign: {samples: 16, rounds: 8, warmup: 0}
    verify: {samples: 1_000, rounds: 10}

slow:
  - {schemes: [sphincs-sha2-128f], keys: 16, messages: 64, transactions: 100, sign: 50, block_signing: 25, verify: 2_500,
     transfer: 25, rejection: 320, warmup: 1}
  - {schemes: [sphincs-sha2-128s], keys: 4, messages: 16, transactions: 16, block_weight: 140_000, keygen: 10, sign: 6,
     block_signing: 4, verify: 2_500, rejection: 320, warmup: 0}
  - {schemes: [xmss-sha2-10-256, xmss-qrl-h10], keys: 1, messages: 64, transactions: 100, block_weight: 400_000, keygen: 3,
     sign: 16, block_signing: 16, verify: 1_000, transfer: 25, rejection: 320, warmup: 0}
