// Validating the published block as a whole process, which the caller runs and times.

#include "cli/command.h"
#include "support/errors.h"
#include "workloads/blocks/validation.h"

namespace pqsb {
namespace {

Result prepare_cold(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  const BlockShape shape = BlockShape::published(job.parameters);
  Result result = prove_block(scheme, corpus, shape, Accounts::kIgnored);
  refuse_module_threads(job, scheme);
  const StoredBlock block(corpus, scheme, shape);
  result.command = {own_executable(), "block",       "validate",    "--module",
                    job.module,       "--algorithm", job.algorithm, corpus.path(block.name())};
  return result;
}

Result measure_cold(const Job& /*job*/, const Scheme& /*scheme*/, const Corpus& /*corpus*/) {
  throw Error("cold validation is timed as a whole process: run the command that `prepare` gives");
}

const Registration kCold("cold", prepare_cold, measure_cold);

}  // namespace
}  // namespace pqsb
