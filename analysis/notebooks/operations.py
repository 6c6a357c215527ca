# %% [markdown]
# # What does an operation cost, and how much does it vary?
#
# Key generation, signing and verification, timed call by call. For another host, write `open_host("NAME")`.

# %% tags=["host"]
from pqsigbench_analysis.notebook import (
    figure,
    introduce,
    on_every_host,
    open_host,
    plot,
    say,
    show,
    to_paper,
)
from pqsigbench_analysis.questions import operations

host = open_host()
introduce(host)

# %% [markdown]
# ## The answer
#
# Medians, by NIST's security level. Schemes that are broken, of unknown status or run only in this project's
# own code are never recommended, so they appear in the tables alone.

# %% tags=["answer"]
say(operations.answer(host))

# %% [markdown]
# ## Median times
#
# The table has each scheme's *primary* implementation, the one that stands for it; the figure has them all.
# Times are *undisturbed*: what a call takes while nothing else slows the core. One that is marked *as found*
# includes the machine's noise.
#
# The paper prints the frame that `to_paper` is given: change its rows, columns or caption here.

# %%
medians = on_every_host(host, operations.medians)
to_paper(
    host,
    "medians",
    medians.drop(columns=["Level", "Marks"], errors="ignore"),
    "Sizes and undisturbed median times on {host}, by security level. ± is the wider side of the 95% "
    "interval within the run. Where the run could not tell the undisturbed time, it is as found.",
    operations.median_notes,
)
show(operations.medians(host).filter(["Marks"]).dropna(), "No time carries a mark.")
figure(host, "operations")

# %% [markdown]
# ## Variation
#
# The coefficient of variation (CV) is the standard deviation over the mean, here of all samples, noise
# included. *Within* a process, it shows an algorithm whose work varies, as when signing starts again after a
# rejected attempt, and also short disturbances. *Between* processes, it mostly shows the machine.

# %%
variation = on_every_host(host, operations.variation)
to_paper(
    host,
    "variation",
    variation,
    "The coefficient of variation (CV) as found on {host}: of the calls within one process, and of the "
    "medians between processes. A dash means too few of either.",
    wide=False,
)
plot(host, operations.variation(host).filter(like="within"), "CV within a process (%)")

# %% [markdown]
# ## How much is the code, and not the scheme?
#
# Verification in each further implementation, over that in the primary one. Below 1 is faster.

# %%
implementations = operations.implementations(host, "verify")
show(implementations, "No scheme was verified in a second implementation.")

# %% [markdown]
# ## How much is the machine?
#
# Each scheme's shortest and longest median verification, over the hosts that were measured.

# %%
across_hosts = operations.across_hosts(host, "verify")
show(across_hosts, "No scheme was measured on two hosts.")

# %% [markdown]
# ## Go on from here
#
# Each table above is a DataFrame. `host.frame` gives any CSV table's rows for this host, with all columns and
# in nanoseconds. This one asks how far signing's tail reaches: its 99th percentile over its median, as found.

# %%
signing = host.frame("operations", operation="sign", primary=True).set_index("scheme")
tail = signing[["median_ns", "p99_ns"]].assign(p99_over_median=signing["p99_ns"] / signing["median_ns"])
show(tail.nlargest(5, "p99_over_median"), "Signing was not timed.")
