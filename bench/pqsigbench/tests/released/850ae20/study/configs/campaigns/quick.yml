description: Every family and every workload, with enough samples for a first answer.
expected_minutes: 7
compression: xz
timeout_seconds: 300

rounds: 60
schemes:
  - ml-dsa-44
  - ml-dsa-65
  - ml-dsa-87
  - falcon-512
  - falcon-1024
  - fn-dsa-512
  - hawk-512
  - hawk-1024
  - haetae-120
  - sphincs-sha2-128f
  - xmss-sha2-10-256
  - ecdsa-secp256k1
  - schnorr-secp256k1
  - ed25519

workloads:
  keygen: {samples: 20, rounds: 10}
  sign: {samples: 300, rounds: 15, warmup: 2}
  verify: {samples: 6_000, warmup: 10}
  memory: true
  block_signing: {samples: 200, rounds: 10}
  rejection: {samples: 1_536, rounds: 12, warmup: 5}
  # A block is hundreds of calls and warms itself up: a first pass is about 1% slower than a second, or less.
  transfer: {samples: 10, warmup: 0}
  bitcoin: {samples: 6, senders: 16, warmup: 0}
  cold: {samples: 6, warmup: 0}

sweeps:
  schemes: [ml-dsa-44, falcon-512]
  account:
    samples: 6
    senders: 64
    warmup: 0
    vary:
      transactions: [100, 1_000, 4_000]
      senders: [1, 64, 250]
      payload_bytes: [0, 1_024]
      key_location: [transaction, chain, cache]
      threads: auto
  throughput: {samples: 6, window_ms: 100, threads: auto}
  message_size: {samples: 600, rounds: 12, warmup: 5, message_bytes: [32, 256, 4_096, 16_384]}
  tree_height:
    heights: [4, 6, 8]
    keygen: {samples: 3, warmup: 0}
    sign: {samples: 16, rounds: 4, warmup: 0}
    verify: {samples: 200, rounds: 10}

slow:
  - {schemes: [sphincs-sha2-128f], keys: 8, messages: 32, transactions: 100, sign: 15, block_signing: 10, verify: 600,
     rejection: 192, warmup: 1}
  - {schemes: [xmss-sha2-10-256, xmss-qrl-h10], keys: 1, messages: 32, transactions: 100, block_weight: 400_000, keygen: 2,
     sign: 16, block_signing: 16, verify: 600, rejection: 192, warmup: 0}
  - {schemes: [sphincs-sha2-128s], keys: 2, messages: 8, transactions: 10, block_weight: 100_000, keygen: 5, sign: 3,
     block_signing: 3, verify: 600, rejection: 96, warmup: 0}
