# The paper's title, its authors, and the chains that it answers for. Every key may be left out.
# Keep the quotes around text, since a colon or a # means something in YAML.

title: "What Post-Quantum Signatures Cost a Blockchain"

# authors:
#   - "Your name"
#   - {name: "Another name", affiliation: "Their institute"}

# Up to six files of configs/chains/, in the order in which to show them. The supplement has them all.
# chains: [bitcoin, ethereum, solana]
