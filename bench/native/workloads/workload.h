#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "corpus/corpus.h"
#include "scheme/scheme.h"
#include "support/parameters.h"
#include "timing/recorder.h"

namespace pqsb {

// One cell in one round.
struct Job {
  std::string module;
  std::string algorithm;
  SchemeSource signer;      // may be empty; only a module that does not sign uses it
  std::string interpreter;  // may be empty; the library with Bitcoin Core's script interpreter
  std::string corpus;
  std::uint64_t seed = 0;
  std::uint64_t round = 0;
  std::uint64_t first_sample = 0;  // how many samples earlier rounds took
  std::size_t samples = 0;
  std::size_t warmup = 0;
  std::vector<int> cores;  // best first; `measure` starts pinned to the first
  std::string workload;
  Parameters parameters;

  // Which of `inputs` a step uses, where the warm-up steps come first. Samples carry on from the last
  // round's, and the warm-up takes the inputs before them.
  std::size_t input_for(std::size_t step, std::size_t inputs) const {
    return (first_sample % inputs + step + inputs - warmup % inputs) % inputs;
  }

  // How many inputs a workload makes up before it starts over with the same ones. By default it never does.
  std::size_t repeated_inputs() const {
    return parameters.has("inputs") ? parameters.count("inputs") : Parameters::kMaxCount;
  }

  // The first `threads` cores. Throws Unsupported if there are fewer.
  std::vector<int> cores_for(std::size_t threads) const;
};

struct Result {
  std::map<std::string, Scalar> facts;
  std::map<std::string, Series> series;
  std::vector<std::string> command;  // from `prepare`, for a workload that is timed as a whole process

  void add_count(const std::string& fact, std::uint64_t count) {
    facts[fact] = static_cast<std::int64_t>(count);
  }
};

// For Series::work.
std::uint32_t digest_of_output(ByteView output);

// `prepare` runs once, before the rounds, and makes what the corpus lacks. `measure` runs in each round.
struct Workload {
  using Step = Result (*)(const Job&, const Scheme&, const Corpus&);

  std::string name;
  Step prepare;
  Step measure;
};

// A workload's file defines one of these, which is all that it takes to add it to the program.
struct Registration {
  Registration(const char* name, Workload::Step prepare, Workload::Step measure);
};

const Workload& workload_named(const std::string& name);

// Throws Unsupported if the module has started threads in a call of the kind that the job measures.
void refuse_module_threads(const Job& job, const Scheme& scheme);

// Each loads the job's module and opens its corpus. Measuring pins the calling thread first.
Result prepare_job(const Workload& workload, const Job& job);
Result measure_job(const Workload& workload, const Job& job);

}  // namespace pqsb
