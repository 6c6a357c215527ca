#include <algorithm>

#include "scheme/cpu_features.h"
#include "scheme/proof.h"
#include "scheme/signer.h"
#include "tests/support/expectations.h"

namespace pqsb::testing {
namespace {

TEST(Loader, RefusesAModuleForAnotherCpuWithoutCallingIt) {
  EXPECT_EQ(error_of([] { Scheme::load(fake_module("absent_feature"), "honest"); }, ExitStatus::kUnsupported),
            "libfake_absent_feature.so was built for CPU features that this host lacks: absent_feature");
}

TEST(Loader, ExplainsAnIllegalInstructionInAConstructor) {
  EXPECT_EXIT(Scheme::load(fake_module("illegal_constructor"), "honest"), ::testing::ExitedWithCode(5),
              "an instruction that this CPU lacks");
}

TEST(Loader, KnowsItsOwnArchitecturesFeatures) {
#ifdef __x86_64__
  EXPECT_EQ(missing_cpu_features("sse2 asimd "), std::vector<std::string>{"asimd"});
#else
  EXPECT_EQ(missing_cpu_features("sse2 asimd "), std::vector<std::string>{"sse2"});
#endif
}

TEST(Loader, NamesWhatIsWrong) {
  EXPECT_ERROR(Scheme::load("absent.so", "honest"), "cannot load the module");
  EXPECT_FAULT(fake_scheme("unheard-of"), "cannot open 'unheard-of': no such toy");
}

TEST(Loader, RefusesAModuleOfAnotherVersionOfTheInterface) {
  EXPECT_FAULT(Scheme::load(fake_module("old_interface"), "honest"),
               "cannot open 'honest': the module was built for another version of the interface");
}

TEST(Scheme, AnIncompleteTableIsRefused) {
  const auto without = [](auto member) {
    pqsb_scheme table = fake_scheme("votes").table();
    table.verify_batch = fake_scheme("batched").table().verify_batch;
    table.batch_size = 8;
    table.*member = {};
    return Scheme(table, "toy");
  };
  EXPECT_FAULT(without(&pqsb_scheme::backend), "back ends");
  EXPECT_FAULT(without(&pqsb_scheme::public_key_bytes), "sizes");
  EXPECT_FAULT(without(&pqsb_scheme::verify), "keygen, sign and verify");
  EXPECT_FAULT(without(&pqsb_scheme::keygen), "keygen, sign and verify");
  EXPECT_FAULT(without(&pqsb_scheme::secret_key_bytes), "sizes");
  EXPECT_FAULT(without(&pqsb_scheme::batch_size), "batch_size");
  EXPECT_FAULT(without(&pqsb_scheme::verify_batch), "batch_size");
  EXPECT_FAULT(without(&pqsb_scheme::verify_aggregate), "verify_aggregate");
  EXPECT_FAULT(without(&pqsb_scheme::prepared_key_bytes), "verify_aggregate and prepared keys");
  EXPECT_FAULT(without(&pqsb_scheme::prepare), "prepared keys");
  EXPECT_FAULT(without(&pqsb_scheme::known_answers), "origin");
}

TEST(Scheme, BuffersOfTheWrongSizeNeverReachTheModule) {
  const Scheme scheme = fake_scheme("accepts-everything");
  Bytes small(3);
  EXPECT_FALSE(scheme.verify(small, small, small));
  EXPECT_ERROR(scheme.sign(small, small, small), "wrong size");
}

TEST(Scheme, ASignedMessageHasItsSignatureBeforeOrAfter) {
  const Scheme scheme = fake_scheme();
  Signer signer(scheme, 1, "signer");
  const Bytes message = from_hex("abcd");
  const std::string signature = to_hex(signer.sign(message));
  const auto holds = [&](const std::string& hex) {
    return scheme.verify_signed_message(from_hex(hex), message, signer.public_key());
  };
  EXPECT_TRUE(holds(signature + "abcd"));
  EXPECT_TRUE(holds("abcd" + signature));
  EXPECT_FALSE(holds(signature + "abce"));
  EXPECT_FALSE(holds("ab"));
}

TEST(Proof, SoundSchemesPassTheChecksThatApply) {
  EXPECT_EQ(prove(fake_scheme("varying")),
            (std::vector<std::string>{"known-answers", "declared-sizes", "round-trip", "changed-message",
                                      "changed-signature", "changed-key"}));
  EXPECT_EQ(prove(fake_scheme("prepared")).back(), "prepared-key");
  EXPECT_EQ(prove(fake_scheme("stateful-4")).back(), "index-advances");
  for (const char* algorithm : {"batched", "batched-varying", "batched-stateful"})
    EXPECT_EQ(prove(fake_scheme(algorithm)).back(), "batches");
  EXPECT_EQ(prove(fake_scheme("votes")).back(), "aggregates");
}

TEST(Proof, AVerifierIsProvedOnItsSignersSignatures) {
  EXPECT_EQ(prove(fake_verifier("batched-verifier", "honest")),
            (std::vector<std::string>{"known-answers", "round-trip", "changed-message", "changed-signature",
                                      "changed-key", "prepared-key", "batches"}));
  EXPECT_FAULT(prove(fake_verifier("verifier", "other-version")), "rejects its signer's signature");
  EXPECT_NO_THROW(prove(fake_verifier("honest", "fails-keygen")));
}

TEST(Proof, WhatIsWrongWithTheSignerIsNotTheVerifiersFault) {
  EXPECT_ERROR(prove(fake_scheme("verifier")), "name a signer");
  EXPECT_ERROR(fake_verifier("verifier", ""), "both a module and an algorithm");
  EXPECT_ERROR(fake_verifier("verifier", "unheard-of"), "no such toy");
  EXPECT_ERROR(fake_verifier("verifier", "verifier"), "only verifies");
  EXPECT_ERROR(fake_verifier("verifier", "stateful"), "declares other sizes");
  for (const char* signer : {"fails-keygen", "fails-signing", "overruns-key"})
    EXPECT_ERROR(prove(fake_verifier("verifier", signer)), std::string("the signer ") + signer);
}

TEST(Proof, EachFaultIsCaughtByItsOwnCheck) {
  const std::pair<const char*, const char*> faults[] = {
      {"wrong-answers", "a known answer differs: record 0"},
      {"rejects-everything", "rejects its own signature"},
      {"accepts-everything", "accepts a signature for a changed message"},
      {"ignores-message", "accepts a signature for a changed message"},
      {"ignores-signature", "accepts a changed signature"},
      {"ignores-length", "accepts a truncated signature"},
      {"ignores-key", "under a changed key"},
      {"careless-prepared", "its prepared key accepts"},
      {"stuck-index", "does not advance its one-time index"},
      {"overruns-key", "past the declared size of its public key"},
      {"overruns-signature", "past the declared size of its signature"},
      {"overlong-signature", "49 bytes, but declares 1 to 48"},
      {"batched-careless", "in a batch of 9, item 8 has another verdict"},
      {"batched-all-or-nothing", "in a batch of 2, item 1 has another verdict"},
      {"batched-forgetful", "in a batch of 1, item 0 has another verdict"},
      {"batched-overrun", "writes past the last verdict"},
      {"votes-ignores-last", "accepts an aggregate with a key that did not vote"},
      {"votes-fails", "failed to aggregate"},
      {"fails-keygen", "failed to generate a key"},
      {"fails-signing", "failed to sign"}};
  for (const auto& fault : faults) EXPECT_FAULT(prove(fake_scheme(fault.first)), fault.second);
}

TEST(Proof, AKeyThatIgnoresTheRandomnessIsCaught) {
  pqsb_scheme table = fake_scheme().table();
  table.keygen = [](void*, std::uint8_t*, std::uint8_t*) -> int { return PQSB_OK; };
  EXPECT_FAULT(prove(Scheme(table, "toy")), "always generates the same key");
}

TEST(Signer, Signature1025UsesANewKeyMadeOffTheClock) {
  const Scheme scheme = fake_scheme("stateful");
  Signer signer(scheme, 1, "signer");
  const std::string first_key = to_hex(signer.public_key());
  const Bytes message(1);
  for (std::uint64_t index = 0; index < 1024; ++index) {
    ASSERT_FALSE(signer.reserve());
    ASSERT_EQ(scheme.signature_index(signer.sign(message)), index);
  }
  EXPECT_ERROR(signer.sign(message), "exhausted key");
  EXPECT_TRUE(signer.reserve());
  EXPECT_NE(to_hex(signer.public_key()), first_key);
  EXPECT_EQ(scheme.signature_index(signer.sign(message)), 0U);
}

}  // namespace
}  // namespace pqsb::testing
