#include "workloads/workload.h"

#include <string_view>

#include "support/errors.h"
#include "support/module_threads.h"
#include "timing/pinning.h"

namespace pqsb {
namespace {

std::map<std::string, Workload>& registered_workloads() {
  static std::map<std::string, Workload> workloads;
  return workloads;
}

bool measures(const Job& job, const std::string& operation) {
  if (job.workload == "memory") return true;
  if (job.workload == "operation") return job.parameters.text("operation") == operation;
  return operation == (job.workload == "block-signing" ? "sign" : "verify");
}

}  // namespace

void refuse_module_threads(const Job& job, const Scheme& scheme) {
  const auto refuse = [&](ModuleCall call, const char* when) {
    if (!started_threads(call)) return;
    throw Unsupported(
        scheme.label() + " starts threads of its own " + when +
        ", and a cell measures one thread on each core. Build it without them, through `flags`");
  };
  refuse(ModuleCall::kLoad, "as it loads");
  if (measures(job, "keygen")) refuse(ModuleCall::kKeygen, "to generate a key");
  if (measures(job, "sign")) refuse(ModuleCall::kSign, "to sign");
  if (measures(job, "verify")) refuse(ModuleCall::kVerify, "to verify");
}

Registration::Registration(const char* name, Workload::Step prepare, Workload::Step measure) {
  if (!registered_workloads().try_emplace(name, Workload{name, prepare, measure}).second) {
    throw Error(std::string("two workloads are called ") + name);
  }
}

const Workload& workload_named(const std::string& name) {
  std::string names;
  for (const auto& [known, workload] : registered_workloads()) {
    if (known == name) return workload;
    names.append(names.empty() ? "" : ", ").append(known);
  }
  throw Error("there is no workload '" + name + "'; there are " + names);
}

std::vector<int> Job::cores_for(std::size_t threads) const {
  if (threads > cores.size()) {
    throw Unsupported(std::to_string(threads) + " threads need as many cores, and the host has " +
                      std::to_string(cores.size()));
  }
  return {cores.begin(), cores.begin() + static_cast<std::ptrdiff_t>(threads)};
}

std::uint32_t digest_of_output(ByteView output) {
  const std::string_view bytes(reinterpret_cast<const char*>(output.data()), output.size());
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(bytes));
}

Result prepare_job(const Workload& workload, const Job& job) {
  forget_module_threads();
  const Scheme scheme = Scheme::load({job.module, job.algorithm}, job.signer);
  return workload.prepare(job, scheme, Corpus(job.corpus, job.seed, Corpus::Mode::kPrepare));
}

Result measure_job(const Workload& workload, const Job& job) {
  if (job.cores.empty()) throw Error("the job names no cores");
  if (job.samples == 0) throw Error("the job asks for no samples");
  pin_this_thread(job.cores.front());
  forget_module_threads();
  const Scheme scheme = Scheme::load({job.module, job.algorithm}, job.signer);
  Result result = workload.measure(job, scheme, Corpus(job.corpus, job.seed, Corpus::Mode::kMeasure));
  refuse_module_threads(job, scheme);
  return result;
}

}  // namespace pqsb
