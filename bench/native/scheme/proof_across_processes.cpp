#include "scheme/proof_across_processes.h"

#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>

#include "support/activity.h"
#include "support/errors.h"

namespace pqsb {
namespace {

// The self-test names a signature that overruns its size, and must live to do so.
constexpr std::size_t kSpareSignatureBytes = 4096;

Bytes travelling_message() { return RandomStream(1, "message for another process").bytes(32); }

// Empty if the key cannot make a valid signature.
Bytes valid_signature_by(const Scheme& scheme, KeyPair key) {
  Bytes signature(scheme.max_signature_bytes() + kSpareSignatureBytes);
  try {
    signature.resize(scheme.sign(signature, travelling_message(), key.secret_key).size());
  } catch (const Fault&) {
    return {};
  }
  return scheme.verify(Bytes(signature), travelling_message(), key.public_key) ? signature : Bytes();
}

// Whatever goes wrong here goes wrong again in the self-test, which names it.
[[noreturn]] void make_and_send(const std::function<Scheme()>& load, std::FILE* pipe) {
  try {
    const Scheme scheme = load();
    if (scheme.submitted()) {
      announce("generating a key pair");
      const KeyPair key = scheme.keygen(RandomStream(1, "key for another process"));
      announce("signing a message of 32 bytes, and verifying it");
      const Bytes signature = valid_signature_by(scheme, key);
      Bytes sent;
      for (const Bytes& field : {key.public_key, key.secret_key, signature}) append_field(sent, field);
      const bool whole = std::fwrite(sent.data(), sent.size(), 1, pipe) == 1 && std::fflush(pipe) == 0;
      if (whole && !signature.empty()) std::_Exit(0);
    }
  } catch (...) {
    std::_Exit(1);
  }
  std::_Exit(1);
}

Bytes read_to_end(int descriptor) {
  Bytes all;
  std::array<std::uint8_t, 4096> part{};
  for (ssize_t count = 0; (count = read(descriptor, part.data(), part.size())) > 0;) {
    all.insert(all.end(), part.begin(), part.begin() + count);
  }
  return all;
}

}  // namespace

std::optional<MadeElsewhere> make_in_another_process(const std::function<Scheme()>& load) {
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw OutOfMemory("out of memory for a second process, or over `ulimit -u`");
  if (child == 0) make_and_send(load, fdopen(ends[1], "w"));
  close(ends[1]);
  const Bytes received = read_to_end(ends[0]);
  close(ends[0]);
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0 || received.empty()) return std::nullopt;

  FieldReader reader(received, "what the second process made");
  const auto next = [&] {
    const ByteView field = reader.field();
    return Bytes(field.begin(), field.end());
  };
  return MadeElsewhere{{next(), next()}, next()};
}

void prove_across_processes(const Scheme& scheme, MadeElsewhere made) {
  announce("verifying what another process signed, before any key generation has set up its globals");
  if (!scheme.verify(made.signature, travelling_message(), Bytes(made.key.public_key))) {
    scheme.fail(
        "failed its self-test: it rejects a signature that it accepted in another process. Verification "
        "must need only its arguments, and no global that key generation or signing sets");
  }
  announce("signing with a key from another process, for which the key's bytes must hold no pointer");
  if (valid_signature_by(scheme, std::move(made.key)).empty()) {
    scheme.fail(
        "failed its self-test: it cannot sign with a secret key that it made in another process. All of a "
        "key and its state must be in the secret key's bytes, and none behind a pointer or in a global");
  }
}

}  // namespace pqsb
