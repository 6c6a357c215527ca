#include <tuple>

#include "scheme/cpu_features.h"
#include "scheme/scheme.h"
#include "support/errors.h"
#include "support/library.h"
#include "support/module_threads.h"

namespace pqsb {
namespace {

RandomStream module_stream(0, "unseeded");

void draw_for_module(std::uint8_t* out, std::size_t length) { module_stream.fill({out, length}); }

void refuse_unless_cpu_has(const char* features, const std::string& path) {
  std::string missing;
  for (const std::string& feature : missing_cpu_features(features)) missing += " " + feature;
  if (!missing.empty()) {
    throw Unsupported(path.substr(path.rfind('/') + 1) +
                      " was built for CPU features that this host lacks:" + missing);
  }
}

Scheme load_as_signer(const SchemeSource& signer) {
  try {
    return Scheme::load(signer.module, signer.algorithm);
  } catch (const Fault& fault) {
    throw Error(std::string("the signer: ") + fault.what());
  }
}

}  // namespace

void seed_modules(const RandomStream& stream) { module_stream = stream; }

Scheme Scheme::load(const std::string& module_path, const std::string& algorithm) {
  const DuringCall call(ModuleCall::kLoad);
  void* library = open_library(module_path);
  refuse_unless_cpu_has(static_cast<const char*>(find_symbol(library, "pqsb_required_features", module_path)),
                        module_path);

  const auto open = reinterpret_cast<decltype(&pqsb_open)>(find_symbol(library, "pqsb_open", module_path));
  pqsb_scheme table{};
  if (const char* reason = open(PQSB_ABI_VERSION, algorithm.c_str(), draw_for_module, &table))
    throw Fault("the module cannot open '" + algorithm + "': " + reason);
  Scheme scheme(table, algorithm);
  scheme.module_path_ = module_path;
  return scheme;
}

Scheme Scheme::load(const SchemeSource& source, const SchemeSource& signer) {
  if (signer.module.empty() != signer.algorithm.empty())
    throw Error("a signer needs both a module and an algorithm");
  Scheme scheme = load(source.module, source.algorithm);
  if (scheme.signs() || signer.module.empty()) return scheme;

  Scheme other = load_as_signer(signer);
  other.signs_for_another_ = true;
  if (!other.signs()) other.fail("only verifies");
  const auto sizes = [](const Scheme& of) {
    return std::tuple(of.public_key_bytes(), of.max_signature_bytes(), of.signatures_per_key());
  };
  if (sizes(other) != sizes(scheme)) other.fail("declares other sizes than " + scheme.label());
  scheme.signer_ = std::make_shared<const Scheme>(std::move(other));
  return scheme;
}

}  // namespace pqsb
