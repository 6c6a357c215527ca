# %% [markdown]
# # Which limit does each scheme hit first on each chain?
#
# A chain limits its rate by block space, transaction size, bandwidth, a deadline and a node's processor.
# *Headroom* is the rate that all of them allow over the rate that is required, so below 1 the target is
# missed. This is a model on top of measured times: no network was measured, and every post-quantum row is
# hypothetical. For another host, write `open_host("NAME")`.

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
    "Headroom H on {host}: the rate that a chain sustains over the rate that it needs, and the limit that "
    "binds. Below 1 the requirement is missed. Each row is hypothetical, but for the scheme that a chain "
    "runs today.",
    headroom.capacity_notes,
)

# %% [markdown]
# ## One chain, limit by limit
#
# Set `scenario` to any in the table above. Each limit's column is the rate that it allows, as a multiple of
# the required one, and the lowest binds. A scheme marked *size only* has no code here, so its processor's
# limit is unknown.

# %%
scenario = headroom.first_scenario(host)
say(headroom.about(host, scenario))
limits = headroom.limits(host, scenario)
show(limits)
plot(host, headroom.each_limit(limits), "Rate that the limit allows, over the required rate", line=1)

# %% [markdown]
# ## What would change that?
#
# Headroom on that chain with the key sent in each transaction, stored on chain, or also kept prepared by each
# node. This table and the next exist for the report's featured host.

# %%
key_locations = headroom.key_locations(host, scenario)
show(key_locations)

# %% [markdown]
# The nearest value of each assumption at which the verdict on the leading scheme changes, all others staying
# as they are.

# %%
flips = headroom.flips(host, scenario)
show(flips, "The report knows no single assumption that changes a leader's verdict.")

# %% [markdown]
# ## Go on from here
#
# Each table above is a DataFrame. `host.frame` gives any CSV table's rows for this host, with all columns.
# This one counts the measured schemes, classical ones too, that each limit binds. For a chain of your own,
# run `pqsigbench headroom CHAIN_FILE`, or put its file into `configs/chains/` and report again.

# %%
rows = host.frame("headroom", primary=True)
show(rows.groupby(["scenario", "binding_limit"]).size().unstack(fill_value=0))
