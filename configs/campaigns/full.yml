description: Every scheme at the published sample counts, in many short rounds.
expected_minutes: 60
compression: xz
timeout_seconds: 1_800

rounds: 250
schemes: all
# The published studies took their Falcon from liboqs.
further_implementations: [liboqs, falcon-builtin]

workloads:
  keygen: {samples: 1_000, repeats: 10, rounds: 50}
  sign: {samples: 12_000, repeats: 6, rounds: 60, warmup: 2}
  verify: {samples: 100_000, warmup: 10}
  batches: {samples: 500, rounds: 50, warmup: 2, batch_sizes: [4, 16, 64]}
  aggregates: {samples: 200, rounds: 20, votes: [1, 16, 128, 512, 2_048]}
  memory: true
  block_signing: {samples: 6_000, repeats: 6, rounds: 30, warmup: 2}
  transfer: {samples: 100, rounds: 20}
  rejection: {samples: 2_560, rounds: 20, warmup: 5, crafting_tries: 10_000_000}
  bitcoin: {samples: 12}
  bitcoin_core: {samples: 2_000, rounds: 20, block_weight: 100_000, warmup: 2}
  cold: {samples: 20, warmup: 0}

sweeps:
  schemes: [ml-dsa-44, falcon-512, fn-dsa-512, ecdsa-secp256k1]
  account:
    samples: 12
    senders: 100
    warmup: 0
    vary:
      transactions: [100, 1_000, 10_000, 100_000]
      senders: [1, 10, 100, 1_000]
      payload_bytes: [0, 256, 4_096]
      key_location: [transaction, chain, cache]
      threads: auto
  throughput: {samples: 1_000, rounds: 50, window_ms: 2, threads: auto}
  message_size: {samples: 2_000, rounds: 20, warmup: 5, message_bytes: [32, 256, 1_024, 4_096, 16_384, 65_536]}
  tree_height:
    heights: [4, 6, 8, 10, 12]
    keygen: {samples: 3, warmup: 0}
    sign: {samples: 768, repeats: 6, rounds: 24, warmup: 0}
    verify: {samples: 1_000, rounds: 10}

slow:
  # They stand for no scheme, and serve only a ratio.
  - {implementations: [liboqs-portable, builtin-portable, falcon-builtin-portable, falcon-builtin-avx512], sign: 3_000,
     block_signing: 1_200, verify: 12_500, transfer: 20}
  - {schemes: [ml-dsa-44, ml-dsa-65, ml-dsa-87], implementations: [liboqs], verify: 25_000, transfer: 40}
  - {schemes: [falcon-padded-512, falcon-padded-1024], implementations: [liboqs, falcon-builtin], verify: 25_000}
  - {schemes: [falcon-padded-512, falcon-padded-1024], implementations: [liboqs], keygen: 200}
  - {schemes: [falcon-512, falcon-1024, falcon-padded-512, falcon-padded-1024], implementations: [liboqs-portable],
     keygen: 100, sign: 240, block_signing: 120}
  - {schemes: [slh-dsa-sha2-128f, sphincs-sha2-128f], keys: 16, messages: 64, transactions: 100, keygen: 200, sign: 120, block_signing: 60,
     verify: 2_500, transfer: 25, rejection: 640, bitcoin_core: 200, warmup: 1}
  - {schemes: [slh-dsa-sha2-128s, sphincs-sha2-128s], keys: 4, messages: 16, transactions: 16, block_weight: 140_000,
     keygen: 20, sign: 12, block_signing: 6, verify: 2_500, rejection: 640, bitcoin_core: 200, warmup: 0}
  - {schemes: [sqisign-1], keys: 16, messages: 32, transactions: 32, block_weight: 50_000, keygen: 200, sign: 180,
     block_signing: 60, verify: 1_250, transfer: 25, rejection: 320, bitcoin_core: 200, warmup: 1}
  - {schemes: [mayo-1, ov-is-pkc], messages: 64, transactions: 100, keygen: 200, sign: 600, block_signing: 300, verify: 2_500,
     transfer: 25, rejection: 640, bitcoin_core: 200, warmup: 1}
  - {schemes: [bls12-381], transactions: 100, block_weight: 100_000, messages: 64, sign: 1_200, block_signing: 600, verify: 2_500,
     transfer: 25, rejection: 640, bitcoin_core: 600, warmup: 1}
  - {schemes: [xmss-sha2-10-256, xmss-qrl-h10], keys: 1, messages: 64, transactions: 100, block_weight: 400_000, keygen: 3,
     sign: 120, block_signing: 60, verify: 1_000, transfer: 25, rejection: 640, bitcoin_core: 200, warmup: 1}
  - {schemes: [xmss-qrl-h10], warmup: 0}
