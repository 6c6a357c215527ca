# %% [markdown]
# # What does a real network carry, and did the model foresee it?
#
# Each network is CometBFT, unpatched, with every validator connected to every other. Its load was signed
# beforehand and keeps every block full. A transaction is a key, 96 bytes and a signature, and each node
# verifies it twice: for the mempool, and in the block. For another host, write `open_host("NAME")`.

# %%
from pqsigbench_analysis.notebook import figure, introduce, open_host, say, show
from pqsigbench_analysis.questions import networks

host = open_host()
introduce(host)

# %% [markdown]
# ## The answer

# %% tags=["answer"]
say(networks.answer(host))

# %% [markdown]
# ## Measured and predicted
#
# Values are means over runs, and ± reaches to the far end of the 95% interval. *Finality* is the time from a
# block's first round to its commit. A block needs an *extra round* when it has not arrived in time. The model
# is given the settings and the size of a transaction, and nothing that the network showed.

# %%
rates = networks.rates(host)
show(rates, "No network ran.")
figure(host, "networks")
figure(host, "network-blocks")

# %% [markdown]
# ## What a node spends
#
# Bytes that it sends for each byte of committed transactions, in all and by kind. *Gossip* is the mempool's.
# The processor's time is that of one node for one block.

# %%
costs = networks.costs(host)
show(costs, "No network ran.")

# %% [markdown]
# ## How they ran
#
# Each link is measured before each run. On one machine the links are emulated, and time may be *slowed*:
# rates are divided by a factor, delays and timeouts multiplied by it, and the results scaled back. Processors
# then seem that much faster, so such a run cannot show the processor's limit.

# %%
conditions = networks.conditions(host)
show(conditions, "No network ran.")
