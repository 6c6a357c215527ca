#include "tests/support/fixtures.h"

#include <cstdlib>
#include <filesystem>
#include <future>
#include <utility>

#include "support/errors.h"
#include "timing/pinning.h"

namespace pqsb::testing {

extern const char* const kFakesFolder;

std::string fake_module(const std::string& variant) { return kFakesFolder + ("/libfake_" + variant + ".so"); }

Scheme fake_scheme(const std::string& algorithm) { return Scheme::load(fake_module(), algorithm); }

Scheme fake_verifier(const std::string& algorithm, const std::string& signer) {
  return Scheme::load({fake_module(), algorithm}, {fake_module(), signer});
}

Scheme without_batches(const Scheme& scheme) {
  pqsb_scheme table = scheme.table();
  table.verify_batch = nullptr;
  table.batch_size = 0;
  return {table, scheme.algorithm()};
}

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "pqsb test XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw Error("cannot create " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

Job fake_job(const TemporaryFolder& corpus, const std::string& algorithm, Parameters parameters) {
  Job job;
  job.module = fake_module();
  job.algorithm = algorithm;
  job.corpus = corpus.path();
  job.seed = 7;
  job.samples = 10;
  job.warmup = 2;
  job.cores = allowed_cpus();
  job.parameters = std::move(parameters);
  return job;
}

Result prepare(const Workload& workload, const Job& job) { return prepare_job(workload, job); }

Result measure(const Workload& workload, const Job& job) {
  return std::async(std::launch::async, [&] { return measure_job(workload, job); }).get();
}

Result prepare_and_measure(const Workload& workload, const Job& job) {
  prepare(workload, job);
  return measure(workload, job);
}

std::string error_of(const std::function<void()>& action, ExitStatus kind) {
  try {
    action();
  } catch (const Error& error) {
    return error.status() == kind ? error.what()
                                  : "status " + std::to_string(static_cast<int>(error.status()));
  }
  return "no error";
}

}  // namespace pqsb::testing
