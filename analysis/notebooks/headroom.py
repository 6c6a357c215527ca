# %% [markdown]
# # Which limit does each scheme hit first on each chain?
#
# A chain limits its rate by its rules on blocks, transactions and votes, and by a node's link and processor.
# A scheme's rate is shown as a share of *today's*, which the same chain carries with its present scheme.
# *Headroom* is the rate over the one that is required, so below 1 the target is missed. This is a model on
# top of measured times, and every post-quantum row is hypothetical. For another host, write
# `open_host("NAME")`.

# %%
from pqsigbench_analysis.notebook import introduce, on_every_host, open_host, plot, say, show, to_paper
from pqsigbench_analysis.questions import headroom

host = open_host()
introduce(host)

# %% [markdown]
# ## The answer
#
# Of the post-quantum schemes that may be recommended: not broken, of known status, and not run in this
# project's own code alone. Any security level counts, unless the chain's file sets `min_security_level`.

# %% tags=["answer"]
say(headroom.answer(host))

# %% [markdown]
# Where a row names several schemes, they are too close to call.

# %%
leaders = headroom.leaders(host)
show(leaders, "No chain has such a scheme.")

# %% [markdown]
# ## Every scheme on the paper's chains
#
# The paper prints the frame that `to_paper` is given: change its rows, columns or caption here.

# %%
capacity = on_every_host(host, headroom.capacity)
to_paper(
    host,
    "capacity",
    capacity,
    "The share of today's rate that each scheme keeps on {host}, its headroom H where a chain has a target, "
    "and the limit that binds. Each row is hypothetical, but for the scheme that a chain runs today.",
    headroom.capacity_notes,
)

# %% [markdown]
# ## One chain, limit by limit
#
# Set `scenario` to any in the first table, and `transaction` to one of its kinds, or leave that empty for the
# mix. Each limit's column is the rate that it allows, as a multiple of the required one, and the lowest
# binds. A scheme marked *size only* was not timed here, so its processor's limit is unknown.

# %%
scenario, transaction = headroom.first_scenario(host), ""
say(headroom.about(host, scenario, transaction))
limits = headroom.limits(host, scenario, transaction)
show(limits)
plot(host, headroom.each_limit(limits), "Rate that the limit allows, over the required rate", line=1)

# %% [markdown]
# What a sender pays there, what a node needs at the required rate, and what blocks and accounts grow by.
# A fee is marked ≥ where the chain charges for verification, and has no price for that scheme.

# %%
costs = headroom.costs(host, scenario, transaction)
show(costs)

# %% [markdown]
# ## What would change that?
#
# Headroom on that chain with the key sent in each transaction, stored on chain, or also kept prepared by each
# node. This table and the next exist for the report's featured host.

# %%
key_locations = headroom.key_locations(host, scenario, transaction)
show(key_locations)

# %% [markdown]
# The nearest value of each assumption at which the verdict on the leading scheme changes, or another
# scheme takes the lead. Each change is written as the chain's file takes it.

# %%
flips = headroom.flips(host, scenario, transaction)
show(flips, "The report knows no single assumption that changes a leader's verdict.")

# %% [markdown]
# ## Go on from here
#
# Each table above is a DataFrame. `host.frame` gives any CSV table's rows for this host, with all columns.
# This one counts the measured schemes, classical ones too, that each limit binds. For a chain of your own,
# run `pqsigbench headroom CHAIN_FILE`, or put its file into `configs/chains/` and report again.

# %%
rows = host.frame("headroom", primary=True, transaction="")
show(rows.groupby(["scenario", "binding_limit"]).size().unstack(fill_value=0))
