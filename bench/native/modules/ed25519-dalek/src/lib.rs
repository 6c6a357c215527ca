//! Ed25519 for module.c, singly and in batches. As on Solana, a key or an `R` of small order is refused.
//!
//! Every pointer comes from the harness, and is valid for the length that pqsb_module.h gives it.

#[path = "../../common/rust/ffi.rs"]
mod ffi;

use core::ffi::{c_char, c_int, c_void};
use core::slice;
use std::sync::LazyLock;

use curve25519_dalek::constants::EIGHT_TORSION;
use ed25519_dalek::hazmat::{raw_sign, ExpandedSecretKey};
use ed25519_dalek::{verify_batch, Sha512, Signature, SigningKey, Verifier, VerifyingKey};

use ffi::{bytes, status};

/// The seed and then the public key, as in libsodium.
type SecretKey = [[u8; 32]; 2];

/// `verify_strict` decodes `R` to learn its order, which adds an eighth to the time. But `verify` accepts only
/// a canonical `R`, so comparing it with these gives the same verdicts.
static OF_SMALL_ORDER: LazyLock<[[u8; 32]; 8]> =
    LazyLock::new(|| EIGHT_TORSION.map(|point| point.compress().0));

fn strong_key(bytes: &[u8; 32]) -> Option<VerifyingKey> {
    VerifyingKey::from_bytes(bytes)
        .ok()
        .filter(|key| !key.is_weak())
}

/// `pqsb_batch_item`.
#[repr(C)]
struct Item {
    signature: *const u8,
    signature_bytes: usize,
    message: *const u8,
    message_bytes: usize,
    public_key: *const [u8; 32],
    prepared: *const VerifyingKey,
}

impl Item {
    unsafe fn parse(&self) -> Option<(VerifyingKey, &[u8], Signature)> {
        let signature = Signature::from_slice(bytes(self.signature, self.signature_bytes))
            .ok()
            .filter(|signature| !OF_SMALL_ORDER.contains(signature.r_bytes()))?;
        let key = match self.prepared.as_ref() {
            Some(key) => *key,
            None => strong_key(&*self.public_key)?,
        };
        Some((key, bytes(self.message, self.message_bytes), signature))
    }
}

/// Repeats the choice that curve25519-dalek makes at run time. It has AVX-512 only if the flags ask for it.
#[no_mangle]
extern "C" fn dalek_backend() -> *const c_char {
    #[cfg(target_arch = "x86_64")]
    if cfg!(all(
        target_feature = "avx512ifma",
        target_feature = "avx512vl"
    )) {
        return c"avx512".as_ptr();
    } else if is_x86_feature_detected!("avx2") {
        return c"avx2".as_ptr();
    }
    c"portable".as_ptr()
}

/// The same for the sha2 crate.
#[no_mangle]
extern "C" fn dalek_hash_backend() -> *const c_char {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        return c"sha512 avx2".as_ptr();
    }
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("sha3") {
        return c"sha512 armv8".as_ptr();
    }
    c"sha512 portable".as_ptr()
}

#[no_mangle]
extern "C" fn dalek_prepared_key_bytes() -> usize {
    size_of::<VerifyingKey>()
}

#[no_mangle]
unsafe extern "C" fn dalek_derive_public_key(public_key: *mut [u8; 32], seed: &[u8; 32]) -> c_int {
    status(|| {
        public_key.write(SigningKey::from_bytes(seed).verifying_key().to_bytes());
        true
    })
}

/// `SigningKey` would derive the public key again, which costs as much as the signature.
#[no_mangle]
unsafe extern "C" fn dalek_sign(
    signature: *mut [u8; 64],
    message: *const u8,
    message_bytes: usize,
    [seed, public_key]: &SecretKey,
) -> c_int {
    let message = bytes(message, message_bytes);
    status(|| {
        VerifyingKey::from_bytes(public_key)
            .map(|key| raw_sign::<Sha512>(&ExpandedSecretKey::from(seed), message, &key))
            .map(|made| signature.write(made.to_bytes()))
            .is_ok()
    })
}

#[no_mangle]
unsafe extern "C" fn dalek_prepare(
    _context: *mut c_void,
    prepared: *mut VerifyingKey,
    public_key: &[u8; 32],
) -> c_int {
    status(|| {
        strong_key(public_key)
            .map(|key| prepared.write(key))
            .is_some()
    })
}

#[no_mangle]
unsafe extern "C" fn dalek_verify(item: &Item) -> c_int {
    status(|| {
        item.parse()
            .is_some_and(|(key, message, signature)| key.verify(message, &signature).is_ok())
    })
}

/// The batch equation has one verdict for all, so single calls find the bad items of a batch that fails.
/// The crate derives the equation's coefficients from a hash of the batch.
#[no_mangle]
unsafe extern "C" fn dalek_verify_batch(
    _context: *mut c_void,
    items: *const Item,
    count: usize,
    accepted: *mut u8,
) {
    if count == 0 {
        return;
    }
    let items = slice::from_raw_parts(items, count);
    let all_valid = status(|| {
        let parsed: Option<(Vec<_>, Vec<_>, Vec<_>)> =
            items.iter().map(|item| item.parse()).collect();
        parsed.is_some_and(|(keys, messages, signatures)| {
            verify_batch(&messages, &signatures, &keys).is_ok()
        })
    }) == 0;
    for (place, item) in items.iter().enumerate() {
        let valid = all_valid || dalek_verify(item) == 0;
        accepted.add(place).write(valid.into());
    }
}
