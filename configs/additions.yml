# Your own schemes and sources. Remove the "# " before an example to use it; docs/add-a-scheme.md has every key.
# A path may use ~ and $VARIABLES. A relative one starts in the folder that holds configs/.

# Another signature scheme that liboqs has:
#
# liboqs_schemes:
#   - algorithm: MAYO-3
#     security_level: 3

# A folder or a git revision, as a new scheme or as another implementation of a known one. Shared folders start at
# the scheme's folder. A library without NIST's functions needs an adapter: a copy of configs/adapters/template.c.
#
# submissions:
#   - scheme: my-scheme
#     folder: ~/my-scheme/Reference_Implementation
#   - scheme: hawk-512
#     implementation: hawk-512-authors
#     folder: $HAWK/Optimized_Implementation/avx2/hawk512
#     cpu_features: [avx2, abm, bmi1, bmi2, pclmulqdq]
#     flags: [-O2]
#   - scheme: falcon-512
#     implementation: falcon-512-pqclean
#     git: ~/src/PQClean
#     revision: master
#     subfolder: crypto_sign/falcon-512/clean
#     shared_folders: [../../../common]
#   - scheme: my-library
#     folder: ~/src/my-library
#     adapter: configs/adapters/my-library.c
#     signatures_per_key: 1024    # only if signing changes the secret key

# A scheme without code, which gets only the limits that its sizes decide:
#
# known_by_size:
#   my-idea: {name: My idea, public_key_bytes: 32, signature_bytes: 900, size_source: our draft}

# Your copy of a source in place of the pinned one, and a second version beside the first:
#
# sources:
#   libsecp256k1:
#     folder: ~/src/secp256k1
#   liboqs-next:
#     beside: liboqs
#     git: ~/src/liboqs
#     revision: 0.15.0
#     schemes: [ml-dsa-44, falcon-512]
#     primary: true
