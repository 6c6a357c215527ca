// Verifications that several pinned threads complete together in a window of time.
#include <atomic>
#include <exception>
#include <thread>

#include "corpus/signed_messages.h"
#include "support/module_threads.h"
#include "timing/pinning.h"
#include "workloads/workload.h"

namespace pqsb {
namespace {

std::vector<int> cores_of_threads(const Job& job) { return job.cores_for(job.parameters.count("threads")); }

std::uint64_t window_ns_of(const Job& job) {
  return job.parameters.count("window_ms", 1, 3'600'000) * 1'000'000;
}

// The caller is the first worker. The others spin between windows, since waking takes part of a window.
class VerifyingTeam {
 public:
  VerifyingTeam(const Scheme& scheme, const SignedMessages& inputs, const std::vector<int>& cores,
                std::size_t first_input)
      : scheme_(scheme), inputs_(inputs), workers_(cores.size()) {
    for (std::size_t i = 0; i < cores.size(); ++i) {
      workers_[i].next_input = (first_input + i * inputs.size() / cores.size()) % inputs.size();
    }
    try {
      const OwnThreads own;
      busy_ = cores.size() - 1;
      for (std::size_t i = 1; i < cores.size(); ++i) {
        threads_.emplace_back([this, i, cpu = cores[i]] { serve(workers_[i], cpu); });
      }
      wait_for_workers();
    } catch (...) {
      dismiss();
      throw;
    }
  }
  VerifyingTeam(const VerifyingTeam&) = delete;
  VerifyingTeam& operator=(const VerifyingTeam&) = delete;
  ~VerifyingTeam() { dismiss(); }

  // Returns when the last call that began in the window has ended, with the number of calls.
  std::uint64_t verify_for(std::uint64_t window_ns) {
    deadline_ns_ = now_ns() + window_ns;
    busy_ = threads_.size();
    ++windows_;
    verify_until_deadline(workers_.front());
    wait_for_workers();
    std::uint64_t operations = 0;
    for (const Worker& worker : workers_) operations += worker.operations;
    return operations;
  }

 private:
  struct alignas(128) Worker {  // a cache line of its own
    std::size_t next_input = 0;
    std::uint64_t operations = 0;
    std::exception_ptr failure;
  };

  void verify_until_deadline(Worker& worker) const {
    worker.operations = 0;
    do {
      const SignedMessage& input = inputs_[worker.next_input];
      if (!scheme_.verify(input.signature, input.message, input.public_key)) inputs_.throw_rejected();
      worker.next_input = (worker.next_input + 1) % inputs_.size();
      ++worker.operations;
    } while (now_ns() < deadline_ns_);
  }

  void serve(Worker& worker, int cpu) {
    try {
      pin_this_thread(cpu);
      for (std::uint64_t served = 0;; ++served) {
        --busy_;
        while (windows_ == served) {
          if (dismissed_) return;
          std::this_thread::yield();
        }
        verify_until_deadline(worker);
      }
    } catch (...) {
      worker.failure = std::current_exception();
      --busy_;
    }
  }

  void wait_for_workers() const {
    while (busy_ != 0) std::this_thread::yield();
    for (const Worker& worker : workers_) {
      if (worker.failure) std::rethrow_exception(worker.failure);
    }
  }

  void dismiss() {
    dismissed_ = true;
    for (std::thread& thread : threads_) thread.join();
  }

  const Scheme& scheme_;
  const SignedMessages& inputs_;
  std::vector<Worker> workers_;
  std::vector<std::thread> threads_;
  std::uint64_t deadline_ns_ = 0;
  std::atomic<std::uint64_t> windows_ = 0;
  std::atomic<std::size_t> busy_ = 0;
  std::atomic<bool> dismissed_ = false;
};

Result prepare_throughput(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  window_ns_of(job);
  cores_of_threads(job);
  SignedMessages(corpus, scheme, job.parameters).verify_all();
  return {};
}

Result measure_throughput(const Job& job, const Scheme& scheme, const Corpus& corpus) {
  const std::uint64_t window_ns = window_ns_of(job);
  const SignedMessages inputs(corpus, scheme, job.parameters);
  VerifyingTeam team(scheme, inputs, cores_of_threads(job),
                     RandomStream(job.seed, "first input", job.round).below(inputs.size()));

  std::vector<std::uint64_t> operations(job.warmup + job.samples);
  Recorder recorder(job.warmup, job.samples, Cycles::kNone);
  for (std::uint64_t& completed : operations) {
    completed = recorder.time([&] { return team.verify_for(window_ns); });
  }
  Result result;
  Series& windows = result.series["window"] = recorder.finish();
  windows.operations = std::move(operations);
  return result;
}

const Registration kThroughput("throughput", prepare_throughput, measure_throughput);

}  // namespace
}  // namespace pqsb
