description: A few samples of every workload, to test the pipeline.
measurement: false
expected_minutes: 0.2
timeout_seconds: 300

rounds: 3
schemes: [ml-dsa-44, falcon-512, ecdsa-secp256k1]
keys: 2
messages: 4

workloads:
  keygen: {samples: 3, warmup: 0}
  sign: {samples: 6}
  verify: {samples: 30}
  memory: true
  block_signing: {samples: 6, transactions: 8}
  transfer: {samples: 3, transactions: 8}
  rejection: {samples: 8, rounds: 2}
  bitcoin: {samples: 2, senders: 2, block_weight: 50_000}
  cold: {samples: 2, rounds: 1, transactions: 8}

sweeps:
  schemes: [ecdsa-secp256k1]
  account:
    samples: 2
    transactions: 8
    senders: 2
    vary:
      transactions: [8, 16]
      key_location: [transaction, chain, cache]
      threads: [1, 2]
  throughput: {samples: 2, window_ms: 5, threads: [1, 2]}
  message_size: {samples: 4, rounds: 2, message_bytes: [32, 1024]}
