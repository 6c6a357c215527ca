# Your own schemes and sources. Remove the "# " before an example to use it; docs/add-a-scheme.md has every key.
# A path may use ~ and $VARIABLES. A relative one starts in the folder that holds configs/.

# Another signature scheme that liboqs has:
#
# liboqs_schemes:
#   - algorithm: MAYO-1
#     security_level: 1

# A folder in NIST's submission layout, as a new scheme or as another implementation of a known one:
#
# submissions:
#   - scheme: my-scheme
#     folder: ~/my-scheme/Reference_Implementation
#   - scheme: hawk-512
#     implementation: hawk-512-authors
#     folder: $HAWK/Optimized_Implementation/avx2/hawk512
#     cpu_features: [avx2, abm, bmi1, bmi2, pclmulqdq]
#     flags: [-O2]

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
