//! SLH-DSA for module.c. Messages are signed as they are, under the empty context string.
//!
//! Every pointer is valid for the length that its type or the argument after it gives.

#[path = "../../common/rust/ffi.rs"]
mod ffi;

use core::ffi::{c_char, c_int};

use ffi::{bytes, status};
use slh_dsa::{ParameterSet, Sha2_128f, Sha2_128s, Signature, SigningKey, VerifyingKey};

/// The length of a hash value at level 1.
const N: usize = 16;

fn keygen<P: ParameterSet>(seeds: &[[u8; N]; 3], secret_key: &mut [u8]) -> bool {
    let key = SigningKey::<P>::slh_keygen_internal(&seeds[0], &seeds[1], &seeds[2]);
    secret_key.copy_from_slice(&key.to_bytes());
    true
}

fn sign<P: ParameterSet>(out: &mut [u8], message: &[u8], secret_key: &[u8], random: &[u8]) -> bool {
    SigningKey::<P>::try_from(secret_key)
        .and_then(|key| key.try_sign_with_context(message, &[], Some(random)))
        .map(|signature| out.copy_from_slice(&signature.to_bytes()))
        .is_ok()
}

fn verify<P: ParameterSet>(
    signature: &[u8],
    message: &[u8],
    context: &[u8],
    public_key: &[u8],
) -> bool {
    match (
        VerifyingKey::<P>::try_from(public_key),
        Signature::<P>::try_from(signature),
    ) {
        (Ok(key), Ok(signature)) => key
            .try_verify_with_context(message, context, &signature)
            .is_ok(),
        _ => false,
    }
}

/// Calls `$function` for the set with fast signing, or for the one with small signatures.
macro_rules! in_set {
    ($fast:expr, $function:ident $arguments:tt) => {
        status(|| match $fast {
            true => $function::<Sha2_128f> $arguments,
            false => $function::<Sha2_128s> $arguments,
        })
    };
}

/// Repeats the check that the sha2 crate makes at run time.
#[no_mangle]
extern "C" fn slh_dsa_hash_backend() -> *const c_char {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("sha") && is_x86_feature_detected!("sse4.1") {
        return c"sha256 sha-ni".as_ptr();
    }
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("sha2") {
        return c"sha256 armv8".as_ptr();
    }
    c"sha256 portable".as_ptr()
}

#[no_mangle]
unsafe extern "C" fn slh_dsa_keygen(
    fast: bool,
    seeds: &[[u8; N]; 3],
    secret_key: *mut u8,
) -> c_int {
    let secret_key = core::slice::from_raw_parts_mut(secret_key, 4 * N);
    in_set!(fast, keygen(seeds, secret_key))
}

#[no_mangle]
unsafe extern "C" fn slh_dsa_sign(
    fast: bool,
    signature: *mut u8,
    signature_bytes: usize,
    message: *const u8,
    message_bytes: usize,
    secret_key: &[u8; 4 * N],
    random: &[u8; N],
) -> c_int {
    let signature = core::slice::from_raw_parts_mut(signature, signature_bytes);
    let message = bytes(message, message_bytes);
    in_set!(fast, sign(signature, message, secret_key, random))
}

#[no_mangle]
unsafe extern "C" fn slh_dsa_verify(
    fast: bool,
    signature: *const u8,
    signature_bytes: usize,
    message: *const u8,
    message_bytes: usize,
    context: *const u8,
    context_bytes: usize,
    public_key: &[u8; 2 * N],
) -> c_int {
    let signature = bytes(signature, signature_bytes);
    let message = bytes(message, message_bytes);
    let context = bytes(context, context_bytes);
    in_set!(fast, verify(signature, message, context, public_key))
}
