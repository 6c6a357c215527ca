# %% [markdown]
# # How far can the tables be trusted, and what do they lack?
#
# A *cell* is one workload on one implementation of a scheme. It carries a *mark* if its time includes the
# machine's noise or has a wide interval. A *gap* is a cell, a run or a host without results.

# %%
from pqsigbench_analysis.notebook import introduce, open_host, say, show
from pqsigbench_analysis.questions import hosts

host = open_host()
introduce(host)

# %% tags=["answer"]
say(hosts.answer(host))

# %% [markdown]
# ## Machines
#
# A call is *disturbed* if other work made it take over 1.1 times its undisturbed time. The *noise floor* is
# how far the baseline's verification may differ from a copy of itself. No difference below the *detectable*
# one is called faster or slower. *Between runs* is how closely 90% of the times agree with earlier runs.

# %%
machines = hosts.machines(host.report)
show(machines)

# %% [markdown]
# ## Warnings and gaps

# %%
warnings, gaps = hosts.warnings(host.report), hosts.gaps(host.report)
show(warnings, "There is no warning.")
show(gaps, "Every planned cell has a result.")

# %% [markdown]
# ## The tables
#
# Each is `tables/NAME.csv` in the report's folder. `host.report.frame("NAME")` reads one, for all hosts.

# %%
show(hosts.tables(host.report))
