# %% [markdown]
# # What does a block cost to validate, and where does the time go?
#
# The *published block* is that of Jain's study: transfers from one sender, each with two public keys and a
# signature. Validating it means hashing all of its bytes and verifying every signature, on one thread. For
# another host, write `open_host("NAME")`.

# %%
from pqsigbench_analysis.layout import between_runs
from pqsigbench_analysis.notebook import figure, introduce, open_host, say, show
from pqsigbench_analysis.questions import blocks

host = open_host()
introduce(host)

# %% [markdown]
# ## The answer
#
# Medians, by NIST's security level. Schemes that are broken, of unknown status or run only in this project's
# own code are never recommended, so they appear in the tables alone.

# %% tags=["answer"]
say(blocks.answer(host))

# %% [markdown]
# ## The published block
#
# Times are medians for one transaction, in each scheme's primary implementation; the rate is from the mean.
# They are *undisturbed*: what the work takes while nothing else slows the core. One that is marked *as found*
# includes the machine's noise. ± reaches to the far end of the median's 95% interval. A slow scheme may have
# a smaller block.

# %%
published = blocks.published_block(host)
show(published, "The published block was not timed.")
say(between_runs.margin(host))
figure(host, "blocks")

# %% [markdown]
# ## Where the key lives
#
# A chain with accounts can store each key once, and name the parties by address. A node can also keep keys
# *prepared*: decoded and expanded, ready to verify. Bytes and times are those of one transaction.

# %%
key_locations = blocks.key_locations(host)
show(key_locations, "The key's location was not varied.")

# %% [markdown]
# ## Threads
#
# How many times as fast such a chain's block is validated on the most threads that were measured as on one.
# The block hash is one serial pass, which caps the gain.

# %%
threads = blocks.threads(host)
show(threads, "No block was validated on several threads.")

# %% [markdown]
# ## Bitcoin spends
#
# One input and two outputs, with the key and the signature in the witness. A block holds 4,000,000 units of
# weight. Only the ECDSA spends are valid Bitcoin today.

# %%
spends = blocks.bitcoin_spends(host)
show(spends, "No Bitcoin spend was timed.")

# %% [markdown]
# ## Go on from here
#
# Each table above is a DataFrame. `host.frame` gives any CSV table's rows for this host, with all columns and
# in nanoseconds. This one asks whether a transaction takes longer in a larger block.

# %%
swept = host.frame("blocks", sweep="transactions", primary=True)
ns_per_tx = swept.pivot_table(index="scheme", columns="transactions", values="shown_ns_per_tx")
show(ns_per_tx.rename(columns="ns each, of {:,}".format), "The size of a block was not varied.")
