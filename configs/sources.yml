# Third-party code. It is downloaded by package name with cargo, pip or go, and used only if the archive has
# this SHA-256. To measure another version, use additions.yml.

sources:
  liboqs:  # 0.13.0
    crate: oqs-sys
    version: 0.11.0
    sha256: ac6d66ee528a895ce5cc08851698d109c5d7ee5d7a0b3b40d61550eda91e414f
    subfolder: liboqs
    omit: [docs, src/kem/*/*, tests/ACVP_Vectors, tests/Wycheproof_Vectors]

  aws-lc:  # 5.16.0
    crate: aws-lc-sys
    version: 0.48.0
    sha256: 82ec955e13eec806cd038e664fd67b891ed5df90d973b525ce6b61464f0e2563
    subfolder: aws-lc
    omit: ["*.cc", "*.pl", "*.txt", "*.asm", "*/curve25519", "*/p256", "*/p384", "*/p521", "*/fastmul", "generated-src/*x86*",
           generated-src/crypto*, generated-src/win*, provider, ssl, tests, third_party/fiat, util]

  blst:
    crate: blst
    version: 0.3.17
    sha256: c20659f9bbee16cbbd2f7393e40ab6309f5a98f76a2eb57a995ec508b72387fe
    omit: [blst/build/cheri, blst/build/coff, blst/build/win64]

  libsecp256k1:  # 0.8.0
    crate: secp256k1-sys
    version: 0.14.1
    sha256: f6b2992d4a3cd244539a7d5d0966aadbe5ca7fb868a5d7e38c29499b9e709bbd
    subfolder: depend/secp256k1

  libsodium:  # 1.0.22
    crate: libsodium-sys-stable
    version: 1.24.3
    sha256: 1f55c1c508d31e2cf0a649c9c889e4bcf554cbfb2a6803f049f219784b044283

  algorand-falcon:
    pypi: algorand-falcon
    version: 0.1.0
    sha256: f09a43c240a6182436b6878b552ba55d4e62f4a61512c0f899039379d65551f6
    subfolder: vendor/falcon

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

  ed25519-dalek:
    crate: ed25519-dalek
    version: 3.0.0
    sha256: 6ebaa1a2bf1290ab3bfe5a7b771d050ebffab2711c19a81691c683a5144a25de
    dependencies:
      base64ct:
        version: 1.8.3
        sha256: 2af50177e190e07a26ab74f8b1efbfe2ef87da2116221318cb1c2e82baf7de06
      bitflags:
        version: 2.13.2
        sha256: 3ded4057c258ba199e2d26386d3af3780957ecaee6c4ef4041c6b4b8b97c0b06
      block-buffer:
        version: 0.12.3
        sha256: 43e7eabd7bc4da18c621ff9b7b3c6709f373bc4894616cdc37a72d4cf98b5e88
      byteorder:
        version: 1.5.1
        sha256: 34fb07aac3b9f547c7af8dc897dfe73c10847b6c71130c364bdd7891d979c816
      cfg-if:
        version: 1.0.5
        sha256: 4e7648175b45a9a48536d676f68d918270699102aa8dab5496df06904c914600
      const-oid:
        version: 0.10.3
        sha256: be95d4a884358a21a199689323c29e9256b4a1b315e22f183d155422041d3a9a
      cpufeatures:
        version: 0.3.2
        sha256: 792875f53bfca91efff5671af88fdc4e2522c9f2252002f23045316c3aaaba4f
      crypto-common:
        version: 0.2.2
        sha256: ce6e4c961d6cd6c9a86db418387425e8bdeaf05b3c8bc1411e6dca4c252f1453
      curve25519-dalek:
        version: 5.1.0
        sha256: 94c1aa5a9b7626ed65ac0cf5ea9d4f1547af89017fbac20bd4de40022fff516f
      curve25519-dalek-derive:
        version: 0.1.1
        sha256: f46882e17999c6cc590af592290432be3bce0428cb0d5f8b6715e4dc7b383eb3
      der:
        version: 0.8.3
        sha256: 6a996a108feb8b427a6e12fcf6af4aa83409b79d72c15337d7741368131ee004
      digest:
        version: 0.11.3
        sha256: f1dd6dbb5841937940781866fa1281a1ff7bd3bf827091440879f9994983d5c2
      ed25519:
        version: 3.0.0
        sha256: 29fcf32e6c73d1079f83ab4d782de2d81620346a5f38c6237a86a22f8368980a
      fiat-crypto:
        version: 0.3.0
        sha256: 64cd1e32ddd350061ae6edb1b082d7c54915b5c672c389143b9a63403a109f24
      hybrid-array:
        version: 0.4.16
        sha256: bddab54b28b8a2c2c8b5c976a5a325b3f166910cf5b0f64f0a415e9317072a89
      keccak:
        version: 0.2.2
        sha256: d8f198d1db720e4940b5a493201d199d9f24f568f8f746bd13706243a2f71598
      libc:
        version: 0.2.192
        sha256: 8cccbe505377e09edd634cc071be482879f2a2c6e8503a71693da34dba924308
      pkcs8:
        version: 0.11.0
        sha256: 451913da69c775a56034ea8d9003d27ee8948e12443eae7c038ba100a4f21cb7
      proc-macro2:
        version: 1.0.107
        sha256: 985e7ec9bb745e6ce6535b544d84d6cd6f7ad8bd711c398938ae983b91a766d9
      quote:
        version: 1.0.47
        sha256: 1fbf4db142a473a8d80c26bbf18454ed458bf8d26c8219c331daecfdbd079001
      rand_core:
        version: 0.10.1
        sha256: 63b8176103e19a2643978565ca18b50549f6101881c443590420e4dc998a3c69
      rustc_version:
        version: 0.4.1
        sha256: cfcb3a22ef46e85b45de6ee7e79d063319ebb6594faafcf1c225ea92ab6e9b92
      semver:
        version: 1.0.28
        sha256: 8a7852d02fc848982e0c167ef163aaff9cd91dc640ba85e263cb1ce46fae51cd
      serde:  # later versions need a second syn
        version: 1.0.228
        sha256: 9a8e94ea7f378bd32cbbd37198a4a91436180c5bb472411e48b5ec2e2124ae9e
      serde_core:
        version: 1.0.228
        sha256: 41d385c7d4ca58e59fc732af25c3983b67ac852c1a25000afe1175de458b67ad
      serde_derive:
        version: 1.0.228
        sha256: d540f220d3187173da220f885ab66608367b6574e925011a9353e4badda91d79
      sha2:
        version: 0.11.0
        sha256: 446ba717509524cb3f22f17ecc096f10f4822d76ab5c0b9822c5f9c284e825f4
      signature:
        version: 3.0.0
        sha256: 28d567dcbaf0049cb8ac2608a76cd95ff9e4412e1899d389ee400918ca7537f5
      spki:
        version: 0.8.1
        sha256: 7ef958a98b9d5da290cfc78946e9f3e61e1e62a18db0d92cac0b83cc161491a9
      strobe-rs:
        version: 0.13.0
        sha256: 83561175f0a962dea437885589480d216d8741debf853e0d36edd526344fd273
      subtle:
        version: 2.6.1
        sha256: 13c2bddecc57b384dee18652358fb23172facb8a2c51ccc10d74c157bdea3292
      syn:
        version: 2.0.119
        sha256: 872831b642d1a07999a962a351ed35b955ea2cfc8f3862091e2a240a84f17297
      typenum:
        version: 1.20.1
        sha256: b6f5e870be6c3b371b77fe0ee0bafb859fa4964b4404c27de1d380043c4dda20
      unicode-ident:
        version: 1.0.27
        sha256: a2c754d6c33795a1c324727428e5a7dedb5b06195f9890bdbcba760d3e246563
      zeroize:
        version: 1.9.2
        sha256: 85ccff8a4805aba1eaa4cd4afcd49f7557dd2cf5fd79ffc37f8959466effc5aa
      zeroize_derive:
        version: 1.5.0
        sha256: 3c50655cbb0fe3fc43170059e702f1ce5e19b84cec58dc87b037a09935c2f328

  slh-dsa:  # 0.2.0 has the same SHA-2 code, and needs more than Debian 13's Rust 1.85
    crate: slh-dsa
    version: 0.2.0-rc.5
    sha256: 371c02fe34044d8866ddf7cb0e8204a87ef31a39f0408bed41c4253ea9dd61ed
    dependencies:
      block-buffer:
        version: 0.12.3
        sha256: 43e7eabd7bc4da18c621ff9b7b3c6709f373bc4894616cdc37a72d4cf98b5e88
      cfg-if:
        version: 1.0.5
        sha256: 4e7648175b45a9a48536d676f68d918270699102aa8dab5496df06904c914600
      cmov:
        version: 0.5.4
        sha256: 0c9ea0ac24bc397ab3c98583a3c9ba74fa56b09a4449bbe172b9b1ddb016027a
      const-oid:
        version: 0.10.3
        sha256: be95d4a884358a21a199689323c29e9256b4a1b315e22f183d155422041d3a9a
      cpufeatures:
        version: 0.3.2
        sha256: 792875f53bfca91efff5671af88fdc4e2522c9f2252002f23045316c3aaaba4f
      crypto-common:
        version: 0.2.2
        sha256: ce6e4c961d6cd6c9a86db418387425e8bdeaf05b3c8bc1411e6dca4c252f1453
      ctutils:
        version: 0.4.2
        sha256: 7d5515a3834141de9eafb9717ad39eea8247b5674e6066c404e8c4b365d2a29e
      der:
        version: 0.8.3
        sha256: 6a996a108feb8b427a6e12fcf6af4aa83409b79d72c15337d7741368131ee004
      digest:
        version: 0.11.3
        sha256: f1dd6dbb5841937940781866fa1281a1ff7bd3bf827091440879f9994983d5c2
      hmac:
        version: 0.13.0
        sha256: 6303bc9732ae41b04cb554b844a762b4115a61bfaa81e3e83050991eeb56863f
      hybrid-array:
        version: 0.4.16
        sha256: bddab54b28b8a2c2c8b5c976a5a325b3f166910cf5b0f64f0a415e9317072a89
      keccak:
        version: 0.2.2
        sha256: d8f198d1db720e4940b5a493201d199d9f24f568f8f746bd13706243a2f71598
      libc:
        version: 0.2.192
        sha256: 8cccbe505377e09edd634cc071be482879f2a2c6e8503a71693da34dba924308
      pkcs8:
        version: 0.11.0
        sha256: 451913da69c775a56034ea8d9003d27ee8948e12443eae7c038ba100a4f21cb7
      proc-macro2:
        version: 1.0.107
        sha256: 985e7ec9bb745e6ce6535b544d84d6cd6f7ad8bd711c398938ae983b91a766d9
      quote:
        version: 1.0.47
        sha256: 1fbf4db142a473a8d80c26bbf18454ed458bf8d26c8219c331daecfdbd079001
      rand_core:
        version: 0.10.1
        sha256: 63b8176103e19a2643978565ca18b50549f6101881c443590420e4dc998a3c69
      sha2:
        version: 0.11.0
        sha256: 446ba717509524cb3f22f17ecc096f10f4822d76ab5c0b9822c5f9c284e825f4
      sha3:
        version: 0.11.0
        sha256: be176f1a57ce4e3d31c1a166222d9768de5954f811601fb7ca06fc8203905ce1
      signature:
        version: 3.0.0
        sha256: 28d567dcbaf0049cb8ac2608a76cd95ff9e4412e1899d389ee400918ca7537f5
      spki:
        version: 0.8.1
        sha256: 7ef958a98b9d5da290cfc78946e9f3e61e1e62a18db0d92cac0b83cc161491a9
      syn:
        version: 2.0.119
        sha256: 872831b642d1a07999a962a351ed35b955ea2cfc8f3862091e2a240a84f17297
      typenum:
        version: 1.20.1
        sha256: b6f5e870be6c3b371b77fe0ee0bafb859fa4964b4404c27de1d380043c4dda20
      unicode-ident:
        version: 1.0.27
        sha256: a2c754d6c33795a1c324727428e5a7dedb5b06195f9890bdbcba760d3e246563
      zerocopy:
        version: 0.8.66
        sha256: cba8a86aee14fc8cc6c208af60854b3d4ab7185a9a369a12c648faa2716ff42a
      zerocopy-derive:
        version: 0.8.66
        sha256: f89bca3b96ceb3cfcb4572790402f977442270d252b9a8504ebc258760c55f94

  sqisign-rs:
    crate: sqisign-rs
    version: 0.6.1
    sha256: 713892c9097709dd5b60117e519303ba707734453cf9ecb4125ba43c7ca1d4da
    dependencies:
      block-buffer:
        version: 0.10.4
        sha256: 3078c7629b62d3f0439517fa394996acacc5cbc91c5a20d8c658e77abd503a71
      cpufeatures:
        version: 0.2.17
        sha256: 59ed5838eebb26a2bb2e58f6d5b5316989ae9d08bab10e0e6d103e656d1b0280
      crypto-common:
        version: 0.1.7
        sha256: 78c8292055d1c1df0cce5d180393dc8cce0abec0a7102adb6c7b1eef6016d60a
      digest:
        version: 0.10.7
        sha256: 9ed9a281f7bc9b7576e61468ba615a66a5c8cfdff42420a70aa82701a3b1e292
      generic-array:
        version: 0.14.7
        sha256: 85649ca51fd72272d7821adaf274ad91c288277713d9c18820d8499a7ff69e9a
      hybrid-array:
        version: 0.4.16
        sha256: bddab54b28b8a2c2c8b5c976a5a325b3f166910cf5b0f64f0a415e9317072a89
      keccak:
        version: 0.1.6
        sha256: cb26cec98cce3a3d96cbb7bced3c4b16e3d13f27ec56dbd62cbc8f39cfb9d653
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
      sha3:
        version: 0.10.9
        sha256: 77fd7028345d415a4034cf8777cd4f8ab1851274233b45f84e3d955502d93874
      signature:
        version: 2.2.0
        sha256: 77549399552de45a898a580c1b41d445bf730df867cc44e6c0233bbc4b8329de
      sqisign-verify:
        version: 0.6.1
        sha256: 83c878f84d15b6219a3022b8671a9763e4b8ec900ad83bb69935caac5184a95b
      subtle:
        version: 2.6.1
        sha256: 13c2bddecc57b384dee18652358fb23172facb8a2c51ccc10d74c157bdea3292
      syn:
        version: 2.0.119
        sha256: 872831b642d1a07999a962a351ed35b955ea2cfc8f3862091e2a240a84f17297
      typenum:
        version: 1.20.1
        sha256: b6f5e870be6c3b371b77fe0ee0bafb859fa4964b4404c27de1d380043c4dda20
      unicode-ident:
        version: 1.0.27
        sha256: a2c754d6c33795a1c324727428e5a7dedb5b06195f9890bdbcba760d3e246563
      version_check:
        version: 0.9.5
        sha256: 0b928f33d975fc6ad9f86c8f283853ad26bdd5b10b7f1542aa2fa15e2289105a
      zeroize:
        version: 1.9.2
        sha256: 85ccff8a4805aba1eaa4cd4afcd49f7557dd2cf5fd79ffc37f8959466effc5aa
      zeroize_derive:
        version: 1.5.0
        sha256: 3c50655cbb0fe3fc43170059e702f1ce5e19b84cec58dc87b037a09935c2f328

  bitcoin-core:  # 26.0
    crate: bitcoinconsensus
    version: 0.106.0
    sha256: e12cba9cce5043cdda968e07b9df6d05ec6b0b38aa27a9a40bb575cf3e521ae9
    subfolder: depend/bitcoin

  cometbft:  # 0.40.1. Its go.sum has the checksum of every module.
    go_modules_of: cometbft
