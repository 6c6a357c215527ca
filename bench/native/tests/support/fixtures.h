#pragma once

#include <functional>
#include <string>

#include "scheme/scheme.h"
#include "support/errors.h"
#include "workloads/workload.h"

namespace pqsb::testing {

// A module of toy schemes, which tests/fakes/fake_module.cpp lists. All have 32-byte public keys.
// The other variants are those of tests/fakes/unusable_module.cpp.
std::string fake_module(const std::string& variant = "module");
Scheme fake_scheme(const std::string& algorithm = "honest");
Scheme fake_verifier(const std::string& algorithm, const std::string& signer);

// The same scheme, as it would be without verify_batch.
Scheme without_batches(const Scheme& scheme);

class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

// Round 0 on the fake module: 2 warm-up and 10 measured samples, on every CPU that the test may use.
Job fake_job(const TemporaryFolder& corpus, const std::string& algorithm, Parameters parameters);

Result prepare(const Workload& workload, const Job& job);
Result measure(const Workload& workload, const Job& job);  // undoes any pinning afterwards
Result prepare_and_measure(const Workload& workload, const Job& job);

// The text of the Error that `action` throws, if it is of that kind. Otherwise it says what happened.
std::string error_of(const std::function<void()>& action, ExitStatus kind = ExitStatus::kError);
inline std::string fault_of(const std::function<void()>& action) {
  return error_of(action, ExitStatus::kFault);
}

}  // namespace pqsb::testing
