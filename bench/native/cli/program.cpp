#include "cli/program.h"

#include "chain/hashes.h"
#include "cli/block_command.h"
#include "cli/check_signed.h"
#include "cli/json.h"
#include "cli/scheme_options.h"
#include "scheme/proof.h"
#include "scheme/proof_across_processes.h"
#include "support/activity.h"

namespace pqsb {
namespace {

std::string run_describe(const Parameters& /*arguments*/) {
  HarnessDescription description{PQSB_COMPILER, PQSB_BUILD_FLAGS, chain::hash_backend(), {}, {}};
  if constexpr (kTickCounter != nullptr) description.counter = kTickCounter;
  const CycleCounter& cycles = CycleCounter::of_this_thread();
  if (!cycles.available()) description.cycles_unavailable = cycles.why_unavailable();
  return description_json(description);
}

std::string run_prove(const Parameters& arguments) {
  const auto load = [&] {
    announce("loading the module");
    return scheme_named_in(arguments);
  };
  const std::optional<MadeElsewhere> made = make_in_another_process(load);
  const Scheme scheme = load();
  if (made) prove_across_processes(scheme, *made);
  std::vector<std::string> checks = prove(scheme);
  if (made) checks.emplace_back("another-process");
  return proof_json(scheme, checks);
}

std::string name_of(const Job& job) {
  std::string name = "the workload `" + job.workload + "`";
  for (const char* key : {"operation", "input"}) {
    if (job.parameters.has(key)) name += " (" + job.parameters.text(key) + ")";
  }
  return name;
}

std::string run_prepare(const Parameters& arguments) {
  const Job job = read_job(arguments.text("job"));
  announce("preparing " + name_of(job));
  return preparation_json(prepare_job(workload_named(job.workload), job));
}

std::string run_measure(const Parameters& arguments) {
  const Job job = read_job(arguments.text("job"));
  const std::uint64_t threads = job.parameters.has("threads") ? job.parameters.count("threads") : 1;
  announce("measuring " + name_of(job) + (threads > 1 ? " on " + std::to_string(threads) + " threads" : ""));
  return result_json(measure_job(workload_named(job.workload), job));
}

}  // namespace

Command program() {
  const std::vector<Option> with_signer = {kModuleOption, kAlgorithmOption, kSignerModuleOption,
                                           kSignerAlgorithmOption};
  const std::vector<Option> job = {{"job", "A JSON file that describes one cell in one round"}};
  return {
      "pqsigbench-native",
      "Checks and times signature schemes. It records samples, and computes no statistics.",
      {},
      nullptr,
      {{"describe", "Print how this program was built, and which counters it can read", {}, run_describe},
       {"prove", "Run a scheme's self-test, and print what the module says of it", with_signer, run_prove},
       {"prepare", "Make the inputs that a job's corpus lacks", job, run_prepare},
       {"measure", "Take a prepared job's samples", job, run_measure},
       check_signed_command(),
       block_command()}};
}

}  // namespace pqsb
