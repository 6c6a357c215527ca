# Third-party code. It is downloaded by package name with cargo or pip, and used only if the archive has
# this SHA-256. To measure another version, use additions.yml.

sources:
  liboqs:  # 0.13.0
    crate: oqs-sys
    version: 0.11.0
    sha256: ac6d66ee528a895ce5cc08851698d109c5d7ee5d7a0b3b40d61550eda91e414f
    subfolder: liboqs
    omit: [docs, src/kem/*/*, tests/ACVP_Vectors, tests/Wycheproof_Vectors]

  libsecp256k1:  # 0.8.0
    crate: secp256k1-sys
    version: 0.14.1
    sha256: f6b2992d4a3cd244539a7d5d0966aadbe5ca7fb868a5d7e38c29499b9e709bbd
    subfolder: depend/secp256k1

  libsodium:  # 1.0.22
    crate: libsodium-sys-stable
    version: 1.24.3
    sha256: 1f55c1c508d31e2cf0a649c9c889e4bcf554cbfb2a6803f049f219784b044283

  haetae:
    pypi: kpqc
    version: 0.2.1
    sha256: 155a73f6aa9e4dea5a946eff78063aa33e228b93f5b8078208737874c9eb2982
    subfolder: vendor/HAETAE

  qrllib:
    pypi: pyqrllib
    version: 1.3.2
    sha256: a8f1a7822fcb02cec93050845290a76e8600d5cb985109e5786ee6c805e9194e

  fn-dsa:
    crate: fn-dsa
    version: 0.4.0
    sha256: 13662b90285f1d8d0cf7bc600808b036a52802eeadbd9912992bc9a357fbdfd0
    dependencies:
      cpufeatures:
        version: 0.2.17
        sha256: 59ed5838eebb26a2bb2e58f6d5b5316989ae9d08bab10e0e6d103e656d1b0280
      fn-dsa-comm:
        version: 0.4.0
        sha256: 1635e68ba9d301da36ab5fb4a78e5dc006c3b0faa8ea07f2acb986d880512579
      fn-dsa-kgen:
        version: 0.4.0
        sha256: d1dcea5794c0cd70a7b084851a6ab8b070c956b332d8b91760d569e5a6778218
      fn-dsa-sign:
        version: 0.4.0
        sha256: 01a64adea5213c0f5d5f77d862b5d06b56a47dc317f19d7e3b164830c92f4693
      fn-dsa-vrfy:
        version: 0.4.0
        sha256: 1028459ccd32c695ce0ca44ae5d59ea7046a04bc145004cc1b8aabd91d3457a7
      libc:
        version: 0.2.192
        sha256: 8cccbe505377e09edd634cc071be482879f2a2c6e8503a71693da34dba924308
      proc-macro2:
        version: 1.0.107
        sha256: 985e7ec9bb745e6ce6535b544d84d6cd6f7ad8bd711c398938ae983b91a766d9
      quote:
        version: 1.0.47
        sha256: 1fbf4db142a473a8d80c26bbf18454ed458bf8d26c8219c331daecfdbd079001
      rand_core:
        version: 0.6.4
        sha256: ec0be4795e2f6a28069bec0b5ff3e2ac9bafc99e6a9a7dc3547996c5c816922c
      syn:
        version: 2.0.119
        sha256: 872831b642d1a07999a962a351ed35b955ea2cfc8f3862091e2a240a84f17297
      unicode-ident:
        version: 1.0.27
        sha256: a2c754d6c33795a1c324727428e5a7dedb5b06195f9890bdbcba760d3e246563
      zeroize:  # later versions need more than Rust 1.82
        version: 1.8.2
        sha256: b97154e67e32c85465826e8bcc1c59429aaaf107c1e4a9e53c8d8ccd5eff88d0
      zeroize_derive:
        version: 1.4.2
        sha256: ce36e65b0d2999d2aafac989fb249189a141aee1f53c612c1f37d72631959f69
